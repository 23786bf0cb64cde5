import { addEntity, query } from 'bitecs'
import * as play from '@bitplay/gameplay'
import { Reloaded } from '@bitplay/weapons'
import { expect, test } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { addBot, joinMatch } from '../src/game/fighters.ts'
import { leaveMatch } from '../src/game/leaving.ts'
import { createArena, TICK } from '../src/game/match.ts'

const { level } = await loadMap()

function arenaWith(bots) {
  const arena = createArena(level, { seed: 'test' })
  for (let index = 0; index < bots; index++) addBot(arena, index)
  return arena
}

test('bots never stand in a wall or a shut door, and shoot only what they see', () => {
  const arena = arenaWith(6)
  const { world, nav, placed } = arena
  const floor = new Set(nav.floor)
  let hits = 0
  let seen = new Set()
  play.on(world, play.Damaged, ({ attacker, target, type }) => {
    if (type !== 'damage.bullet') return
    hits++
    if (!seen.has(`${attacker} ${target}`)) throw new Error(`${attacker} shot ${target} through a wall`)
  })
  // A respawn comes before the bots act in its step, and changes who sees whom.
  play.on(world, play.Respawned, () => (seen = sightLines(arena)))
  for (let steps = 0; steps < 40 / TICK; steps++) {
    seen = sightLines(arena)
    play.step(world, TICK)
    for (const bot of query(world, [arena.Bot])) {
      const cell = nav.cellAt(play.getPosition(world, bot))
      if (!floor.has(cell)) throw new Error(`${bot} is in a wall`)
      const door = placed.doors[nav.doors.get(cell)]
      if (door && play.getOpenAlpha(world, door) === 0) throw new Error(`${bot} is in a shut door`)
    }
  }
  expect(hits).toBeGreaterThan(20)
})

function sightLines({ world, Bot }) {
  const bots = Array.from(query(world, [Bot]))
  const sees = (a, b) => play.isVisible(world, play.getPosition(world, a), play.getPosition(world, b))
  return new Set(bots.flatMap((a) => bots.filter((b) => sees(a, b)).map((b) => `${a} ${b}`)))
}

test('a lone bot fetches the key, and unlocks all three locked doors with it', () => {
  const { world } = arenaWith(1)
  const taken = []
  play.on(world, play.PickupTaken, ({ item }) => taken.push(item))
  play.on(world, play.DoorChanged, ({ action }) => action === 'unlock' && taken.push('unlock'))
  for (let steps = 0; steps < 40 / TICK; steps++) play.step(world, TICK)
  const steps = taken.filter((what) => what === 'key.example' || what === 'unlock')
  expect(steps.slice(0, 4)).toEqual(['key.example', 'unlock', 'unlock', 'unlock'])
})

test('a starving fighter deals half its damage, until it eats', () => {
  const { world, Hunger } = arenaWith(0)
  const { character } = play.createPlayer(world, { id: 'a', team: 'team.red' })
  const target = play.addHealth(world, addEntity(world), { max: 100 })
  const hit = () => play.applyDamage(world, target, { amount: 10, source: character }).amount
  play.attach(world, character, Hunger)
  expect(hit()).toBe(10)
  play.step(world, 60)
  expect(hit()).toBe(5)
  play.giveItem(world, character, 'food.ration')
  play.step(world, TICK)
  expect(hit()).toBe(10)
  expect(play.countItems(world, character, 'food')).toBe(0)
})

test('a match uses shields, grenades, burning, reloads, revivals and worn pickups', () => {
  const { world } = arenaWith(8)
  const seen = new Set()
  play.on(world, play.Damaged, ({ type, absorbed, attackerPlayerId }) => {
    if (attackerPlayerId !== '') seen.add(type)
    if (absorbed > 0) seen.add('shield')
  })
  play.on(world, Reloaded, () => seen.add('reload'))
  play.on(world, play.HelpedUp, () => seen.add('revival'))
  play.on(world, play.ItemEquipped, () => seen.add('vest'))
  for (let steps = 0; steps < 90 / TICK; steps++) play.step(world, TICK)
  const wanted = ['damage.bullet', 'damage.blast', 'damage.fire', 'shield', 'vest', 'reload', 'revival']
  expect([...seen]).toEqual(expect.arrayContaining(wanted))
})

test('a person joins the smaller team, is shot at, comes back as itself, and leaves no bag behind', () => {
  const arena = arenaWith(3)
  const { world } = arena
  const player = joinMatch(arena, 'guest')
  expect(play.getTeam(world, player)).toBe('team.blue')
  expect(joinMatch(arena, 'guest')).toEqual(player)
  play.setInvulnerable(world, player, 0)
  const hunter = play.findPlayer(world, 'red-1')
  play.setPosition(world, player, play.getPosition(world, hunter))
  for (let steps = 0; steps < 1 / TICK; steps++) play.step(world, TICK)
  expect(play.getShield(world, player)).toBeLessThan(40)
  leaveMatch(arena, player)
  expect(play.findPlayer(world, 'guest')).toBe(0)
  expect(query(world, [arena.play.deathBags.DeathBag])).toHaveLength(0)
})

const run = (world, seconds) => Array.from({ length: Math.round(seconds / TICK) }, () => play.step(world, TICK))

test('a bot walks over to a person who is down, and helps it up', () => {
  const arena = arenaWith(1)
  const { world, metre } = arena
  const player = joinMatch(arena, 'you')
  play.setTeam(world, player, 'team.red')
  play.setInvulnerable(world, player, 0)
  play.setPosition(world, player, [3.5 * metre, 14.5 * metre])
  play.setPosition(world, play.findPlayer(world, 'red-1'), [12.5 * metre, 14.5 * metre])
  play.applyDamage(world, player, { amount: 500 })
  expect(play.isDowned(world, player)).toBe(true)
  run(world, 5)
  expect([play.isDowned(world, player), play.getHealth(world, player)]).toEqual([false, 50])
})

test.each(['a', 'b', 'c'])('with seed %s, a newcomer finds the locks shut, a key to take, and its own bag', (seed) => {
  const arena = createArena(level, { seed })
  const { world, metre, placed } = arena
  const player = joinMatch(arena, 'you')
  for (let index = 1; index <= 7; index++) addBot(arena, index)
  play.giveItem(world, player, 'key.example')
  play.setPosition(world, player, [8.5 * metre, 5.5 * metre])
  play.kill(world, player)
  run(world, 60)
  const [{ bag }] = play.getDeathBags(world, player)
  expect(play.countItems(world, bag, 'key')).toBe(1)
  expect(placed.doors.filter((door) => play.getLockState(world, door) === 'locked')).toHaveLength(3)
  const keys = placed.pickups.filter((_, index) => level.pickups[index].item === 'key.example')
  expect(keys.some((key) => arena.play.inventory.Pickup.left[key] > 0)).toBe(true)
})

test.each([
  [false, 1],
  [true, 0],
])('a fall just after a spawn, with help %s, makes %d early death of the one that follows', (isHelped, early) => {
  const arena = arenaWith(0)
  const { world } = arena
  const [fallen] = ['a', 'b'].map((id) => play.createPlayer(world, { id, team: 'team.red' }).character)
  play.spawn(world, fallen)
  run(world, 1)
  play.applyDamage(world, fallen, { amount: 500 })
  run(world, 4)
  if (isHelped) play.helpUp(world, fallen)
  play.kill(world, fallen)
  run(world, TICK)
  expect(play.readResource(world, arena.Statistics)).toMatchObject({ kills: 1, earlyDeaths: early })
})
