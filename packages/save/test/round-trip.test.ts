import * as core from '@bitplay/core'
import { addEntity, getAllEntities, observe, onAdd, onRemove, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import { diffWorlds, hashWorld, saveWorld } from '../src/index.ts'
import { bareWorld, declareGame, EVERY_KIND, load, named, type Game } from './core-worlds.ts'

const ODD = ['', '__proto__', 'constructor', '\ud800', 'a\udfffb', '🗝️', '\0', '\ufeffx', '"\\\n']
const whole = (min: number, max: number): fc.Arbitrary<number> => fc.integer({ min, max })
const VALUES = fc.record({
  f32: fc.float({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0),
  f64: fc.double({ noNaN: true }).map((n) => n + 0),
  i8: whole(-128, 127),
  i16: whole(-0x8000, 0x7fff),
  i32: fc.integer(),
  u8: whole(0, 0xff),
  u16: whole(0, 0xffff),
  u32: whole(0, 0xffffffff),
  flag: fc.boolean(),
  mood: fc.constantFrom('calm' as const, 'angry' as const),
  kind: fc.constantFrom('', 'a', 'a.b'),
  note: fc.oneof(fc.constantFrom(...ODD), fc.string({ unit: 'binary' })),
  dueAt: fc.oneof(
    fc.constant(Infinity),
    whole(0, 1e9).map((n) => n / 1000),
  ),
  extra: fc.jsonValue({ maxDepth: 3 }) as fc.Arbitrary<core.Json>,
})

function describeGame({ world, Thing, Part, Rules }: Game, ids: string[]): unknown {
  const plain = (values: { friend: number }): object => ({ ...values, friend: core.getStableId(world, values.friend) })
  const things = ids
    .map((id) => core.findByStableId(world, id))
    .map((eid) => [
      plain(core.read(world, eid, Thing)),
      core.getRows(world, eid, Part).map((row) => plain(core.read(world, row, Part))),
    ])
  return [things, plain(core.readResource(world, Rules)), core.getTime(world), core.random(world)]
}

function smallGame(world = bareWorld()): Game & { eid: number; row: number } {
  const game = declareGame(world)
  const eid = named(world, 'a')
  core.attach(world, eid, game.Thing)
  return { ...game, eid, row: core.addRow(world, eid, game.Part) }
}

describe('a save', () => {
  it('carries every kind of field, in components, pools and resources', () => {
    const thing = fc.record({ values: VALUES, parts: fc.array(VALUES, { maxLength: 6 }), friendIndex: fc.nat() })
    const things = fc.array(thing, { maxLength: 5 })
    const property = fc.property(things, VALUES, (given, rules) => {
      const game = declareGame()
      const { world } = game
      core.step(world, 1 / 60)
      const ids = given.map((_, i) => `thing-${i}`)
      const eids = ids.map((id) => named(world, id))
      given.forEach(({ values, parts, friendIndex }, i) => {
        const friend = eids[friendIndex % eids.length]
        core.attach(world, eids[i], game.Thing, { ...values, friend })
        for (const part of parts) core.addRow(world, eids[i], game.Part, { ...part, friend })
      })
      core.writeResource(world, game.Rules, { ...rules, friend: eids.at(-1) })
      const bytes = saveWorld(world)
      const fresh = declareGame(bareWorld({ seed: 2 }))
      addEntity(fresh.world)
      expect(load(fresh.world, bytes).unknown).toEqual([])
      expect(saveWorld(fresh.world)).toEqual(bytes)
      expect(describeGame(fresh, ids)).toEqual(describeGame(game, ids))
    })
    fc.assert(property, { seed: 1, numRuns: 30 })
  })

  it.each(ODD.slice(1))('keeps the string %j as a seed, an id and a key', (odd) => {
    const { world, Thing } = declareGame(bareWorld({ seed: odd }))
    core.attach(world, core.addPlayer(world, named(world, odd), { id: odd }), Thing, { extra: { [odd]: { odd } } })
    const fresh = declareGame()
    load(fresh.world, saveWorld(world))
    const eid = core.findPlayer(fresh.world, odd)
    expect(core.getStableId(fresh.world, eid)).toBe(odd)
    expect(Object.entries(fresh.Thing.extra[eid]!)).toEqual([[odd, { odd }]])
    expect(hashWorld(fresh.world)).toBe(hashWorld(world))
  })

  it('loads from a Buffer at any offset, and from an ArrayBuffer', () => {
    const { world } = smallGame()
    const bytes = saveWorld(world)
    for (const given of [Buffer.concat([Buffer.alloc(3), bytes, Buffer.alloc(2)]).subarray(3, -2), bytes.buffer]) {
      const fresh = declareGame().world
      load(fresh, given)
      expect(hashWorld(fresh)).toBe(hashWorld(world))
    }
  })

  it('holds 0 for a reference to an entity that has no saved state', () => {
    const { world, Thing, eid } = smallGame()
    core.write(world, eid, Thing, { friend: Array.from({ length: 3000 }, () => addEntity(world)).at(-1) })
    const fresh = smallGame()
    load(fresh.world, saveWorld(world))
    expect(fresh.Thing.friend[fresh.eid]).toBe(0)
  })

  it('carries more entities than the fresh world had room for', () => {
    const { world, Thing } = declareGame()
    for (let i = 0; i < 3000; i++) core.attach(world, addEntity(world), Thing, { u32: i })
    const fresh = declareGame().world
    load(fresh, saveWorld(world))
    expect(getAllEntities(fresh).map((eid) => core.getSerial(fresh, eid))).toEqual(getAllEntities(world))
    expect(diffWorlds(world, fresh)).toBeUndefined()
  })

  it('is not made of a NaN, within a transaction or with an unknown option', () => {
    const { world, Thing, eid } = smallGame()
    expect(() => core.transact(world, () => saveWorld(world))).toThrow('transaction')
    expect(() => saveWorld(world, { exakt: true } as never)).toThrow('exakt')
    core.edit(world, eid, Thing)
    Thing.f32[eid] = NaN
    expect(() => saveWorld(world)).toThrow(/"a".*game.thing.f32.*NaN/)
  })

  it('is made, hashed and compared without a trace', () => {
    const [{ world, Thing }, twin] = [smallGame(), smallGame()]
    const heard = vi.fn<() => void>()
    core.watch(world, Thing, { enter: heard, exit: heard })
    heard.mockClear()
    core.on(world, 'core', heard)
    for (const hook of [onAdd(Thing), onRemove(Thing)]) observe(world, hook, heard)
    saveWorld(world, { verify: true })
    hashWorld(world)
    diffWorlds(world, world)
    expect(heard).not.toHaveBeenCalled()
    expect(saveWorld(world)).toEqual(saveWorld(twin.world))
    expect(addEntity(world)).toBe(addEntity(twin.world))
  })
})

describe('hashWorld and diffWorlds', () => {
  it('ignore entity ids, tag ids, unused declarations and the order of declaring', () => {
    const build = (order: string[], spare: number): ReturnType<typeof bareWorld> => {
      const world = bareWorld()
      for (const eid of Array.from({ length: spare }, () => addEntity(world))) removeEntity(world, eid)
      for (const name of order) core.tagId(world, name)
      const tables = new Map(order.map((name) => [name, core.createComponent(world, name, EVERY_KIND)]))
      const eids = [addEntity(world), addEntity(world)]
      for (const name of ['a', 'b'])
        for (const eid of eids) core.attach(world, eid, tables.get(name)!, { kind: name, friend: eids[0] })
      return world
    }
    const [first, second] = [build(['a', 'b'], 0), build(['c', 'b', 'a'], 5)]
    expect(hashWorld(first)).toMatch(/^[0-9a-f]{16}$/)
    expect(hashWorld(second)).toBe(hashWorld(first))
    expect(diffWorlds(first, second)).toBeUndefined()
  })

  const CHANGES = {
    f32: 1,
    f64: Number.MIN_VALUE,
    i8: -1,
    i16: -1,
    i32: -1,
    u8: 1,
    u16: 1,
    u32: 1,
    flag: true,
    mood: 'angry',
    kind: 'a',
    note: ' ',
    friend: 1,
    dueAt: 1,
    extra: [],
  }
  it.each(Object.entries(CHANGES))('see a change of %s in each kind of table', (field, value) => {
    const changes: Record<string, (game: ReturnType<typeof smallGame>) => void> = {
      'game.thing': ({ world, eid, Thing }) => core.write(world, eid, Thing, { [field]: value }),
      'game.part': ({ world, row, Part }) => core.write(world, row, Part, { [field]: value }),
      'game.rules': ({ world, Rules }) => core.writeResource(world, Rules, { [field]: value }),
    }
    for (const [component, change] of Object.entries(changes)) {
      const [first, second] = [smallGame(), smallGame()]
      change(second)
      expect(hashWorld(second.world)).not.toBe(hashWorld(first.world))
      expect(diffWorlds(first.world, second.world)).toMatchObject({ component, field })
    }
  })

  it.each<[string, (game: ReturnType<typeof smallGame>) => unknown]>([
    ['the world, core.world.time is 0 in', ({ world }) => core.step(world, 1e-6)],
    ['the world, core.world.random', ({ world }) => core.random(world)],
    ['core.world.retired is [] in', ({ world }) => removeEntity(world, named(world, 'b'))],
    ['"a", the number of game.part rows is 1 in the first world and 2', (g) => core.addRow(g.world, g.eid, g.Part)],
  ])('say that for %s', (message, change) => {
    const [first, second] = [smallGame(), smallGame()]
    change(second)
    expect(hashWorld(second.world)).not.toBe(hashWorld(first.world))
    expect(diffWorlds(first.world, second.world)?.message).toContain(message)
  })
})
