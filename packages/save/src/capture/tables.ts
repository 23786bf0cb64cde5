import { byName } from '@bitplay/codec'
import { coreOf, type Json, type Vec3 } from '@bitplay/core'
import type { Engine, StoredColumn, StoredTable } from '@bitplay/core/engine'
import { readPosition } from '@bitplay/core/plugin'
import { hostPlacedTest } from '../host-positions.ts'
import { columnOf, holdsStrings, HOST_POSITIONS, type ImageTable } from '../image.ts'
import type { Dictionary } from './dictionary.ts'
import { gather } from './gather.ts'

/** What all tables of one image share. */
export interface Context {
  readonly engine: Engine
  /** The saved entities, oldest first. */
  readonly entities: Uint32Array
  /** By entity id: its number, or 0 for one that is not saved. */
  readonly numbers: Uint32Array
  readonly dictionary: Dictionary
  readonly scratch: Scratch
}

/** Arrays that each table and column reuses, to spare the garbage collector. */
interface Scratch {
  readonly rows: Uint32Array
  readonly owners: Uint32Array
  readonly values: Float64Array
}

export function createScratch({ tables }: Engine, entityCount: number): Scratch {
  const length = tables.reduce((most, { lists, has }) => Math.max(most, lists ? has.length : 1), entityCount)
  return { rows: new Uint32Array(length), owners: new Uint32Array(length), values: new Float64Array(length) }
}

export function takeTable(context: Context, store: StoredTable): ImageTable {
  const count = listRows(context, store)
  const rows = context.scratch.rows.subarray(0, count)
  const saved = count === 0 ? [] : store.columns.filter(({ field }) => !field.local).sort(byName)
  return {
    name: store.name,
    kind: store.kind,
    version: store.options.version ?? 1,
    owners: context.scratch.owners.slice(0, count),
    columns: saved.map((column) => columnOf(column.name, column.field.kind, takeValues(context, column, rows))),
  }
}

/** Puts a table's rows into the scratch in the order they are saved, each with its entity's number, and counts them. */
function listRows({ entities, scratch }: Context, { kind, has, lists }: StoredTable): number {
  if (kind === 'resource') {
    scratch.rows[0] = scratch.owners[0] = 0
    return 1
  }
  if (has.length === 0) return 0
  return lists ? listPoolRows(entities, lists, scratch) : listMembers(entities, has, scratch)
}

function listMembers(entities: Uint32Array, has: Uint8Array, { rows, owners }: Scratch): number {
  let count = 0
  for (let i = 0; i < entities.length; i++) {
    const eid = entities[i]
    if (eid >= has.length || has[eid] === 0) continue
    rows[count] = eid
    owners[count++] = i + 1
  }
  return count
}

function listPoolRows(
  entities: Uint32Array,
  lists: NonNullable<StoredTable['lists']>,
  { rows, owners }: Scratch,
): number {
  const { next } = lists
  let count = 0
  for (let i = 0; i < entities.length; i++) {
    for (let row = lists.firstOf(entities[i]); row !== 0; row = next[row]) {
      rows[count] = row
      owners[count++] = i + 1
    }
  }
  return count
}

/** A column's values, or the one that all rows hold, with entity ids and tag ids replaced by the image's numbers. */
function takeValues(
  { engine, numbers, dictionary, scratch }: Context,
  column: StoredColumn,
  rows: Uint32Array,
): Float64Array {
  const { kind, choices } = column.field
  if (kind === 'data') return indexData(dictionary, column.values as Json[], rows, scratch.values)
  const values = gather(column, rows, scratch.values)
  if (kind === 'entity') for (let i = 0; i < values.length; i++) values[i] = numbers[values[i]] ?? 0
  if (kind === 'bool') for (let i = 0; i < values.length; i++) values[i] = values[i] === 0 ? 0 : 1
  if (holdsStrings(kind)) dictionary.indexStrings(values, choices ?? engine.tagNames)
  return values
}

function indexData(
  dictionary: Dictionary,
  stored: readonly Json[],
  rows: Uint32Array,
  out: Float64Array,
): Float64Array {
  const first = stored[rows[0]]
  let same = 1
  while (same < rows.length && stored[rows[same]] === first) same++
  const indexes = out.subarray(0, same === rows.length ? 1 : rows.length).fill(dictionary.indexOfJson(first))
  for (let i = same; i < rows.length; i++) indexes[i] = dictionary.indexOfJson(stored[rows[i]])
  return indexes
}

export function takeHostPositions({ engine: { world }, entities, numbers }: Context): ImageTable {
  const isHostPlaced = hostPlacedTest(world)
  const room = coreOf(world).settings.positions ? entities.length : 0
  const owners = new Uint32Array(room)
  const axes = [new Float64Array(room), new Float64Array(room), new Float64Array(room)]
  const position: Vec3 = [0, 0, 0]
  let count = 0
  for (const eid of entities.subarray(0, room)) {
    if (!isHostPlaced(eid) || !readPosition(world, eid, position)) continue
    for (let axis = 0; axis < 3; axis++) axes[axis][count] = position[axis] + 0
    owners[count++] = numbers[eid]
  }
  const columns = axes.map((values, axis) => columnOf('xyz'[axis], 'f64', values.subarray(0, count)))
  return { name: HOST_POSITIONS, kind: 'component', version: 1, owners: owners.subarray(0, count), columns }
}
