import type { Engine } from '@bitplay/core/engine'
import { exists, guard, type Loaded, type SaveHooks } from '@bitplay/core/plugin'
import type { Plan } from './plan.ts'

/** Runs each plugin's `backfill` and then its `afterLoad`. What one throws stops nothing else. */
export function runLoadHooks(engine: Engine, plan: Plan, loaded: Loaded): void {
  for (const { backfill, afterLoad } of engine.saveHooks) {
    if (backfill) runBackfill(engine, plan, backfill)
    if (afterLoad) guard(engine.world, () => afterLoad(loaded))
  }
}

function runBackfill(engine: Engine, { tables, targets }: Plan, backfill: NonNullable<SaveHooks['backfill']>): void {
  const { world } = engine
  const store = engine.tableOf(backfill.component)
  // A save that knows the component says who has it, even if that is nobody.
  if (tables.get(store)?.saved) return
  for (const eid of targets) if (exists(world, eid) && !store.hasRows(eid)) guard(world, () => backfill.add(eid))
}
