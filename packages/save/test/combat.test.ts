import { joinSaves } from '@bitplay/core/plugin'
import {
  addHealth,
  addRow,
  applyDamage,
  applyEffect,
  combatOf,
  createPlayer,
  Damaged,
  Died,
  findByStableId,
  getEffects,
  getHealth,
  getShield,
  installGameplay,
  isAlive,
  isInPlay,
  kill,
  on,
  queueBlast,
  queueDamage,
  setPosition,
  setStableId,
  step,
  write,
} from '@bitplay/gameplay'
import { addEntity, createWorld, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { diffWorlds, hashWorld, loadWorld, saveWorld } from '../src/index.ts'

/** `spare` entities shift the ids. */
function build(spare = 0): { world: World; ann: number; bob: number } {
  const world = createWorld()
  installGameplay(world, { core: { seed: 'combat' } })
  for (let i = 0; i < spare; i++) addEntity(world)
  const [ann, bob] = ['a', 'b'].map((id) => createPlayer(world, { id, team: `team.${id}` }).character)
  setPosition(world, ann, [0, 0, 0])
  setPosition(world, bob, [9, 0, 0])
  return { world, ann, bob }
}

function addTroll(world: World): number {
  const troll = addHealth(world, addEntity(world), { regen: 1, shield: 10, shieldDelay: 2, shieldRate: 1 })
  setStableId(world, troll, 'troll')
  return troll
}

function queueAll({ world, ann, bob }: ReturnType<typeof build>): void {
  const gone = addHealth(world, addEntity(world))
  queueDamage(world, gone, { amount: 1 })
  queueDamage(world, bob, { amount: 10, source: ann, type: 'damage.fire', direction: [3, 4, 0] })
  queueDamage(world, ann, { amount: 20, source: gone })
  queueDamage(world, bob, { amount: 5 })
  queueBlast(world, { position: [9, 0, 0], radius: 2, amount: 30, source: ann })
  queueBlast(world, { position: [0, 0, 0], radius: 2, amount: 7, source: gone })
  removeEntity(world, gone)
}

function listHits({ world, ann, bob }: ReturnType<typeof build>): object[] {
  const hits: object[] = []
  const name = (eid: number): string | number => ({ [ann]: 'a', [bob]: 'b' })[eid] ?? eid
  on(
    world,
    Damaged,
    (hit) =>
      void hits.push({ ...hit, target: name(hit.target), source: name(hit.source), attacker: name(hit.attacker) }),
  )
  step(world, 0.1)
  return hits
}

test('queued hits and blasts land after a load as they would have, in order and with their credit', () => {
  const [first, second] = [build(), build(5)]
  queueAll(first)
  expect(loadWorld(second.world, saveWorld(first.world, { exact: true })).ok).toBe(true)
  expect(hashWorld(second.world)).toBe(hashWorld(first.world))
  const hits = listHits(first)
  expect(hits).toHaveLength(5)
  expect(listHits(second)).toEqual(hits)
  expect(diffWorlds(first.world, second.world)).toBeUndefined()
})

test('a queued hit or blast changes the hash', () => {
  const { world, bob } = build()
  const hashes = [hashWorld(world)]
  queueDamage(world, bob, { amount: 1 })
  hashes.push(hashWorld(world))
  queueBlast(world, { position: [0, 0, 0], radius: 1, amount: 1 })
  expect(new Set([...hashes, hashWorld(world)]).size).toBe(3)
})

test('a load drops what the running world had queued', () => {
  const game = build()
  const bytes = saveWorld(game.world)
  queueAll(game)
  loadWorld(game.world, bytes)
  expect(listHits(game)).toEqual([])
})

test('a character gets its saved shield, regeneration and armour over those of createPlayer', () => {
  const first = build()
  addHealth(first.world, first.ann, { shield: 20, shieldDelay: 1, shieldRate: 4, regen: 2, armour: 3 })
  applyDamage(first.world, first.ann, { amount: 53 })
  const { world, ann } = build()
  addHealth(world, ann, { armour: 1 })
  loadWorld(world, saveWorld(first.world))
  step(world, 2)
  expect(getHealth(world, ann)).toBe(74)
  expect(getShield(world, ann)).toBe(4)
  expect(applyDamage(world, ann, { amount: 5 })).toMatchObject({ absorbed: 2 })
})

test('a load kills and revives without an event', () => {
  const { world, ann } = build()
  const alive = saveWorld(world)
  kill(world, ann)
  const dead = saveWorld(world)
  const deaths: number[] = []
  on(world, Died, ({ victim }) => void deaths.push(victim))
  loadWorld(world, alive)
  expect(applyDamage(world, ann, { amount: 1 }).ok).toBe(true)
  loadWorld(world, dead)
  expect(applyDamage(world, ann, { amount: 1 })).toMatchObject({ reason: 'combat.dead' })
  expect(deaths).toEqual([])
})

test.each([
  [0, 500],
  [500, 0],
])('a kept body goes on regenerating and ticking when the clock jumps from %d to %d', (from, to) => {
  const saved = build().world
  step(saved, to)
  const results = [true, false].map((loads) => {
    const { world } = build()
    const troll = addTroll(world)
    step(world, from)
    applyDamage(world, troll, { amount: 60 })
    applyEffect(world, troll, { effect: 'effect.mend', duration: 5, healing: 2 })
    step(world, 0.5)
    if (loads) loadWorld(world, saveWorld(saved))
    step(world, 3)
    expect(findByStableId(world, 'troll')).toBe(troll)
    saveWorld(world, { verify: true })
    return [getHealth(world, troll), getShield(world, troll), getEffects(world, troll)[0].remaining]
  })
  expect(results).toEqual([
    [59.5, 1.5, 1.5],
    [59.5, 1.5, 1.5],
  ])
})

test('a character that the host wrote dead loads out of play', () => {
  const { world, ann } = build()
  write(world, ann, combatOf(world).Health, { dead: true, current: 0 })
  expect(loadWorld(world, saveWorld(world)).ok).toBe(true)
  expect(isAlive(world, ann)).toBe(false)
  expect(isInPlay(world, ann)).toBe(false)
})

test.each<[string, (world: World, eid: number) => unknown]>([
  ['dead and in play', (world, eid) => write(world, eid, combatOf(world).Health, { dead: true, current: 0 })],
  ['ahead of the clock', (world, eid) => write(world, eid, combatOf(world).Health, { regenAt: 9 })],
  ['twice', (world, eid) => [1, 2].map(() => addRow(world, eid, combatOf(world).Effect, { effect: 'a' }))],
  ['has not begun', (world, eid) => addRow(world, eid, combatOf(world).Effect, { effect: 'a', startedAt: 9 })],
])('a save is refused with "%s"', (cause, spoil) => {
  const { world, ann } = build()
  joinSaves(world, { beforeSave: () => void spoil(world, ann) })
  const result = loadWorld(build().world, saveWorld(world, { verify: false }))
  expect(result).toMatchObject({ reason: 'save.impossible', message: expect.stringContaining(cause) as string })
})
