import { detach } from '@bitplay/core'
import { encode, removeRowsOf, type Column, type CoreState, type Store } from '@bitplay/core/internal'
import { addComponent } from 'bitecs'
import { keepsSetUp, type Plan } from './plan.ts'
import type { FieldValues, Rows } from './rows.ts'

/** Gives the save's entities exactly its rows. It has the last word over what the host's `onAdd` observers do meanwhile. */
export function replaceRows(core: CoreState, { tables, targets }: Plan): void {
  const changed = fillTables(core, tables, targets)
  if (changed.size > 0) fillTables(core, new Map([...tables].filter(([store]) => changed.has(store))), targets)
}

/** Takes from the entities that load in place what the save does not give them, or is about to give them anew. */
function emptyTable(core: CoreState, store: Store, rows: Rows, targets: Uint32Array): void {
  // What the game has added since the save is left as set-up made it.
  if (!rows.saved || store.kind === 'resource' || !store.has.includes(1)) return
  for (let entity = 1; entity < targets.length; entity++) {
    const eid = targets[entity]
    if (eid === 0) continue
    if (store.lists) removeRowsOf(store, eid)
    else if (store.has[eid] === 1 && rows.rowOf(entity) < 0) detach(core.world, eid, store.table as never)
  }
}

/** Writes the saved rows a column at a time, and then tells bitECS of the new components. Returns what its observers changed. */
function fillTables(core: CoreState, tables: Plan['tables'], targets: Uint32Array): Set<Store> {
  for (const [store, rows] of tables) emptyTable(core, store, rows, targets)
  const filled = [...tables].map(([store, rows]) => ({ store, places: fillTable(store, rows, targets) }))
  // An index may read several tables, of which some were still to come.
  for (const { store, places } of filled) reindexAll(store, places)
  return findChanged([...tables.keys()], () => addComponents(core, tables, targets))
}

/** The stores in which a row comes, goes or is written during `work`. */
function findChanged(stores: readonly Store[], work: () => void): Set<Store> {
  const changed = new Set<Store>()
  const stops = stores.map((store) => store.followers.add(() => void changed.add(store)))
  try {
    work()
  } finally {
    for (const stop of stops) stop()
  }
  return changed
}

/** It goes an entity at a time, since bitECS keeps a set for each, which then stays in the cache. */
function addComponents({ world }: CoreState, tables: Plan['tables'], targets: Uint32Array): void {
  const cursors = [...tables]
    .filter(([{ kind }, { count }]) => kind === 'component' && count > 0)
    .map(([{ table }, { owners }]) => ({ table, owners, row: 0 }))
  for (let entity = 1; entity < targets.length; entity++) {
    for (const cursor of cursors) {
      if (cursor.row === cursor.owners.length || cursor.owners[cursor.row] !== entity) continue
      addComponent(world, targets[entity], cursor.table)
      cursor.row++
    }
  }
}

/** Returns where the rows went. */
function fillTable(store: Store, rows: Rows, targets: Uint32Array): Uint32Array {
  const places = placeRows(store, rows.owners, targets)
  for (const column of store.columns) fillColumn(column, rows.byField.get(column.name)!, places, targets)
  for (let row = 0; row < places.length; row++) store.has[places[row]] = 1
  reindexAll(store, places)
  return places
}

/** By saved row: the row of the store that it goes to. The store has room for them afterwards. */
function placeRows(store: Store, owners: Uint32Array, targets: Uint32Array): Uint32Array {
  const places = new Uint32Array(owners.length)
  let last = -1
  for (let row = 0; row < owners.length; row++) {
    const eid = targets[owners[row]]
    places[row] = store.lists ? store.lists.insert(eid) : eid
    last = Math.max(last, places[row])
  }
  store.makeRoom(last)
  return places
}

function fillColumn(column: Column, values: FieldValues, places: Uint32Array, targets: Uint32Array): void {
  const { store } = column
  const isSetUp = column.field.setup === true
  const storedAt = encoderFor(column, values, targets)
  let stored: unknown
  let previous = NaN
  for (let row = 0; row < places.length; row++) {
    if (isSetUp && keepsSetUp(store, places[row])) continue
    const number = values.numberAt(row)
    if (number !== previous) stored = storedAt(row)
    previous = number
    column.set(places[row], stored)
  }
}

/** Gives a row's value as the column stores it. */
function encoderFor({ store, field }: Column, values: FieldValues, targets: Uint32Array): (row: number) => unknown {
  if (field.kind === 'entity') return (row) => targets[values.get(row) as number]
  if (!values.meanings) return (row) => encode(store.core, field, values.get(row))
  // Many rows share one value, however large, and encoding walks all of it.
  const encoded = new Map<number, unknown>()
  return (row) => {
    const index = values.numberAt(row)
    let stored = encoded.get(index)
    if (stored === undefined) encoded.set(index, (stored = encode(store.core, field, values.get(row))))
    return stored
  }
}

function reindexAll(store: Store, places: Uint32Array): void {
  if (store.followers.list.length > 0) for (let row = 0; row < places.length; row++) store.reindex(places[row])
}
