import { attach, emit, getPlayer, OK, refuse, write, type Refusal, type Result } from '@bitplay/core'
import {
  checkEntity,
  checkOptions,
  exists,
  is,
  isAuthority,
  noEntity,
  NOT_AUTHORITY,
  refuseValue,
} from '@bitplay/core/plugin'
import { hasItem, type InventoryAccess } from '@bitplay/inventory'
import { checkLockAction, lockStateAfter, type LockState } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOperateDoor, operateDoor } from '../doors/actions.ts'
import { isDoor, readLock } from '../doors/reading.ts'
import { LOCK_ACTIONS, LockChanged } from '../events.ts'
import { LOCK_CHECKS, TEXT_CHECKS, type DoorTexts, type LockOptions } from '../options.ts'
import { locksState, type LocksState } from '../state.ts'
import { planAttempt, previewAttempt, runAttempt, type Attempt, type OperateDoorOptions } from './keys.ts'

/** What can be done to a lock. */
export type LockAction = 'lock' | 'unlock' | 'pick'

const ACTION = is.oneOf(...LOCK_ACTIONS)

/**
 * Puts a lock on something that is no door, such as a chest. While it is locked, interacting can only unlock it, and
 * its inventory is closed to requests. Returns `eid`.
 */
export function addLock(world: World, eid: number, options: LockOptions = {}): number {
  const locks = locksState(world)
  checkEntity(world, 'addLock', eid)
  checkOptions('addLock', options, LOCK_CHECKS)
  checkOptions('addLock: texts', options.texts, TEXT_CHECKS)
  if (isDoor(locks, eid)) throw new Error(`addLock: entity ${eid} is a door, and has its lock from addDoor`)
  return attachLock(locks, eid, options.startLock ?? 'locked', options)
}

export function attachLock(
  { world, installed }: LocksState,
  eid: number,
  state: LockState,
  options: LockOptions,
): number {
  const { keyConditions = [hasItem('key')], keyCosts, texts } = options
  return attach(world, eid, installed.Lock, { state, keyConditions, keyCosts, texts: texts && withoutGaps(texts) })
}

function withoutGaps(texts: Partial<DoorTexts>): Partial<DoorTexts> {
  return Object.fromEntries(Object.entries(texts).filter(([, text]) => text !== undefined))
}

function hasLock({ lockTable }: LocksState, eid: number): boolean {
  return typeof eid === 'number' && lockTable.has(eid)
}

function noLock({ world }: LocksState, eid: number): Refusal<'core.no-entity' | 'locks.no-lock'> {
  return exists(world, eid) ? refuse('locks.no-lock', `Entity ${eid} has no lock: call addLock first.`) : noEntity(eid)
}

/** The state of the lock on a door or on anything else, or `undefined` for an entity without one. */
export function getLockState(world: World, eid: number): LockState | undefined {
  const locks = locksState(world)
  return hasLock(locks, eid) ? readLock(locks, eid) : undefined
}

function plan(locks: LocksState, eid: number, action: LockAction, options: OperateDoorOptions): Result<Attempt> {
  if (!hasLock(locks, eid)) return noLock(locks, eid)
  return (
    refuseValue('action', action, ACTION) ??
    planAttempt(locks, eid, action, options, checkLockAction(readLock(locks, eid), action))
  )
}

/** What `operateLock` would answer on the authority. It changes nothing. */
export const checkOperateLock: typeof operateLock = (world, eid, action, options = {}) => {
  const locks = locksState(world)
  if (isDoor(locks, eid) && ACTION.test(action)) return checkOperateDoor(world, eid, action, options)
  return previewAttempt(locks, plan(locks, eid, action, options))
}

/** Locks, unlocks or picks any lock, from any distance. For a door it is the same as `operateDoor`. */
export function operateLock(world: World, eid: number, action: LockAction, options: OperateDoorOptions = {}): Result {
  const locks = locksState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (isDoor(locks, eid) && ACTION.test(action)) return operateDoor(world, eid, action, options)
  return runAttempt(locks, plan(locks, eid, action, options), (by) => {
    // Users' handlers have just run.
    if (!hasLock(locks, eid)) return noLock(locks, eid)
    const lock = lockStateAfter(action)
    write(world, eid, locks.installed.Lock, { state: lock })
    emit(world, LockChanged, { target: eid, action, lock, by, player: getPlayer(world, by) })
    return OK
  })
}

/** A lock only ever says no: who may use an unlocked inventory is for others to say. */
export function createLockAccess(locks: LocksState): InventoryAccess {
  const isLocked = (holder: number): boolean => readLock(locks, holder) === 'locked'
  return {
    maySee: (_player, holder) => (isLocked(holder) ? false : undefined),
    mayChange: (_player, holder) => (isLocked(holder) ? refuse('locks.locked', 'It is locked.') : undefined),
  }
}
