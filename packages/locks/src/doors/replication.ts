import { joinSaves } from '@bitplay/core/plugin'
import { isDoor, readLock, readState } from './reading.ts'
import { reportState } from './reports.ts'
import type { LocksState } from '../state.ts'

/** Without `autoCloseAt`, which the authority puts off silently while someone is in the way. */
const SENT_FIELDS = ['open', 'lock', 'reversed', 'moveStart', 'moveFrom', 'held'] as const
const LOADED_FIELDS = [...SENT_FIELDS, 'autoCloseAt'] as const

/** Raises `DoorStateChanged` for state that was set from outside: once for a door, though it lies in two tables. */
export function reportReplacements(locks: LocksState): void {
  const { core, doorStore, lockStore } = locks
  const fields = core.settings.authority ? LOADED_FIELDS : SENT_FIELDS
  const reported = new Set<number>()
  const report = (door: number): void => {
    if (!isDoor(locks, door) || reported.has(door)) return
    if (reported.size === 0) core.queue.beforeEvents(() => reported.clear())
    reported.add(door)
    reportState(locks, door, readState(locks, door))
  }
  // One batch may hold several loads.
  joinSaves(core.world, { afterLoad: () => reported.clear() })
  doorStore.onReplaced.add((door, before) => {
    const state = readState(locks, door)
    if (fields.some((field) => before.at(0)?.[field] !== state[field])) report(door)
  })
  lockStore.onReplaced.add((door, before) => {
    if (before.at(0)?.state !== readLock(locks, door)) report(door)
  })
}
