import { batch, getTime, OK, type CoreReason, type Result } from '@bitplay/core'
import {
  is,
  isAuthority,
  NOT_AUTHORITY,
  refuseOptions,
  refuseValue,
  withDefaults,
  type Checks,
} from '@bitplay/core/plugin'
import { autoCloseTime, doorMoveEnd, fromDoorSave, LOCK_STATES, type DoorState } from '@bitplay/rules'
import type { World } from 'bitecs'
import { locksState, type LocksState } from '../state.ts'
import { isDoor, noDoor, readState, readTiming } from './reading.ts'
import { writeState } from './writing.ts'

const STAMP = is.between(-1e12, 1e12)

const CHECKS: Checks<DoorState> = {
  open: is.boolean,
  lock: is.oneOf(...LOCK_STATES),
  reversed: is.boolean,
  moveStart: STAMP,
  moveFrom: is.between(0, 1),
  held: is.boolean,
  autoCloseAt: is.orInfinity(STAMP),
}

/**
 * Replaces a door's state, past its rules and its key. `open`, `lock` and `reversed` stay as they are if left out.
 * Without `moveFrom` the door is at rest at once; without a finite `autoCloseAt` an open one has its whole delay.
 * It raises `DoorStateChanged`, but not `DoorChanged`.
 */
export function setDoorState(
  world: World,
  door: number,
  state: Partial<DoorState>,
): Result<object, CoreReason | 'locks.no-door'> {
  const locks = locksState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!isDoor(locks, door)) return noDoor(locks, door)
  const refusal = refuseValue('state', state, is.object) ?? refuseOptions(state, CHECKS)
  if (refusal) return refusal
  batch(world, () => writeState(locks, door, complete(locks, door, state)))
  return OK
}

function complete(locks: LocksState, door: number, given: Partial<DoorState>): DoorState {
  const time = getTime(locks.world)
  const { duration, autoCloseDelay } = readTiming(locks, door)
  const atRest = fromDoorSave(withDefaults(readState(locks, door), given), autoCloseDelay, time)
  const state = withDefaults(atRest, given)
  // Only a door that has some way to close can be held, and only an open one closes by itself.
  if (!state.open) return { ...state, held: state.held && state.moveFrom > 0, autoCloseAt: Infinity }
  const opening = { ...state, held: false }
  if (Number.isFinite(given.autoCloseAt)) return opening
  return { ...opening, autoCloseAt: autoCloseTime(Math.max(time, doorMoveEnd(opening, duration)), autoCloseDelay) }
}
