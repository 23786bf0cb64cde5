import * as play from '@bitplay/gameplay'
import * as match from '@bitplay/match'
import { createNetwork } from '@bitplay/testing'
import { getWeaponState } from '@bitplay/weapons'
import { query } from 'bitecs'
import { expect, test } from 'vitest'
import { loadMap } from '../src/cli/load-map.ts'
import { addBot, joinMatch } from '../src/game/fighters.ts'
import { GRENADE } from '../src/game/items.ts'
import { createArena, TICK } from '../src/game/match.ts'
import { tapTrigger } from '../src/game/weapons.ts'
import { wordGoal } from '../src/web/hud/goal.ts'

const { level } = await loadMap(undefined, '', 'ctf')

test.each([
  ['tdm', 1],
  ['ctf', 0],
])('in %s, a death by no enemy gives the enemy %d', (mode, points) => {
  const arena = createArena(level, { seed: 'test', mode })
  play.kill(arena.world, joinMatch(arena, 'you'))
  play.step(arena.world, TICK)
  expect(['team.red', 'team.blue'].map((team) => match.getScore(arena.world, team))).toEqual([0, points])
})

test('a lone bot captures three flags, and wins; the rematch finds the doors locked and the bot on a new path', () => {
  const arena = createArena(level, { seed: 'test', mode: 'ctf' })
  const { world, placed, metre } = arena
  addBot(arena, 0)
  const [bot] = play.getPlayers(world)
  play.step(world, TICK)
  play.operateDoor(world, placed.doors.at(-1), 'unlock')
  while (match.getMatch(world).phase !== 'over' && play.getTime(world) < 90) play.step(world, TICK)
  expect([match.getMatch(world).winner, match.getScore(world, 'team.red')]).toEqual(['team.red', 3])
  for (let steps = 0; steps < 12 / TICK; steps++) {
    play.step(world, TICK)
    const next = arena.Bot.waypoint[play.getCharacter(world, bot)]
    const way = next < 0 ? 0 : play.distanceBetween(play.getPosition(world, bot), arena.nav.centreOf(next))
    expect(way).toBeLessThan(2 * metre)
  }
  expect([match.getMatch(world).phase, match.getScore(world, 'team.red')]).toEqual(['playing', 0])
  expect(play.getLockState(world, placed.doors.at(-1))).toBe('locked')
})

test('a client that was not told the mode gets the flags from the server', () => {
  const server = createArena(level, { seed: 'test', mode: 'ctf' })
  const { world } = createArena(level, { seed: '', authority: false })
  const network = createNetwork()
  network.connect(server.world, joinMatch(server, 'you'), world)
  network.run(0.5)
  const flags = Array.from(query(world, [match.matchOf(world).Flag]))
  const places = flags.map((flag) => [match.getFlagState(world, flag).team, play.getPosition(world, flag)[0]])
  expect(Object.fromEntries(places)).toEqual({ 'team.red': 40, 'team.blue': 472 })
})

test('the living and the dead begin a rematch alike: fed, with a full rifle and one grenade', () => {
  const arena = createArena(level, { seed: 'test' })
  const { world } = arena
  const [living, dead] = ['a', 'b'].map((id) => joinMatch(arena, id))
  play.removeItem(world, living, GRENADE)
  tapTrigger(world, living)
  play.kill(world, dead)
  match.addScore(world, 'team.red', 50)
  play.step(world, TICK)
  while (match.getMatch(world).phase === 'over' && play.getTime(world) < 9) play.step(world, TICK)
  for (const player of [living, dead]) {
    expect(arena.Hunger.food[play.getCharacter(world, player)]).toBeGreaterThan(99)
    expect([getWeaponState(world, player).loaded, play.countItems(world, player, GRENADE)]).toEqual([12, 1])
  }
})

test('each player is told what to do about the flags', () => {
  const arena = createArena(level, { seed: 'test', mode: 'ctf' })
  const { world, metre } = arena
  const [red, blue, mate] = ['a', 'b', 'c'].map((id) => joinMatch(arena, id))
  const goTo = (player, x) => {
    play.setPosition(world, player, [x * metre, 9.5 * metre, 0])
    play.step(world, TICK)
  }
  expect(wordGoal(world, red)).toBe('Take the enemy’s flag to your own.')
  goTo(red, 29.5)
  goTo(red, 24)
  expect([red, blue, mate].map((player) => wordGoal(world, player))).toEqual([
    'You have the enemy’s flag. Bring it to your own.',
    'a has your flag.',
    'a has the enemy’s flag.',
  ])
  goTo(blue, 2.5)
  expect(wordGoal(world, red)).toBe('b has your flag. You cannot score until it is home.')
  play.kill(world, blue)
  play.step(world, TICK)
  expect(wordGoal(world, mate)).toBe('Your flag is dropped. Touch it to return it.')
})
