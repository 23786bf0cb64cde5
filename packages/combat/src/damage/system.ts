import type { World } from 'bitecs'
import { detonateAll } from '../blasts/detonation.ts'
import { dealHit } from './pipeline.ts'
import { landPicked, pickHits } from '../plain-hits.ts'
import { BATCH, prefetchBatch } from './prefetch.ts'
import { combatState, type CombatState } from '../state.ts'

/** Deals the queued hits, then the queued blasts, each oldest first. Those that are queued meanwhile wait for its next run. */
export function damageSystem(world: World): void {
  const combat = combatState(world)
  const { core, queued } = combat
  if (queued.draining || (queued.size === 0 && combat.blasts.length === 0)) return
  const blasts = combat.blasts.length > 0 ? takeBlasts(combat) : undefined
  core.queue.begin()
  queued.draining = true
  if (queued.size > 0) drain(combat, queued.size)
  if (blasts) core.queue.guard(detonateAll.bind(undefined, combat, blasts))
  queued.draining = false
  core.queue.end()
}

function takeBlasts(combat: CombatState): CombatState['blasts'] {
  const blasts = combat.blasts.splice(0)
  combat.core.journal?.push(() => void (combat.blasts = blasts))
  return blasts
}

function drain(combat: CombatState, count: number): void {
  for (let start = 0; start < count; start += BATCH) dealBatch(combat, start, Math.min(count, start + BATCH))
  if (combat.core.journal) restoreOnRollback(combat)
  combat.queued.shift(count)
}

function dealBatch(combat: CombatState, start: number, end: number): void {
  const { queued, hit, living } = combat
  for (let index = start; index < end; index++) {
    // Picked anew after each hit through the pipeline, where a death or users' code may have changed anything.
    const stop = pickHits(combat, index, end)
    if (index === start) prefetchBatch(combat, stop, end)
    index = landPicked(combat) ?? stop
    if (index === end) return
    queued.read(index, hit)
    if (living.has(hit.target)) dealHit(combat, hit)
  }
}

function restoreOnRollback({ core, queued }: CombatState): void {
  const restore = queued.snapshot()
  const epochs = core.epochs.slice()
  core.journal?.push(() => restore((eid) => core.epochs[eid] === epochs[eid]))
}
