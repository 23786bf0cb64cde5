import { onRollback } from '@bitplay/core'
import { beginBatch, endBatch, guard, inTransaction } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { detonateAll } from '../blasts/detonation.ts'
import { combatState, type CombatState } from '../state.ts'
import { borrowHit, type Hit } from './hit.ts'
import { dealHit } from './pipeline.ts'
import { BATCH, prefetchHits } from './prefetch.ts'

/** Deals the queued hits, then the queued blasts, each oldest first. Those that are queued meanwhile wait for its next run. */
export function damageSystem(world: World): void {
  const combat = combatState(world)
  const { queued } = combat
  if (queued.draining || (queued.size === 0 && combat.blasts.length === 0)) return
  const detonate = combat.blasts.length > 0 ? takeBlasts(combat) : undefined
  beginBatch(world)
  queued.draining = true
  if (queued.size > 0) drain(combat, queued.size)
  if (detonate) guard(world, detonate)
  queued.draining = false
  endBatch(world)
}

/** Empties the queue of blasts, and returns the function that sets them off. */
function takeBlasts(combat: CombatState): () => void {
  const blasts = combat.blasts.splice(0)
  onRollback(combat.world, () => void (combat.blasts = blasts))
  return () => detonateAll(combat, blasts)
}

function drain(combat: CombatState, count: number): void {
  const { world, queued } = combat
  const hit = borrowHit(combat)
  for (let start = 0; start < count; start += BATCH) dealBatch(combat, hit, start, Math.min(count, start + BATCH))
  combat.spareHit = hit
  if (inTransaction(world)) onRollback(world, queued.snapshot())
  queued.shift(count)
}

function dealBatch(combat: CombatState, hit: Hit, start: number, end: number): void {
  const { queued, living } = combat
  prefetchHits(combat, start, end)
  for (let index = start; index < end; index++) {
    queued.read(index, hit)
    if (living.has(hit.target)) dealHit(combat, hit)
  }
}
