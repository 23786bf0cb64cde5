import * as core from '@bitplay/core'
import { attach, createComponent, createPool, has, read, transact, write } from '@bitplay/core'
import { storeOf } from '../src/storage/store.ts'
import { addEntity, entityExists, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { addEntities, newWorld, NO } from './helpers.ts'

function setUp(options?: core.CoreOptions) {
  const world = newWorld(options)
  const Hunger = createComponent(world, 'game.hunger', { food: core.f32(100), fedBy: core.entity() })
  return { world, Hunger, eid: attach(world, addEntity(world), Hunger) }
}

describe('fields', () => {
  test.each<[string, core.Field, unknown, unknown[]]>([
    ['f32', core.f32(), 0.5, [NaN, Infinity, 1e39, '1', null]],
    ['f64 with a range', core.f64(0, { min: 0, max: Infinity }), Infinity, [-1, NaN]],
    ['i8', core.i8(), -128, [128, 0.5]],
    ['i16', core.i16(), -32768, [32768]],
    ['i32', core.i32(), -2147483648, [2147483648]],
    ['u8', core.u8(), 255, [256, -1]],
    ['u16', core.u16(), 65535, [65536]],
    ['u32', core.u32(), 4294967295, [4294967296]],
    ['bool', core.bool(), true, [1]],
    ['oneOf', core.oneOf(['a', 'b']), 'b', ['c', 1]],
    ['tag', core.tag(), 'key.cellar', ['a..b', 'a b']],
    ['text', core.text(), 'Any words.', [1]],
    ['entity', core.entity(), 1, [-1, 1.5]],
    ['deadline', core.deadline(() => {}), 2.5, [NaN, -Infinity]],
    ['data', core.data(), { a: [1, null] }, [NaN, new Date(0), { a: () => {} }, [undefined]]],
  ])('%s holds its values, and a bad one changes no field', (_, field, good, bad) => {
    const world = newWorld()
    const Thing = createComponent(world, 'game.thing', { other: core.u8(), value: field })
    const eid = attach(world, addEntity(world), Thing, { value: good })
    for (const value of bad) expect(() => write(world, eid, Thing, { other: 1, value })).toThrow('game.thing.value')
    expect(read(world, eid, Thing)).toEqual({ other: 0, value: good })
  })

  test('data is a frozen copy with sorted keys, and cannot contain itself', () => {
    const world = newWorld()
    const Note = createComponent(world, 'game.note', { value: core.data<object>() })
    const value = { b: [1], a: 2 }
    const eid = attach(world, addEntity(world), Note, { value })
    value.b.push(2)
    expect(JSON.stringify(Note.value[eid])).toBe('{"a":2,"b":[1]}')
    expect(() => (Note.value[eid] as typeof value).b.push(3)).toThrow(TypeError)
    expect(() => write(world, eid, Note, { value: Object.assign(value, { value }) })).toThrow('contains itself')
  })

  test('a tag column holds the number that tagId gives', () => {
    const world = newWorld()
    const Kind = createComponent(world, 'game.kind', { kind: core.tag('orc.chief') })
    const stored = Kind.kind
    const eid = attach(world, addEntity(world), Kind)
    expect(Kind.kind).not.toBe(stored)
    expect(Kind.kind[eid]).toBe(core.tagId(world, 'orc.chief'))
    expect(core.tagName(world, Kind.kind[eid])).toBe('orc.chief')
  })

  test('validate sees the whole row, with the fields that a write leaves out', () => {
    const world = newWorld()
    const validate = ({ low, high }: { low: number; high: number }) => (low > high ? 'low is above high' : undefined)
    const Span = createComponent(world, 'game.span', { low: core.u8(), high: core.u8(5) }, { validate })
    const eid = attach(world, addEntity(world), Span, { high: 9 })
    write(world, eid, Span, { low: 8 })
    expect(() => write(world, eid, Span, { high: 7 })).toThrow('write: game.span: low is above high')
    expect(() => attach(world, eid, Span, { low: 8 })).toThrow('low is above high')
  })
})

describe('set-up errors', () => {
  const { world, Hunger, eid } = setUp()
  const Crumbs = createPool(world, 'game.crumbs', {}, { partOf: Hunger })
  const bare = addEntity(world)

  test.each<[string, () => unknown]>([
    ['already installed in this world; use coreOf(world)', () => core.installCore(world)],
    ['call installCore(world) first', () => core.getTime({})],
    ["expected a world from bitECS's createWorld()", () => core.installCore({})],
    ['unknown option "sead"', () => newWorld({ sead: 1 } as never)],
    ['unitsPerMetre must be a number above 0, got 0', () => newWorld({ unitsPerMetre: 0 })],
    ['up must be one of "y", "z", got "x"', () => newWorld({ up: 'x' as never })],
    ['positions must be { get, set }', () => newWorld({ positions: {} as never })],
    ['already has "game.hunger"', () => core.createResource(world, 'game.hunger', {})],
    ['the name must be a tag', () => createComponent(world, 'game thirst', {})],
    ['game.a.n must be a field', () => createComponent(world, 'game.a', { n: core.f32 as never })],
    ['replicate must be', () => createComponent(world, 'game.a', {}, { replicate: true as never })],
    ['blockSize must be', () => createPool(world, 'game.a', {}, { blockSize: 3 })],
    ['the default must be a whole number from 0 to 255, got 300', () => core.u8(300)],
    ['local: the field must be a number or a bool', () => core.local(core.entity())],
    ['game.hunger has no field "fod"', () => attach(world, eid, Hunger, { fod: 1 } as never)],
    ['attach: entity 99 does not exist', () => attach(world, 99, Hunger)],
    [`entity ${bare} has no game.hunger`, () => write(world, bare, Hunger, {})],
    [`addRow: entity ${bare} has no game.hunger`, () => core.addRow(world, bare, Crumbs)],
    ['game.crumbs has no row 4', () => core.removeRow(world, 4, Crumbs)],
    ['got the pool game.crumbs', () => attach(world, eid, Crumbs as never)],
    ['declared in another world', () => has(newWorld(), eid, Hunger)],
  ])('%s', (message, mistake) => {
    expect(mistake).toThrow(message)
  })
})

describe('transactions', () => {
  test('rows come back in place after a detach and an attach are rolled back', () => {
    const { world, Hunger, eid } = setUp()
    const Crumbs = createPool(world, 'game.crumbs', { n: core.u8() }, { partOf: Hunger, blockSize: 2 })
    const rows = [1, 2, 3].map((n) => core.addRow(world, eid, Crumbs, { n }))
    core.dryRun(world, () => {
      core.detach(world, eid, Hunger)
      attach(world, eid, Hunger)
    })
    expect(core.getRows(world, eid, Crumbs)).toEqual(rows)
    expect(rows.map((row) => Crumbs.n[row])).toEqual([1, 2, 3])
  })

  test('a pool does not grow while entities come and go, in a transaction or not', () => {
    const world = newWorld()
    const Crumbs = createPool(world, 'game.crumbs', {})
    for (let i = 0; i < 200; i++) {
      const eid = addEntity(world)
      transact(world, () => {
        core.addRow(world, eid, Crumbs)
        if (i % 2 === 0) core.onRollback(world, () => removeEntity(world, eid))
        return i % 2 === 0 ? NO : core.OK
      })
      removeEntity(world, eid)
    }
    expect(storeOf(Crumbs).has.length).toBe(16)
  })

  test('onRollback runs newest first, and only on a rollback', () => {
    const world = newWorld()
    const undone: number[] = []
    const change = (n: number) => core.onRollback(world, () => undone.push(n))
    change(0)
    transact(world, () => change(1))
    transact(world, () => {
      change(2)
      transact(world, () => change(3))
      return NO
    })
    expect(undone).toEqual([3, 2])
  })

  test('an async transaction throws, and keeps nothing', () => {
    const { world, Hunger, eid } = setUp()
    expect(() => transact(world, async () => write(world, eid, Hunger, { food: 1 }))).toThrow('cannot wait')
    expect(Hunger.food[eid]).toBe(100)
  })

  test('dryRun answers on a client as the authority would', () => {
    const world = newWorld({ authority: false })
    const [pet, owner] = addEntities(world, 2)
    expect(core.dryRun(world, () => core.setOwner(world, pet, owner)).ok).toBe(true)
    expect(core.getOwner(world, pet)).toBe(0)
    expect(core.setOwner(world, pet, owner).ok).toBe(false)
  })
})

describe('watch and destroy', () => {
  test('watch begins with existing entities, hands exit its view, and tells a reused id apart', () => {
    const { world, Hunger, eid } = setUp()
    const log: string[] = []
    const stop = core.watch(world, Hunger, {
      enter: (entered) => `mesh ${log.push(`enter ${Hunger.food[entered]}`)}`,
      exit: (_, view) => log.push(`exit ${view}`),
    })
    removeEntity(world, eid)
    attach(world, addEntity(world), Hunger, { food: 5 })
    stop()
    core.detach(world, eid, Hunger)
    expect(log).toEqual(['enter 100', 'exit mesh 1', 'enter 5'])
  })

  test('watch never shows what was rolled back', () => {
    const { world, Hunger, eid } = setUp()
    const log: string[] = []
    core.watch(world, Hunger, { enter: () => void log.push('enter'), exit: () => log.push('exit') })
    core.dryRun(world, () => {
      core.detach(world, eid, Hunger)
      attach(world, addEntity(world), Hunger)
    })
    expect(log).toEqual(['enter'])
  })

  test('an entity that its own enter removes exits', () => {
    const { world, Hunger, eid } = setUp()
    const exits: number[] = []
    core.watch(world, Hunger, { enter: (entered) => removeEntity(world, entered), exit: (gone) => exits.push(gone) })
    expect(exits).toEqual([eid])
  })

  test('a watch that throws as it begins is not left running', () => {
    const { world, Hunger } = setUp()
    const enter = () => {
      throw new Error('no mesh')
    }
    expect(() => core.watch(world, Hunger, { enter })).toThrow('no mesh')
    expect(() => attach(world, addEntity(world), Hunger)).not.toThrow()
  })

  test('destroy waits for the listeners', () => {
    const { world, Hunger, eid } = setUp()
    const Starved = core.defineEvent('game.starved', { who: core.entity() })
    const seen: number[] = []
    core.on(world, Starved, ({ who }) => seen.push(read(world, who, Hunger).food))
    core.batch(world, () => {
      core.destroy(world, eid)
      core.emit(world, Starved, { who: eid })
    })
    expect(seen).toEqual([100])
    expect(entityExists(world, eid)).toBe(false)
  })
})

describe('debug mode', () => {
  test('reports an unannounced write once, and lets announced and local ones pass', () => {
    const { world, Hunger, eid } = setUp({ debug: true })
    const Glow = createComponent(world, 'game.glow', { alpha: core.local(core.f32()) })
    attach(world, eid, Glow)
    Glow.alpha[eid] = 1
    core.edit(world, eid, Hunger)
    Hunger.food[eid] = 9
    core.step(world, 1)
    Hunger.food[eid] = 8
    expect(() => core.step(world, 1)).toThrow('game.hunger.food went from 9 to 8 without edit() or write()')
    core.step(world, 1)
    expect(core.getTime(world)).toBe(3)
  })

  test('reports a value that is not finite, and undoes a direct write to an entity field', () => {
    const findings: string[] = []
    const { world, Hunger, eid } = setUp({ debug: (message) => findings.push(message) })
    core.edit(world, eid, Hunger)
    Hunger.food[eid] = NaN
    ;(Hunger.fedBy as Uint32Array)[eid] = eid
    core.step(world, 1)
    expect(findings).toEqual([expect.stringContaining('finite number, got NaN'), expect.stringContaining('undone')])
    expect(Hunger.fedBy[eid]).toBe(0)
  })
})

test("a resource is rolled back by the transaction that also adds the world's first entity", () => {
  const world = newWorld()
  const Score = core.createResource(world, 'game.score', { goals: core.u8() })
  core.dryRun(world, () => {
    core.writeResource(world, Score, { goals: 1 })
    addEntity(world)
  })
  expect(core.readResource(world, Score)).toEqual({ goals: 0 })
})
