import { onLevelReset, resetLevel } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { hashWorld } from '@bitplay/save'
import * as arms from '@bitplay/weapons'
import { addEntity, query, type World } from 'bitecs'
import { expect, test } from 'vitest'
import * as match from '../src/index.ts'
import { BLUE, createGame, join, must, named, record, RED, reload, shoot, teams } from './game.ts'

function build() {
  const world = createGame({ teams, rounds: 9, roundBreak: 1 })
  const rung: number[] = []
  const ringsAt = play.deadline(() => rung.push(play.getTime(world)))
  const Bell = play.createComponent(world, 'game.bell', { door: play.entity(), ringsAt })
  const door = play.addDoor(world, named(world, 'door'), {
    position: [0, 0, 0],
    startLock: 'locked',
    motion: { kind: 'rotate', duration: 30 },
  })
  play.attach(world, addEntity(world), Bell, { door, ringsAt: 3 })
  play.addPickup(world, addEntity(world), { position: [5, 0, 0], item: 'gold', count: 2 })
  const chest = play.addInventory(world, named(world, 'chest'), { slots: 4 })
  play.giveItem(world, chest, 'pack')
  play.giveItem(world, play.getStacks(world, chest)[0].contents!, 'gold', 3)
  return { world, Bell, rung }
}

function wreck(world: World): void {
  play.step(world, 0)
  const [a, b] = [join(world, 'a', RED), join(world, 'b', BLUE)]
  const [door, chest] = ['door', 'chest'].map((id) => play.findByStableId(world, id))
  must(play.moveStack(world, chest, play.getStacks(world, chest)[0].id, a))
  play.setPosition(world, b, [5, 0, 0])
  play.step(world, 10)
  play.kill(world, b)
  for (const action of ['unlock', 'open'] as const) must(play.operateDoor(world, door, action))
  play.step(world, 1)
}

test.each(['the same world', 'a fresh one that loaded'])('a new round puts the level back in %s', (where) => {
  let game = build()
  wreck(game.world)
  if (where !== 'the same world') reload(game.world, (game = build()).world)
  const { world, Bell, rung } = game
  const { Pickup } = play.inventoryOf(world)
  const count = (component: object) => query(world, [component]).length
  expect([count(Pickup), count(play.deathBagsOf(world).DeathBag)]).toEqual([0, 1])
  const changes = record(world, play.DoorStateChanged)
  must(match.endRound(world, RED))
  play.step(world, 60)

  const [door, chest] = ['door', 'chest'].map((id) => play.findByStableId(world, id))
  expect(play.read(world, door, play.locksOf(world).Door)).toMatchObject({ open: false, alpha: 0, lock: 'locked' })
  expect([changes.length, count(Pickup), count(play.deathBagsOf(world).DeathBag)]).toEqual([1, 1, 0])
  expect([rung.at(-1), Bell.door[query(world, [Bell])[0]]]).toEqual([15, door])
  const packs = [chest, play.findPlayer(world, 'a')].map((holder) => play.getStacks(world, holder)[0])
  expect(packs.map(({ contents }) => play.countItems(world, contents!, 'gold'))).toEqual([3, 3])
  expect(packs[0].id).not.toBe(packs[1].id)
  expect(hashWorld(reload(world, build().world))).toBe(hashWorld(world))
})

test('a reset is rolled back whole, with what reactions did', () => {
  const { world } = build()
  wreck(world)
  onLevelReset(world, () => play.giveItem(world, play.findPlayer(world, 'a'), 'gold'))
  const before = hashWorld(world)
  const inside = play.dryRun(
    world,
    () => (resetLevel(world), play.countItems(world, play.findPlayer(world, 'a'), 'gold')),
  )
  expect(inside).toBeGreaterThan(0)
  expect(hashWorld(world)).toBe(before)
})

test('what keep accepts outlasts a round, and what a player owns does not', () => {
  const kept = new Set<number>()
  const world = createGame({ warmUp: 5, keep: (eid) => kept.has(eid) })
  const player = join(world, 'a')
  play.step(world, 1)
  const [camera, mine] = [addEntity(world), addEntity(world)]
  for (const eid of [camera, mine]) play.setPosition(world, eid, [1, 2, 3])
  play.setOwner(world, mine, player)
  kept.add(camera)
  play.step(world, 5)
  expect([camera, mine].map((eid) => play.getPosition(world, eid))).toEqual([[1, 2, 3], undefined])
})

