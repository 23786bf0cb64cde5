import type { World } from 'bitecs'
import type { CoreState } from '../core-state.ts'
import { onRollbackFor } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import { exists } from './existence.ts'

/**
 * Removes an entity once the waiting events have been delivered, so that their listeners can still read it.
 * Outside any action that is at once. A rollback calls it off.
 */
export function destroy(world: World, eid: number): void {
  const core = coreState(world)
  const { queue } = core
  if (!exists(core, eid) || queue.doomed.has(eid)) return
  queue.begin()
  queue.doom(eid)
  onRollbackFor(core, eid, () => queue.doomed.delete(eid))
  queue.end()
}

export function isDoomed(core: CoreState, eid: number): boolean {
  return core.queue.doomed.size > 0 && core.queue.doomed.has(eid)
}

/** An entity that a prediction took away gets its state back just before the server's update removes it. Nobody is told of that. */
export function isLeavingPrediction(core: CoreState, eid: number): boolean {
  return core.prediction.hasLayers && isDoomed(core, eid)
}
