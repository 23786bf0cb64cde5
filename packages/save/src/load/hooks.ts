import type { Engine, Replacement, StoredTable } from '@bitplay/core/engine'
import { exists, guard, handleOf, sortBySerial, type Declared, type Loaded, type SaveHooks } from '@bitplay/core/plugin'
import type { Plan } from './plan.ts'
import { listChanges } from './set-up.ts'

/** Runs every plugin's `backfill`, then every `adapt`, then every `afterLoad`. What one throws stops nothing else. */
export function runLoadHooks(engine: Engine, replacement: Replacement, plan: Plan, loaded: Loaded): void {
  const { world, saveHooks } = engine
  for (const { backfill } of saveHooks) if (backfill) runBackfill(engine, plan, backfill)
  for (const { adapt } of saveHooks) if (adapt) replacement.silently(() => guard(world, () => adapt(loaded)))
  for (const { afterLoad } of saveHooks) if (afterLoad) guard(world, () => afterLoad(loaded))
}

/** What the hooks are told. Of a table's `candidates`, those that have rows in it are `kept`. */
export function describeLoad(
  engine: Engine,
  plan: Plan,
  candidates: (store: StoredTable) => readonly number[],
  clockShift: number,
): Loaded {
  const kept = (table: Declared): number[] => {
    const store = engine.tableOf(table)
    return sortBySerial(
      engine.world,
      candidates(store).filter((eid) => store.hasRows(eid)),
    )
  }
  return {
    saved: plan.saved,
    kept,
    list(table) {
      const store = engine.tableOf(table)
      return plan.saved.isExport ? kept(table).flatMap((eid) => store.rowsOf(eid)) : listRows(engine, store)
    },
    clockShift,
    isSetUp: (eid) => engine.setUpEntities.has(eid),
    setUpChanges: (key) => listChanges(plan.updates, key),
    reportAdapted: (kind, name, message) => plan.report.addAdapted(kind, name, message),
  }
}

/** Whose rows in a table a load has left alone. `staying` are the entities that stay although the save does not know them. */
export function listStrangers(engine: Engine, plan: Plan, staying: readonly number[], store: StoredTable): number[] {
  return plan.tables.get(store)?.saved ? [...staying, ...(plan.gifts.get(store) ?? [])] : listOwners(engine, store)
}

function listOwners(engine: Engine, store: StoredTable): number[] {
  return [...new Set(listRows(engine, store).map((row) => store.ownerOf(row)))]
}

function listRows({ world }: Engine, store: StoredTable): number[] {
  return handleOf(world, store.table as Parameters<typeof handleOf>[1]).list()
}

function runBackfill(engine: Engine, plan: Plan, backfill: NonNullable<SaveHooks['backfill']>): void {
  const { world } = engine
  const store = engine.tableOf(backfill.component)
  // A save that knows the component says who has it, even if that is nobody.
  if (plan.tables.get(store)?.saved) return
  const message = `The save is older than ${store.name}, which was added as if it had been installed late.`
  for (const eid of plan.targets) {
    if (!exists(world, eid) || store.hasRows(eid)) continue
    guard(world, () => backfill.add(eid))
    if (store.hasRows(eid)) plan.report.addAdapted('backfill', store.name, message)
  }
}
