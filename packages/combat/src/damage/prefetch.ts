// In a large world, most of a hit's cost is the wait for its target's memory. These functions read that memory ahead,
// in so few steps that the processor waits for many cache misses at once. They change no result.

import { getSerial } from '@bitplay/core'
import type { CombatState } from '../state.ts'

/** How many hits are prefetched together: few enough that their targets stay in the fastest cache. */
export const BATCH = 64

/** The health of fewer entities than this stays in the cache anyway. */
const FEW = 4096

/** Takes the sum of what was read, because the compiler drops reads that go nowhere. */
const sink = new Float64Array(1)

const batchTargets = new Int32Array(BATCH)

/** For the selected hits, and the queued ones from `start` until `end`. */
export function prefetchHits({ queued, selected, Health, history }: CombatState, start: number, end: number): void {
  const { current, shield } = Health
  if (current.length < FEW) return
  let count = 0
  for (; count < selected.size; count++) batchTargets[count] = selected.hits[count].target
  for (let index = start; index < end; index++) batchTargets[count++] = queued.hits[index].target
  let sum = 0
  for (let i = 0; i < count; i++) {
    const target = batchTargets[i]
    sum += current[target] + shield[target] + history.prefetch(target)
  }
  sink[0] = sum
}

/** For the first of a blast's targets, with what it takes to order them and to measure their distances. */
export function prefetchBlast({ world, core, Health, history }: CombatState, targets: readonly number[]): void {
  const { x, y, z } = core.Transform
  const { current, shield } = Health
  let sum = 0
  for (let i = 0; i < targets.length && i < BATCH; i++) {
    const target = targets[i]
    sum += current[target] + shield[target] + history.prefetch(target) + getSerial(world, target)
    if (target < x.length) sum += x[target] + y[target] + z[target]
  }
  sink[0] = sum
}
