// In a large world, most of a hit's cost is the wait for its target's memory. These functions read that memory ahead,
// in so few steps that the processor waits for many cache misses at once. They change no result.

import { STRIDE, TARGET } from './queue.ts'
import { readEnds } from '../credit/history.ts'
import type { CombatState } from '../state.ts'

/** How many hits are prefetched together: few enough that their targets stay in the fastest cache. */
export const BATCH = 64

/** The hits that are about to land. */
export class Batch {
  size = 0
  /** Their places in the queue. */
  readonly indexes = new Int32Array(BATCH)
  readonly targets = new Int32Array(BATCH)
  /** Takes the sum of what was read, because the compiler drops reads that go nowhere. */
  readonly sink = new Float64Array(1)
}

/** For the hits in `combat.batch`, and the queued ones from `start` until `end`. */
export function prefetchBatch(combat: CombatState, start: number, end: number): void {
  const { ids } = combat.queued
  const { targets } = combat.batch
  let count = combat.batch.size
  for (let index = start; index < end; index++) targets[count++] = ids[index * STRIDE + TARGET]
  prefetchTargets(combat, targets, count)
}

/** For the first of a blast's targets, with what it takes to order them and to measure their distances. */
export function prefetchBlast(combat: CombatState, targets: readonly number[]): void {
  const { core, batch } = combat
  const { x, y, z } = core.space.Transform
  const count = Math.min(targets.length, BATCH)
  let sum = 0
  for (let i = 0; i < count; i++) {
    const target = (batch.targets[i] = targets[i])
    sum += core.serials[target] + (target < x.length ? x[target] + y[target] + z[target] : 0)
  }
  batch.sink[0] = sum
  prefetchTargets(combat, batch.targets, count)
}

function prefetchTargets({ Health, history, batch }: CombatState, targets: Int32Array, count: number): void {
  const { current, shield } = Health
  const { times } = history
  let sum = 0
  for (let i = 0; i < count; i++) {
    const target = targets[i]
    sum += current[target] + shield[target] + readEnds(times, target)
  }
  batch.sink[0] = sum
}
