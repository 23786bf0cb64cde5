import { emit, getPlayer, OK, write, type Reason, type Result } from '@bitplay/core'
import { lockStateAfter } from '@bitplay/rules'
import { LockChanged, LockTried } from '../events.ts'
import type { LocksState } from '../state.ts'
import { hasLock, noLock, readLock } from './queries.ts'

/** What can be done to a lock. */
export type LockAction = 'lock' | 'unlock' | 'pick'

/** Carries out an allowed action on a lock that is not a door's. */
export function changeLock(locks: LocksState, target: number, action: LockAction, by: number): Result {
  const { world, Lock } = locks
  // The key's handlers have just run, and may have removed it.
  if (!hasLock(locks, target)) return noLock(locks, target)
  const lock = lockStateAfter(action)
  write(world, target, Lock, { state: lock })
  emit(world, LockChanged, { target, action, lock, by, player: getPlayer(world, by) })
  return OK
}

/** Reports that someone was refused, if the thing is locked. Call it outside the refused action's transaction. */
export function reportTry(locks: LocksState, by: number, target: number, reason: Reason): void {
  if (by === 0 || readLock(locks, target) !== 'locked') return
  emit(locks.world, LockTried, { target, reason, by, player: getPlayer(locks.world, by) })
}
