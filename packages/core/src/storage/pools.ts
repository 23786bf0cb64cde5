import { hasComponent, Prefab, type World } from 'bitecs'
import { checkOptions, is } from '../checks/checks.ts'
import { ensureSerial } from '../determinism/serials.ts'
import { checkEntity } from '../entities/existence.ts'
import { isRowOf, onRollbackFor, snapshot } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import { storeWithRow } from './access.ts'
import { TABLE_CHECKS, type Component, type Declared, type Pool, type TableOptions } from './declaration.ts'
import type { Fields, Values } from './fields.ts'
import { RowLists } from './row-lists.ts'
import { declareStore, storeIn, type Store } from './store.ts'
import { withGetters } from './values.ts'

/** The options of `createPool`. */
export interface PoolOptions<F extends Fields = Fields> extends TableOptions<F> {
  /** A component whose removal takes the entity's rows with it. Default: they go with the entity. */
  partOf?: Component
  /** How many rows an entity reserves at a time, side by side in memory: a power of two up to 64. Default 4. */
  blockSize?: number
}

const POOL_CHECKS = { ...TABLE_CHECKS, partOf: is.object, blockSize: is.oneOf(1, 2, 4, 8, 16, 32, 64) }

/** Declares rows of which an entity can have any number, such as stacks or effects. A row is far cheaper than an entity. */
export function createPool<F extends Fields>(
  world: World,
  name: string,
  fields: F,
  options: PoolOptions<F> = {},
): Pool<F> {
  checkOptions('createPool', options, POOL_CHECKS)
  const whole = options.partOf && storeIn(world, 'createPool', options.partOf, 'component')
  const store = declareStore(coreState(world), 'createPool', 'pool', name, fields, options)
  store.lists = new RowLists(options.blockSize ?? 4)
  whole?.pools.push(store)
  return store.table as Pool<F>
}

/** `addRow` without checks. The row has the defaults unless `stored` is given; `touch` it before writing to it. */
export function insertRow(store: Store, eid: number, stored?: readonly unknown[]): number {
  const { core } = store
  ensureSerial(core, eid)
  core.prediction.layer?.note(store, eid)
  const row = store.lists!.insert(eid)
  if (core.journal) onRollbackFor(core, eid, () => isRowOf(store, row, eid) && unlist(store, row))
  store.open(row, stored)
  return row
}

/** `removeRow` without checks. */
export function deleteRow(store: Store, row: number): void {
  const { core } = store
  const lists = store.lists!
  const eid = lists.ownerOf(row)
  if (core.journal) {
    core.prediction.layer?.note(store, eid)
    const restore = snapshot(store, row)
    const successor = lists.next[row]
    onRollbackFor(core, eid, () =>
      store.open(lists.insert(eid, isRowOf(store, successor, eid) ? successor : 0), restore()),
    )
  }
  unlist(store, row)
  trim(store, eid)
}

/** A rollback gets the same rows back only if the entity keeps its blocks until that has ended. */
function trim({ core, lists }: Store, eid: number): void {
  if (!core.journal && !core.rollingBack) lists!.trim(eid)
}

function unlist(store: Store, row: number): void {
  // The heap orders a row by its place in the list, so the row leaves the heap first.
  store.close(row)
  store.lists!.remove(row)
  store.reindex(row)
}

export function removeRowsOf(store: Store, eid: number): void {
  const lists = store.lists!
  while (lists.firstOf(eid) !== 0) deleteRow(store, lists.firstOf(eid))
  trim(store, eid)
}

/** Gives an entity one more row, after its others, and returns the row's index into the pool's columns. */
export function addRow<F extends Fields>(
  world: World,
  eid: number,
  pool: Declared<F, 'pool'>,
  values: Partial<Values<NoInfer<F>>> = {},
): number {
  const store = storeIn(world, 'addRow', pool, 'pool')
  checkEntity(store.core, 'addRow', eid)
  if (hasComponent(world, eid, Prefab)) throw new Error(`addRow: entity ${eid} is a prefab, which cannot hold rows`)
  const { partOf } = store.options as PoolOptions
  if (partOf) storeWithRow(world, 'addRow', eid, partOf)
  const given = withGetters(store.fields, values)
  store.check('addRow', given)
  return insertRow(store, eid, store.encodeRow(given))
}

/** Removes a row. Its index may be handed out again. */
export function removeRow(world: World, row: number, pool: Pool): void {
  storeIn(world, 'removeRow', pool, 'pool')
  deleteRow(storeWithRow(world, 'removeRow', row, pool), row)
}

/** An entity's rows in the order they were added, as a new array. */
export function getRows(world: World, eid: number, pool: Pool): number[] {
  return storeIn(world, 'getRows', pool, 'pool').rowsOf(eid)
}

/** The entity that a row belongs to, or 0 for a row that is not in use. */
export function getRowOwner(world: World, row: number, pool: Pool): number {
  const store = storeIn(world, 'getRowOwner', pool, 'pool')
  return store.has[row] === 1 ? store.ownerOf(row) : 0
}
