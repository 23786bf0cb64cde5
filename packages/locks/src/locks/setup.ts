import { attach } from '@bitplay/core'
import { checkEntity, checkOptions } from '@bitplay/core/plugin'
import { hasItem } from '@bitplay/inventory'
import type { LockState } from '@bitplay/rules'
import type { World } from 'bitecs'
import { isDoor } from '../doors/reading.ts'
import { LOCK_CHECKS, TEXT_CHECKS, type LockOptions } from '../options.ts'
import { locksState, type LocksState } from '../state.ts'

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

export function attachLock(locks: LocksState, eid: number, state: LockState, options: LockOptions): number {
  const { code = '', keyConditions = code ? [] : [hasItem('key')], keyCosts, texts } = options
  return attach(locks.world, eid, locks.Lock, { state, keyConditions, keyCosts, texts, code, hasCode: code !== '' })
}
