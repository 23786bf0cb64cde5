import { refuse, type Refusal } from '@bitplay/core'
import { exists, noEntity } from '@bitplay/core/plugin'
import type { InventoryAccess } from '@bitplay/inventory'
import { LOCK_STATES, type LockState } from '@bitplay/rules'
import type { World } from 'bitecs'
import { locksState, type LocksState } from '../state.ts'

export function hasLock({ lockTable }: LocksState, eid: number): boolean {
  return typeof eid === 'number' && lockTable.has(eid)
}

export function noLock({ world }: LocksState, eid: number): Refusal<'core.no-entity' | 'locks.no-lock'> {
  return exists(world, eid) ? refuse('locks.no-lock', `Entity ${eid} has no lock: call addLock first.`) : noEntity(eid)
}

/** The state of the lock on a door or on anything else, or `undefined` for an entity without one. */
export function getLockState(world: World, eid: number): LockState | undefined {
  const locks = locksState(world)
  return hasLock(locks, eid) ? readLock(locks, eid) : undefined
}

/** The state of an entity's lock. What has none is unlocked. */
export function readLock({ Lock, lockTable }: LocksState, eid: number): LockState {
  return lockTable.has(eid) ? LOCK_STATES[Lock.state[eid]] : 'unlocked'
}

/** A lock only ever says no: who may use an unlocked inventory is for others to say. */
export function createLockAccess(locks: LocksState): InventoryAccess {
  const isLocked = (holder: number): boolean => readLock(locks, holder) === 'locked'
  return {
    maySee: (_player, holder) => (isLocked(holder) ? false : undefined),
    mayChange: (_player, holder) => (isLocked(holder) ? refuse('locks.locked', 'It is locked.') : undefined),
  }
}
