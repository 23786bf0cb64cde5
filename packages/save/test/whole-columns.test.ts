import * as core from '@bitplay/core'
import { packed } from '@bitplay/core/plugin'
import { engineOf } from '@bitplay/core/engine'
import { addEntity, removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { crc32 } from '../src/format/crc32.ts'
import { CHECKSUM_SIZE, HEADER_SIZE } from '../src/format/layout.ts'
import { checkLoadWorld, hashWorld, saveWorld } from '../src/index.ts'
import { forgeColumn, refusal } from './bad-saves.ts'
import { bareWorld, declareGame, EVERY_KIND, load, named } from './core-worlds.ts'
import { plainCrc32, writePlainBody } from './plain-writer.ts'
import { Dice } from '@bitplay/testing/engine'

const FIELDS = {
  ...EVERY_KIND,
  packedF64: packed(core.f64()),
  packedU16: packed(core.u16()),
  note2: packed(core.text()),
}

/** Values on both sides of each width's limits. */
const EDGES: Record<string, unknown[]> = {
  f32: [0, -0, 0.5, 255, 256, -1, 2 ** 32],
  f64: [0, -0, 0.1, 0.5, 255, 256, 65_535, 65_536, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, -1, Infinity, -Infinity],
  i8: [0, -128, 127],
  i16: [0, -1, 256],
  i32: [0, -(2 ** 31) + 1, 2 ** 31 - 1],
  u8: [0, 255],
  u16: [0, 255, 256],
  u32: [0, 65_535, 65_536, 2 ** 32 - 1],
  flag: [false, true],
  mood: ['calm', 'angry'],
  kind: ['', 'a.b', 'calm'],
  note: ['', 'a.b', 'no tag'],
  dueAt: [Infinity, 1, 2.5, 2.1],
  extra: [null, 1, '1', 'null', [], Object.freeze([]), { a: [1] }, Object.freeze({ a: Object.freeze([1]) })],
  packedF64: [0, 7, 0.1],
  packedU16: [0, 7, 300],
  note2: ['', 'other'],
}

function declare(world: World) {
  const Thing = core.createComponent(world, 'game.thing', FIELDS)
  return {
    Thing,
    Part: core.createPool(world, 'game.part', FIELDS),
    Mark: core.createComponent(world, 'game.mark', {}),
  }
}

/** A world whose columns hold one value, one but for a row or two, or many; with reused ids and long gaps. */
function drawWorld(seed: number): World {
  const dice = new Dice(`columns ${seed}`)
  const world = bareWorld()
  const { Thing, Part, Mark } = declare(world)
  const habits = Object.entries(EDGES).map(([name, edges]) => {
    return { name, edges, usual: dice.pick(edges), share: dice.pick([0, 0.1, 1]) }
  })
  const entities = [addEntity(world)]
  const drawRow = () => ({
    ...Object.fromEntries(habits.map((h) => [h.name, dice.chance(h.share) ? dice.pick(h.edges) : h.usual])),
    friend: dice.chance(0.2) ? dice.pick(entities) : 0,
  })
  for (let left = dice.int(0, 20); left > 0; left--) {
    if (dice.chance(0.2)) removeEntity(world, dice.pick(entities))
    if (dice.chance(0.05)) for (let i = dice.int(126, 129); i > 0; i--) core.attach(world, addEntity(world), Mark)
    const eid = addEntity(world)
    entities.push(eid)
    if (dice.chance(0.8)) core.attach(world, eid, Thing, drawRow())
    while (dice.chance(0.4)) core.addRow(world, eid, Part, drawRow())
  }
  return world
}

it('a save has the bytes that writing a value at a time gives, and so has a save of the loaded world', () => {
  for (let seed = 0; seed < 60; seed++) {
    const world = drawWorld(seed)
    const bytes = saveWorld(world)
    expect(bytes.subarray(HEADER_SIZE, -CHECKSUM_SIZE).join()).toBe(writePlainBody(world).join())
    const fresh = bareWorld()
    declare(fresh)
    load(fresh, bytes)
    expect(writePlainBody(fresh).join()).toBe(writePlainBody(world).join())
  }
})

it.each([0, 2040, 2 ** 22 - 9, 2 ** 33 - 9, 2 ** 51])(
  'entities are saved oldest first, with serials from %i on',
  (start) => {
    const dice = new Dice('ages')
    const world = bareWorld()
    const { Mark } = declare(world)
    const waiting = Array.from({ length: 40 }, () => addEntity(world))
    engineOf(world).lastSerial = start
    while (waiting.length > 0) {
      engineOf(world).lastSerial += dice.pick([0, 0, 1, 2047])
      core.attach(world, waiting.splice(dice.int(0, waiting.length - 1), 1)[0], Mark)
    }
    expect(saveWorld(world).subarray(HEADER_SIZE, -CHECKSUM_SIZE).join()).toBe(writePlainBody(world).join())
  },
)

it('the checksum is the one that a bit at a time gives, at any length and alignment', () => {
  expect(crc32(new TextEncoder().encode('123456789'))).toBe(0xcbf43926)
  const property = fc.property(fc.uint8Array({ maxLength: 70, size: 'max' }), fc.nat(3), (bytes, start) => {
    expect(crc32(bytes.subarray(start))).toBe(plainCrc32(bytes.subarray(start)))
  })
  fc.assert(property, { seed: 1 })
})

it('the hash of a given world never changes', () => {
  expect([3, 4, 5].map((seed) => hashWorld(drawWorld(seed)))).toEqual([
    'a443d25c241cb65f',
    'f6110345503cfac1',
    '40e3c53d1d58eb02',
  ])
})

it.each([0, 1, 2, 3, 4, 5, 6, 7, 8])('a NaN in row %i of an otherwise constant column is not saved', (row) => {
  const { world, Thing } = declareGame()
  const things = Array.from({ length: 9 }, (_, i) => core.attach(world, named(world, `thing-${i}`), Thing))
  for (const column of [Thing.f32, Thing.f64]) {
    column[things[row]] = NaN
    expect(() => saveWorld(world)).toThrow(`for "thing-${row}"`)
    column[things[row]] = 0
  }
})

it('a check that refuses values between the least and the greatest is asked about those that rows hold', () => {
  const world = bareWorld()
  const check = { expected: 'even', test: (value: unknown) => (value as number) % 2 === 0 }
  const Pairs = core.createComponent(world, 'game.pairs', { count: { ...core.u8(), check } })
  for (const count of [0, 2, 2, 0]) core.attach(world, addEntity(world), Pairs, { count })
  const bytes = saveWorld(world)
  expect(refusal(world, forgeColumn(bytes, 'game.pairs', 'count', [0, 2, 1, 0])).message).toContain('even, got 1')
})

it('validate judges a row that differs from the one before it only in the set-up that it keeps', () => {
  const createGame = (limits: number[]) => {
    const world = bareWorld()
    const Tank = core.createComponent(
      world,
      'game.tank',
      { level: core.u8(), limit: core.setup(core.u8()) },
      { validate: ({ level, limit }) => (level > limit ? 'it overflows' : undefined) },
    )
    limits.forEach((limit, i) => core.attach(world, named(world, `tank-${i}`), Tank, { level: limit, limit }))
    return world
  }
  const overfull = forgeColumn(saveWorld(createGame([9, 9, 9])), 'game.tank', 'level', [10])
  expect(refusal(createGame([10, 10, 5]), overfull).message).toContain('for "tank-2", game.tank: it overflows')
  expect(refusal(createGame([10, 10]), overfull).message).toContain('for "tank-2"')
  expect(checkLoadWorld(createGame([10, 10, 10]), overfull).ok).toBe(true)
})
