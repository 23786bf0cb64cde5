import { coreOf, refreshAudiences } from '@bitplay/core'
import { beforeListeners, follow, joinSaves, onReplaced } from '@bitplay/core/plugin'
import { readLock } from '../locks/queries.ts'
import type { LocksState } from '../state.ts'
import { isDoor, readState } from './reading.ts'
import { reportState } from './writing.ts'

/** Without `autoCloseAt`, which the authority puts off silently while someone is in the way. */
const SENT_FIELDS = ['open', 'lock', 'reversed', 'moveStart', 'moveFrom', 'held'] as const
const LOADED_FIELDS = [...SENT_FIELDS, 'autoCloseAt'] as const

/** Locks' part in replication. */
export function joinReplication(locks: LocksState): void {
  const { world, lockTable, Door, Lock } = locks
  // A lock decides who is sent a chest's contents.
  if (coreOf(world).settings.authority) return void follow(world, Lock, (eid) => refreshAudiences(world, eid))
  // The send rate holds back each table on its own, so a lock that came by itself could show on a door still open.
  follow(world, [Door, Lock], (eid) => {
    if (isDoor(locks, eid)) lockTable.column('state').set(eid, Door.lock[eid])
  })
}

/** Raises `DoorStateChanged` for state that was set from outside: once for a door, though it lies in two tables. */
export function reportReplacements(locks: LocksState): void {
  const { world, Door, Lock } = locks
  const fields = coreOf(world).settings.authority ? LOADED_FIELDS : SENT_FIELDS
  const reported = new Set<number>()
  const report = (door: number): void => {
    if (!isDoor(locks, door) || reported.has(door)) return
    if (reported.size === 0) beforeListeners(world, () => reported.clear())
    reported.add(door)
    reportState(locks, door, readState(locks, door))
  }
  // One batch may hold several loads.
  joinSaves(world, { afterLoad: () => reported.clear() })
  onReplaced(world, Door, (door, before) => {
    const state = readState(locks, door)
    if (fields.some((field) => before.at(0)?.[field] !== state[field])) report(door)
  })
  onReplaced(world, Lock, (door, before) => {
    if (before.at(0)?.state !== readLock(locks, door)) report(door)
  })
}
