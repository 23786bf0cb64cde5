import { attach, coreOf, getTime, read, transact, write } from '@bitplay/core'
import { checkEntity, checkOptions, checkValue, type Check } from '@bitplay/core/plugin'
import { addInteractable } from '@bitplay/interaction'
import { fromDoorSave } from '@bitplay/rules'
import type { World } from 'bitecs'
import { createShape } from '../geometry/shape.ts'
import { attachLock } from '../locks/setup.ts'
import { DOOR_CHECKS, MOTION_CHECKS, SIZE_CHECKS, TEXT_CHECKS, type DoorOptions } from '../options.ts'
import { locksState } from '../state.ts'
import { isDoor, leavesOf, readState, stateForLeaf } from './reading.ts'
import { storeLeaf } from './writing.ts'

/** Makes an entity a door with a lock, which players can interact with. Returns `eid`. */
export function addDoor(world: World, eid: number, options: DoorOptions): number {
  const locks = locksState(world)
  checkEntity(world, 'addDoor', eid)
  checkDoorOptions(options)
  const shape = createShape(coreOf(world).settings, options)
  const { motion, autoCloseDelay = Infinity, whenBlocked, openOnUnlock, openRadius } = options
  const { startOpen = false, startLock = 'unlocked' } = options
  const start = { open: startOpen, lock: startLock, reversed: false }
  const state = fromDoorSave(start, autoCloseDelay, getTime(world))
  const timing = { duration: motion?.duration, easing: motion?.easing, autoCloseDelay }
  const { position, range, priority, holdDuration, cooldown, enabled, conditions, costs, rewards } = options
  const shared = { position, range, priority, holdDuration, cooldown, enabled, conditions, costs, rewards }
  return transact(world, () => {
    // Setting a leaf up again unlinks it on both sides, or a load would restore the link.
    if (isDoor(locks, eid)) for (const leaf of leavesOf(locks, eid)) write(world, leaf, locks.Door, { partner: 0 })
    addInteractable(world, eid, { text: '', ...shared })
    attachLock(locks, eid, state.lock, options)
    return attach(world, eid, locks.Door, { ...state, ...timing, whenBlocked, openOnUnlock, openRadius, shape })
  })
}

function checkDoorOptions(options: DoorOptions): void {
  checkOptions('addDoor', options, DOOR_CHECKS)
  if (options.motion) checkOptions('addDoor: motion', options.motion, MOTION_CHECKS)
  checkOptions('addDoor: size', options.size, SIZE_CHECKS)
  checkOptions('addDoor: texts', options.texts, TEXT_CHECKS)
  if (options.openRadius && options.costs?.length) {
    throw new Error(`addDoor: openRadius must be 0 for a door with costs, got ${options.openRadius}`)
  }
}

/**
 * Makes two doors the leaves of a double door, which move and lock as one and swing to the same side. The second takes
 * the first's state, key, code, duration, easing, `autoCloseDelay`, `whenBlocked` and `openOnUnlock`.
 * Give the leaves opposite `facing`s to have the hinges at the outer edges.
 */
export function linkDoors(world: World, first: number, second: number): void {
  const locks = locksState(world)
  const { Door, Lock } = locks
  const single: Check = {
    expected: 'a door that is not linked',
    test: (eid) => typeof eid === 'number' && isDoor(locks, eid) && leavesOf(locks, eid).length === 1,
  }
  checkValue('linkDoors', 'first', first, single)
  checkValue('linkDoors', 'second', second, single)
  if (first === second) throw new Error(`linkDoors: second must be another door than first, got ${second}`)
  const { duration, easing, autoCloseDelay, whenBlocked, openOnUnlock } = read(world, first, Door)
  const { keyConditions, keyCosts, hasCode, code } = read(world, first, Lock)
  transact(world, () => {
    write(world, first, Door, { partner: second })
    write(world, second, Door, { partner: first, duration, easing, autoCloseDelay, whenBlocked, openOnUnlock })
    write(world, second, Lock, { keyConditions, keyCosts, hasCode, code })
    storeLeaf(locks, second, stateForLeaf(locks, first, second, readState(locks, first)))
  })
}
