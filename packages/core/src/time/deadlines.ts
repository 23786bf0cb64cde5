import { roundTime } from '@bitplay/rules'
import type { CoreState } from '../core-state.ts'
import { defineReaction, runReactions } from '../events/reactions.ts'
import type { Column } from '../storage/column.ts'
import { DeadlineHeap } from './heap.ts'

/** The least that a failed attempt waits, in seconds, so that a long step cannot spin on it. */
export const RETRY_SECONDS = 0.1

/** Runs after all deadlines of one stamp and before their listeners: the place to handle together what they queued. */
export const onDeadlinesRun = defineReaction('onDeadlinesRun')

/** A world's deadlines. */
export class Deadlines {
  readonly heap = new DeadlineHeap()
  /** The deadline whose `onDue` ran last, while the clock stands at its stamp. */
  column: Column | undefined = undefined
  row = 0
  /** Those that were armed for the present stamp while it was running. */
  readonly rearmed = new Set<string>()
}

/** Indexes a stamp that is being written, and returns what the column should hold. */
export function armDeadline(column: Column, row: number, given: number): number {
  const { deadlines, clock } = column.store.core
  // A stamp may be worked out from a column that `edit` has left NaN, which on top of the heap would stop all others.
  const stamp = given > -Infinity ? given : given === -Infinity ? clock.time : Infinity
  const isRetry = deadlines.column !== undefined && stamp <= clock.time && wouldSpin(deadlines, column, row)
  const armed = isRetry ? roundTime(clock.time + RETRY_SECONDS) : stamp
  deadlines.heap.set(column, row, armed)
  return armed
}

/** One deadline may set off another at once. Setting off itself, or going round in a circle, is a retry. */
function wouldSpin(deadlines: Deadlines, column: Column, row: number): boolean {
  if (column === deadlines.column && row === deadlines.row) return true
  // One that is waiting its turn anyway, or is being put back by a rollback, adds no run.
  if (column.heapPlaces[row] > 0 && (column.get(row) as number) <= column.store.core.clock.time) return false
  if (column.store.core.rollingBack) return false
  const key = `${column.path} ${row}`
  if (deadlines.rearmed.has(key)) return true
  deadlines.rearmed.add(key)
  column.store.core.journal?.push(() => deadlines.rearmed.delete(key))
  return false
}

/** Runs the deadlines up to `time` in order, with the clock at each stamp, and their listeners before it moves on. */
export function runDeadlines(core: CoreState, time: number): void {
  const { deadlines, clock, queue } = core
  while (deadlines.heap.earliest <= time) {
    if (deadlines.heap.earliest > clock.time) {
      clock.time = deadlines.heap.earliest
      forgetRearmed(deadlines)
    }
    queue.begin()
    while (deadlines.heap.earliest <= clock.time) runEarliest(core)
    runReactions(core.world, onDeadlinesRun)
    queue.end()
  }
  deadlines.column = undefined
  forgetRearmed(deadlines)
}

function forgetRearmed({ rearmed }: Deadlines): void {
  // Clearing allocates, even an empty set.
  if (rearmed.size > 0) rearmed.clear()
}

function runEarliest({ deadlines, queue, world }: CoreState): void {
  const column = deadlines.heap.columns[0]
  const row = deadlines.heap.rows[0]
  deadlines.column = column
  deadlines.row = row
  column.set(row, Infinity)
  if (!column.field.packed) column.store.reindex(row)
  try {
    column.field.onDue!(world, row)
  } catch (error) {
    queue.fail(error)
  }
}
