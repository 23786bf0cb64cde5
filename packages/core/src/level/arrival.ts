import type { CoreState } from '../core-state.ts'
import type { Replacement } from '../engine/replacement.ts'
import { sortBySerial } from '../determinism/serials.ts'
import type { Loaded, SavedRows, SavedWorld } from '../plugin/saves.ts'
import type { Declared } from '../storage/declaration.ts'
import type { Fields } from '../storage/fields.ts'
import { storeOf } from '../storage/store.ts'

/**
 * To plugins, entities that were put back are an import: they bring stamps and ids from another time. So the code
 * that moves those and renews these serves a reset too.
 */
export function announceArrival(core: CoreState, replacement: Replacement, entities: number[], time: number): void {
  sortBySerial(core, entities)
  const kept = (table: Declared): number[] => entities.filter((eid) => storeOf(table).hasRows(eid))
  const list = (table: Declared): number[] => kept(table).flatMap((eid) => storeOf(table).rowsOf(eid))
  const saved: SavedWorld = {
    isExport: true,
    time,
    rows<F extends Fields>(table: Declared<F>): SavedRows<F> {
      const [store, rows] = [storeOf(table), list(table)]
      const owners = rows.map((row) => store.ownerOf(row))
      const get = (row: number, field: string): never => store.read(rows[row])[field] as never
      return { count: rows.length, owners, rowOf: (entity) => owners.indexOf(entity), get }
    },
    describe: (entity) => `entity ${entity}`,
    reportUnknown() {},
  }
  const loaded: Loaded = {
    saved,
    kept,
    list,
    clockShift: core.clock.time - time,
    isSetUp: (eid) => core.setUp.entities.has(eid),
    setUpChanges: () => [],
    reportAdapted() {},
  }
  const hooks = core.saves.hooks.list
  for (const { adapt } of hooks) replacement.silently(() => core.queue.guard(() => adapt?.(loaded)))
  for (const { afterLoad } of hooks) core.queue.guard(() => afterLoad?.(loaded))
}
