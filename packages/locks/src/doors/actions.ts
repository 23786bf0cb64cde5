import { getPosition, getTime, OK, type Result, type Vec3 } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import {
  applyDoorAction,
  checkDoorAction,
  DOOR_ACTIONS,
  isReversedFor,
  type DoorAction,
  type DoorState,
} from '@bitplay/rules'
import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import { swingOf } from '../geometry/shape.ts'
import { planAttempt, previewAttempt, runAttempt, type Attempt, type OperateDoorOptions } from '../locks/keys.ts'
import { locksState, type LocksState } from '../state.ts'
import { isBlocked } from './closing.ts'
import { isDoor, noDoor, readPlacement, readState, readTiming } from './reading.ts'
import { commitAction } from './writing.ts'

const ACTION = is.oneOf(...DOOR_ACTIONS)

function plan(locks: LocksState, door: number, action: DoorAction, options: OperateDoorOptions): Result<Attempt> {
  if (!isDoor(locks, door)) return noDoor(locks, door)
  const refusal = refuseValue('action', action, ACTION)
  if (refusal) return refusal
  const { world, installed } = locks
  const allowed = checkDoorAction(readState(locks, door), action, installed.Door.duration[door], getTime(world))
  return planAttempt(locks, door, action, options, allowed)
}

/** What `operateDoor` would answer on the authority. It changes nothing. */
export const checkOperateDoor: typeof operateDoor = (world, door, action, options = {}) => {
  const locks = locksState(world)
  return previewAttempt(locks, plan(locks, door, action, options))
}

/**
 * Opens, closes, locks, unlocks or picks a door, from any distance. The door's own rules come first, and refuse with
 * a reason below `locks`; then the key, which refuses with that of its first condition or cost to fail.
 * The door's `conditions`, `costs`, `rewards`, `cooldown` and `enabled` count only for `interact`, not here.
 */
export function operateDoor(world: World, door: number, action: DoorAction, options: OperateDoorOptions = {}): Result {
  const locks = locksState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  return runAttempt(locks, plan(locks, door, action, options), (by) => {
    const blocked = action === 'close' && isBlocked(locks, door)
    // Users' hooks and handlers have just run.
    if (!isDoor(locks, door)) return noDoor(locks, door)
    const next = stateAfter(locks, door, action, by)
    // A door that has no way to go is closed, and may be locked: it must not be held, and then reopen.
    commitAction(locks, door, action, by, blocked && next.moveFrom > 0 ? { ...next, held: true } : next)
    return OK
  })
}

function stateAfter(locks: LocksState, door: number, action: DoorAction, by: number): DoorState {
  const { world } = locks
  const opener = action === 'open' && by !== 0 ? getPosition(world, by) : undefined
  const position: Vec3 = [0, 0, 0]
  const shape = opener && readPlacement(locks, door, position)
  const reversed = shape && isReversedFor(swingOf(shape), vec3.subtract(opener, opener, position))
  return applyDoorAction(readState(locks, door), action, readTiming(locks, door), getTime(world), reversed)
}
