import { detach, type Component } from '@bitplay/core'
import type { Engine, Replacement, StoredColumn, StoredTable } from '@bitplay/core/engine'
import { follow } from '@bitplay/core/plugin'
import { addComponent, addEntity, type World } from 'bitecs'
import { keepsSetUp } from './match.ts'
import type { Plan } from './plan.ts'
import type { FieldValues } from './rows.ts'

/** Fills in the plan's targets. An entity of which the game knows nothing any more is not made: nothing would ever remove it. */
export function makeEntities(world: World, { tables, targets }: Plan): void {
  const isKnown = new Uint8Array(targets.length)
  for (const { owners } of tables.values()) for (let row = 0; row < owners.length; row++) isKnown[owners[row]] = 1
  for (let entity = 1; entity < targets.length; entity++)
    if (isKnown[entity] === 1) targets[entity] ||= addEntity(world)
}

/** Gives the save's entities exactly its rows. Tables that the host's `onAdd` observers change meanwhile are filled again. */
export function replaceRows(engine: Engine, replacement: Replacement, plan: Plan): void {
  const changed = fillTables(engine, replacement, plan)
  if (changed.size === 0) return
  fillTables(engine, replacement, {
    ...plan,
    tables: new Map([...plan.tables].filter(([store]) => changed.has(store))),
  })
}

/** Writes the saved rows a column at a time, and then tells bitECS of the new components. Returns what its observers changed. */
function fillTables(engine: Engine, replacement: Replacement, plan: Plan): Set<StoredTable> {
  const { world } = engine
  const { tables, targets } = plan
  // The record of this world's own set-up is no state to replace.
  for (const store of tables.keys()) if (store.table !== engine.SetUpRecord) emptyTable(world, replacement, store, plan)
  const filled = [...tables.keys()].map((store) => ({ store, places: fillTable(replacement, store, plan) }))
  // An index may read several tables, or the index of one that was filled after its own.
  for (const { store, places } of filled) reindexAll(store, places)
  return findChanged(world, [...tables.keys()], () => addComponents(world, tables, targets))
}

/** From the entities that load in place, removes all of a pool's rows, or a component that the save does not give them. */
function emptyTable(
  world: World,
  replacement: Replacement,
  store: StoredTable,
  { tables, targets, gifts }: Plan,
): void {
  const rows = tables.get(store)!
  // What the game has added since the save is left as set-up made it.
  if (!rows.saved || store.kind === 'resource' || !store.has.includes(1)) return
  const spared = gifts.get(store)
  for (let entity = 1; entity < targets.length; entity++) {
    const eid = targets[entity]
    if (eid === 0 || spared?.has(eid)) continue
    if (store.lists) replacement.removeRows(store, eid)
    else if (store.has[eid] === 1 && rows.rowOf(entity) < 0) detach(world, eid, store.table as Component)
  }
}

/** The stores in which a row comes, goes or is written during `work`. */
function findChanged(world: World, stores: readonly StoredTable[], work: () => void): Set<StoredTable> {
  const changed = new Set<StoredTable>()
  const stops = stores.map((store) => follow(world, store.table, () => void changed.add(store)))
  try {
    work()
  } finally {
    for (const stop of stops) stop()
  }
  return changed
}

/** Entity by entity, so that the set of components which bitECS keeps for each stays in the cache. */
function addComponents(world: World, tables: Plan['tables'], targets: Uint32Array): void {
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

/** Returns, by saved row, the row of the store that it went to. */
function fillTable(replacement: Replacement, store: StoredTable, plan: Plan): Uint32Array {
  const { targets } = plan
  const rows = plan.tables.get(store)!
  const owners = new Uint32Array(rows.count)
  for (let row = 0; row < rows.count; row++) owners[row] = targets[rows.owners[row]]
  const places = replacement.putRows(store, owners, (column, to) =>
    fillColumn(column, rows.byField.get(column.name)!, to, plan),
  )
  reindexAll(store, places)
  return places
}

function fillColumn(column: StoredColumn, values: FieldValues, places: Uint32Array, plan: Plan): void {
  const { store } = column
  const misfits = plan.misfits.get(store)!
  const isSetUp = column.field.setup === true
  const storedAt = encoderFor(column, values, plan)
  let stored: unknown
  let previous = NaN
  for (let row = 0; row < places.length; row++) {
    if (isSetUp && keepsSetUp(store, places[row]) && !misfits.has(places[row])) continue
    const number = values.numberAt(row)
    if (number !== previous) stored = storedAt(row)
    previous = number
    column.set(places[row], stored)
  }
}

/** Gives a row's value as the column stores it. */
function encoderFor(column: StoredColumn, values: FieldValues, plan: Plan): (row: number) => unknown {
  const { targets, deadlineShift } = plan
  if (column.field.kind === 'entity') return (row) => targets[values.get(row) as number]
  if (column.field.kind === 'deadline') return (row) => column.encode((values.get(row) as number) + deadlineShift)
  if (!values.meanings) return (row) => column.encode(values.get(row))
  // Many rows share one value, however large, and encoding walks all of it.
  const encoded = new Map<number, unknown>()
  return (row) => {
    const index = values.numberAt(row)
    let stored = encoded.get(index)
    if (stored === undefined) encoded.set(index, (stored = column.encode(values.get(row))))
    return stored
  }
}

function reindexAll(store: StoredTable, places: Uint32Array): void {
  for (let row = 0; row < places.length; row++) store.reindex(places[row])
}
