import type { World } from 'bitecs'
import { show } from '../checks/values.ts'
import { controlledBy, resolveWho } from '../players/lookups.ts'
import { remember, touch } from '../transactions/journal.ts'
import { noteClientWrite } from './debug.ts'
import type { Declared } from './declaration.ts'
import type { Fields, Values } from './fields.ts'
import { storeIn, type Store } from './store.ts'
import { encode, withGetters, type PlainRow } from './values.ts'

/** The store of a table, after checking that `row` is in use in it. */
export function storeWithRow(world: World, call: string, row: number, table: Declared): Store {
  const store = storeIn(world, call, table)
  if (typeof row === 'number' && store.has[row] === 1) return store
  throw new Error(`${call}: ${describeLack(store, row)}`)
}

/** Actions take a player for its character and the state calls do not, so that slip gets a hint. */
function describeLack(store: Store, row: number): string {
  if (store.kind !== 'component') return `${store.name} has no row ${show(row)}`
  const lack = `entity ${show(row)} has no ${store.name}`
  const partner = resolveWho(store, row)
  if (partner === 0) return lack
  const role = partner === controlledBy(store.core, row) ? 'Character' : 'Controller'
  return `${lack}, but its ${role.toLowerCase()} ${partner} has: see get${role}`
}

/** Changes some fields of an entity's component, or of a pool's row. Throws for a bad value, and then changes none. */
export function write<F extends Fields>(
  world: World,
  eid: number,
  table: Declared<F>,
  values: Partial<Values<NoInfer<F>>>,
): void {
  writeRow(storeWithRow(world, 'write', eid, table), 'write', eid, values)
}

export function writeRow(store: Store, call: string, row: number, given: PlainRow): void {
  const values = withGetters(store.fields, given)
  store.check(call, values, row)
  if (store.core.debug && !isAllLocal(store, values)) noteClientWrite(store, call, row)
  remember(store, row)
  for (const name in values) {
    if (values[name] === undefined) continue
    const column = store.column(name)
    column.set(row, encode(store.core, column.field, values[name]))
  }
  store.reindex(row)
}

function isAllLocal({ fields }: Store, values: PlainRow): boolean {
  return Object.keys(values).every((name) => values[name] === undefined || fields[name].local)
}

/**
 * Announces a direct write: `edit(world, eid, Hunger); Hunger.food[eid] -= 1`. Only for number, `bool` and `oneOf`
 * fields; nothing checks the value. Announce first, or a rollback restores the wrong value.
 */
export function edit(world: World, eid: number, table: Declared): void {
  const store = storeWithRow(world, 'edit', eid, table)
  if (store.core.debug) noteClientWrite(store, 'edit', eid)
  touch(store, eid)
}

/** A copy of all fields of an entity's component, or of a pool's row, as plain values. Throws if there is none. */
export function read<F extends Fields>(world: World, eid: number, table: Declared<F>): Values<F> {
  return storeWithRow(world, 'read', eid, table).read(eid) as Values<F>
}
