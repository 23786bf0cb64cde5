import { emit, getTime, read, write } from '@bitplay/core'
import { checkValue, is, isAuthority, RETRY_SECONDS } from '@bitplay/core/plugin'
import { applyDoorAction, isAutoCloseDue, roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { DoorHeldUp } from '../events.ts'
import { locksState, type LocksState } from '../state.ts'
import { isDoor, leavesOf, nextBlockerCheck, readDeadline, readState, readTiming } from './reading.ts'
import { hasVisitor } from './visitors.ts'
import { commitAction, reportMotion, writeState } from './writing.ts'

/**
 * Adds a hook that says whether someone is in a door's way; `isDoorwayOccupied` is a ready answer. The authority asks
 * when a door would begin to close, and every 0.1 s until it is closed. The hook must change nothing.
 * Returns the function that removes it.
 */
export function addDoorBlocker(world: World, isInTheWay: (door: number) => boolean): () => void {
  const locks = locksState(world)
  checkValue('addDoorBlocker', 'the callback', isInTheWay, is.function)
  const remove = locks.blockers.add(isInTheWay)
  // Doors that began to close while there was no hook had nobody to ask.
  for (const door of isAuthority(world) ? locks.moving.toArray() : []) {
    if (readDeadline(locks, door, 'lookAt') !== Infinity) continue
    write(world, door, locks.Door, { lookAt: nextBlockerCheck(locks, door, readState(locks, door)) })
  }
  return remove
}

/** Whether someone is in the way of either leaf. */
export function isBlocked(locks: LocksState, door: number): boolean {
  return locks.blockers.list.some((isInTheWay) => leavesOf(locks, door).some((leaf) => isInTheWay(leaf)))
}

/** Runs at a door's `autoCloseAt`. With someone in the way it stays open: for a moment, or a whole new delay. */
export function autoClose(world: World, door: number): void {
  const locks = locksState(world)
  const { Door } = locks
  const time = getTime(world)
  // Core clears a deadline before it runs it, with the clock at its stamp.
  if (!isDoor(locks, door) || !isAutoCloseDue({ ...readState(locks, door), autoCloseAt: time }, time)) return
  const timing = readTiming(locks, door)
  if (leavesOf(locks, door).some((leaf) => Door.openRadius[leaf] > 0)) {
    // Armed before asking, so that a condition that throws does not leave the door open for ever.
    write(world, door, Door, { autoCloseAt: roundTime(time + RETRY_SECONDS) })
    if (hasVisitor(locks, leavesOf(locks, door))) return
  }
  if (locks.blockers.list.length > 0) {
    const wait = reopens(locks, door) && timing.autoCloseDelay < Infinity ? timing.autoCloseDelay : 0
    // Likewise for a hook that throws.
    write(world, door, Door, { autoCloseAt: roundTime(time + Math.max(wait, RETRY_SECONDS)) })
    if (isBlocked(locks, door)) return keepWaiting(locks, door)
  }
  if (!isDoor(locks, door)) return
  commitAction(locks, door, 'close', 0, applyDoorAction(readState(locks, door), 'close', timing, time))
}

function keepWaiting(locks: LocksState, door: number): void {
  const { Door } = locks
  if (!isDoor(locks, door) || Door.waiting[door] === 1) return
  write(locks.world, door, Door, { waiting: true })
  emit(locks.world, DoorHeldUp, { door })
}

/** Runs at a closing door's `lookAt`: it holds, reopens or goes on. */
export function checkBlockers(world: World, door: number): void {
  const locks = locksState(world)
  if (!isDoor(locks, door)) return
  const state = readState(locks, door)
  // Armed before asking, as in `autoClose`.
  write(world, door, locks.Door, { lookAt: nextBlockerCheck(locks, door, state) })
  const held = isBlocked(locks, door)
  if (!isDoor(locks, door)) return
  const timing = readTiming(locks, door)
  const time = getTime(world)
  if (held && reopens(locks, door)) {
    if (!state.held) for (const leaf of leavesOf(locks, door)) emit(world, DoorHeldUp, { door: leaf })
    commitAction(locks, door, 'open', 0, applyDoorAction(state, 'open', timing, time))
  } else if (held !== state.held) {
    const next = { ...applyDoorAction(state, 'close', timing, time), held }
    writeState(locks, door, next, (leaf, before, after) => reportMotion(locks, leaf, before, after))
  }
}

function reopens({ world, Door }: LocksState, door: number): boolean {
  return read(world, door, Door).whenBlocked === 'reopen'
}
