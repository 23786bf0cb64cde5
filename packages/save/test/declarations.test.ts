import {
  addRow,
  attach,
  createComponent,
  createPool,
  createResource,
  data,
  deadline,
  entity,
  f32,
  f64,
  findByStableId,
  local,
  oneOf,
  read,
  text,
  u8,
  type Fields,
  type TableOptions,
} from '@bitplay/core'
import { addEntity, getAllEntities, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { saveWorld } from '../src/index.ts'
import { refusal } from './bad-saves.ts'
import { bareWorld, load, named } from './core-worlds.ts'

function saveOf(fields: Fields, values = {}, options?: TableOptions): Uint8Array {
  const world = bareWorld()
  attach(world, named(world, 'a'), createComponent(world, 'game.x', fields, options), values)
  return saveWorld(world)
}

function declaring(fields: Fields, options?: TableOptions): World {
  const world = bareWorld()
  createComponent(world, 'game.x', fields, options)
  return world
}

function opened(bytes: Uint8Array, fields: Fields, options?: TableOptions): object {
  const world = bareWorld()
  const X = createComponent(world, 'game.x', fields, options)
  const { unknown } = load(world, bytes)
  return { ...read(world, findByStableId(world, 'a'), X), unknown }
}

describe('a game that has changed since the save', () => {
  it('finds fields and choices by name, defaults the new and reports the old', () => {
    const bytes = saveOf({ a: u8(1), gone: u8(2), b: oneOf(['x', 'y'], 'y') })
    expect(opened(bytes, { b: oneOf(['z', 'w', 'y']), added: text('new'), a: f64() })).toEqual({
      a: 1,
      b: 'y',
      added: 'new',
      unknown: [{ kind: 'field', name: 'game.x.gone', count: 1 }],
    })
  })

  it('reports the tables that it lacks, and makes no empty entities for them', () => {
    const world = bareWorld()
    const Old = createComponent(world, 'old.component', {})
    const Rows = createPool(world, 'old.pool', { n: u8() })
    createResource(world, 'old.resource', { n: u8() })
    createComponent(world, 'old.unused', {})
    const eid = addEntity(world)
    attach(world, eid, Old)
    for (const n of [1, 2]) addRow(world, eid, Rows, { n })
    attach(world, named(world, 'a'), createComponent(world, 'game.x', { to: entity() }), { to: eid })
    const fresh = declaring({ to: entity() })
    load(fresh, saveWorld(world))
    expect(getAllEntities(fresh)).toHaveLength(1)
    expect(opened(saveWorld(world), { to: entity() })).toEqual({
      to: 0,
      unknown: [
        { kind: 'component', name: 'old.component', count: 1 },
        { kind: 'pool', name: 'old.pool', count: 2 },
        { kind: 'resource', name: 'old.resource', count: 1 },
      ],
    })
  })

  it('is given neither local fields nor tables that are not saved', () => {
    expect(opened(saveOf({ a: local(u8()) }, { a: 5 }), { a: u8(9) })).toEqual({ a: 9, unknown: [] })
    expect(load(bareWorld(), saveOf({ a: u8() }, {}, { save: false })).unknown).toEqual([])
  })

  it('is not given the rows of a component that is not saved', () => {
    const world = bareWorld()
    const partOf = createComponent(world, 'game.cache', {}, { save: false })
    const eid = named(world, 'a')
    attach(world, eid, partOf)
    addRow(world, eid, createPool(world, 'game.entry', {}, { partOf }))
    expect(load(bareWorld(), saveWorld(world)).unknown).toEqual([])
  })

  it('migrates, and carries over what migrate leaves out', () => {
    const migrate: TableOptions['migrate'] = (old, version) => ({ metres: Number(old.cm) / 100, from: version })
    const bytes = saveOf({ cm: u8(250), name: text('n') }, {}, { version: 2 })
    const values = opened(bytes, { metres: f32(), name: text(), from: u8(), added: u8(7) }, { version: 3, migrate })
    expect(values).toEqual({ metres: 2.5, name: 'n', from: 2, added: 7, unknown: [] })
  })

  it.each<[string, Fields, TableOptions['migrate']]>([
    ['no migrate function', { a: u8() }, undefined],
    ['migrate threw', { a: u8() }, () => JSON.parse('{') as never],
    ['got NaN', { a: f32() }, () => ({ a: NaN })],
    ['no field "b"', { a: u8() }, () => ({ b: 1 })],
    ['must be an object', { a: u8() }, () => undefined as never],
    ['must be an entity', { a: entity() }, () => ({ a: 2 })],
    ['migrate must give it', { a: entity() }, () => ({})],
  ])('refuses a migration: %s', (cause, fields, migrate) => {
    const { reason, message } = refusal(declaring(fields, { version: 2, migrate }), saveOf({ a: u8(1) }))
    expect(reason).toBe('save.migration')
    expect(message).toContain(cause)
  })

  it('refuses a newer version, and kinds that changed without one', () => {
    expect(refusal(declaring({}), saveOf({}, {}, { version: 2 })).reason).toBe('save.newer')
    for (const a of [text(), entity()])
      expect(refusal(declaring({ a }), saveOf({ a: u8(1) })).reason).toBe('save.migration')
    expect(refusal(declaring({ a: data() }), saveOf({ a: deadline(() => {}) })).reason).toBe('save.migration')
    const world = bareWorld()
    createPool(world, 'game.x', {})
    expect(refusal(world, saveOf({})).message).toContain('saved as a component')
  })

  it('refuses what its ranges and validate no longer allow', () => {
    const bytes = saveOf({ a: u8(9) })
    expect(refusal(declaring({ a: u8(0, { max: 5 }) }), bytes).message).toMatch(/"a", game.x.a .* got 9/)
    const validate: TableOptions['validate'] = ({ a }) => (a === 9 ? 'nine is out' : undefined)
    expect(refusal(declaring({ a: u8() }, { validate }), bytes).message).toContain('nine is out')
  })
})