test('a shot that flies as a round ends is gone in the next, in which weapons work as before', () => {
  const world = createGame({ teams, rounds: 3, roundBreak: 1 })
  arms.installWeapons(world)
  play.defineItem(world, 'bow')
  arms.defineWeapon(world, 'bow', { damage: 10, interval: 0.1, projectile: { speed: 1, lifetime: 60 } })
  const archer = join(world, 'a', RED)
  play.giveItem(world, archer, 'bow')
  must(arms.wield(world, archer, play.getStacks(world, archer)[0].id))
  for (let round = 1; round <= 2; round++) {
    play.step(world, 1)
    must(arms.startFiring(world, archer))
    must(match.endRound(world, ''))
    play.step(world, 0.5)
    expect(arms.getProjectiles(world)).toHaveLength(1)
    play.step(world, 0.5)
    expect(arms.getProjectiles(world)).toEqual([])
  }
})

function armWith(world: World, who: number, weapon: Partial<arms.WeaponOptions>): void {
  arms.installWeapons(world)
  play.defineItem(world, 'gun')
  arms.defineWeapon(world, 'gun', { damage: 1, interval: 0.1, ...weapon })
  play.giveItem(world, who, 'gun', 1, { traits: { loaded: 50 } })
  must(arms.wield(world, who, play.getStacks(world, who)[0].id))
}

test.each(['was fired during set-up', 'keep would accept'])('a new round has no projectile that %s', (which) => {
  const world = createGame({ warmUp: Infinity, keep: () => which === 'keep would accept' })
  const archer = join(world, 'a')
  armWith(world, archer, { projectile: { speed: 1, lifetime: 60 } })
  if (which === 'keep would accept') play.step(world, 1)
  must(arms.startFiring(world, archer))
  play.step(world, 1)
  must(match.startMatch(world))
  expect(arms.getProjectiles(world)).toEqual([])
  must(arms.startFiring(world, archer))
  play.step(world, 59)
  expect(arms.getProjectiles(world)).toHaveLength(1)
  play.step(world, 2)
  expect(arms.getProjectiles(world)).toEqual([])
})

test.each([arms.startFiring, arms.reload])('a new round ends a trigger or a reload, and the downed state', (begin) => {
  const world = createGame({ teams, warmUp: Infinity })
  play.installDowned(world)
  const [a, b] = [join(world, 'a', RED), join(world, 'b', RED)]
  armWith(world, a, { automatic: true, magazine: 60, reloadTime: 5 })
  play.step(world, 1)
  must(play.applyDamage(world, b, { amount: 500 }))
  must(begin(world, a))
  const { loaded } = arms.getWeaponState(world, a)!
  must(match.startMatch(world))
  play.step(world, 60)
  expect(arms.getWeaponState(world, a)).toMatchObject({ loaded, reloading: false })
  expect([play.isDowned(world, b), play.getHealth(world, b)]).toEqual([false, 100])
})

test.each([
  ['drops', (world: World) => must(match.startMatch(world)), 100, ''],
  ['that is rolled back keeps', (world: World) => play.dryRun(world, () => match.startMatch(world)), 60, 'a'],
])('a new round %s queued hits and blasts, and the credit for old hits', (_, begin, health, killer) => {
  const world = createGame({ teams, warmUp: Infinity })
  const [a, b] = [join(world, 'a', RED), join(world, 'b', BLUE)]
  const deaths = record(world, play.Died)
  play.step(world, 1)
  shoot(world, a, b, 10)
  must(play.queueDamage(world, b, { amount: 10 }))
  must(play.queueBlast(world, { position: [0, 0, 0], radius: 999, edgeShare: 1, amount: 20 }))
  begin(world)
  play.step(world, 0.1)
  expect(play.getHealth(world, b)).toBe(health)
  play.kill(world, b)
  expect(deaths[0].killerPlayerId).toBe(killer)
})

test('a new round makes whole those who were cursed, and those who were dead', () => {
  const world = createGame({ teams, warmUp: Infinity }, { respawn: { health: 0.5 } })
  const [a, b] = [join(world, 'a', RED), join(world, 'b', BLUE)]
  play.configureHealth(world, a, { shield: 50 })
  const stats = { maxHealth: { multiply: 0.1 }, maxShield: { multiply: 0.1 } }
  must(play.applyEffect(world, a, { effect: 'effect.curse', duration: 99, stats }))
  play.kill(world, b)
  must(match.startMatch(world))
  expect([play.getHealth(world, a), play.getShield(world, a), play.getHealth(world, b)]).toEqual([100, 50, 100])
})
