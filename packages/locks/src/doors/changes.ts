import { getPosition, getTime, OK, type Result, type Vec3 } from '@bitplay/core'
import { applyDoorAction, isReversedFor, type DoorAction, type DoorState } from '@bitplay/rules'
import { vec3 } from 'gl-matrix'
import { swingOf } from '../geometry/shape.ts'
import type { LocksState } from '../state.ts'
import { isBlocked } from './closing.ts'
import { isDoor, noDoor, readPlacement, readState, readTiming } from './reading.ts'
import { commitAction } from './writing.ts'

/** Carries out an allowed action on a door. */
export function changeDoor(locks: LocksState, door: number, action: DoorAction, by: number): Result {
  const blocked = action === 'close' && isBlocked(locks, door)
  // The blockers or the key's handlers have just run, and may have removed it.
  if (!isDoor(locks, door)) return noDoor(locks, door)
  const next = stateAfter(locks, door, action, by)
  // A door that has no way to go is closed, and may be locked: it must not be held, and then reopen.
  commitAction(locks, door, action, by, blocked && next.moveFrom > 0 ? { ...next, held: true } : next)
  return OK
}

function stateAfter(locks: LocksState, door: number, action: DoorAction, by: number): DoorState {
  const { world } = locks
  const opener = action === 'open' && by !== 0 ? getPosition(world, by) : undefined
  const position: Vec3 = [0, 0, 0]
  const shape = opener && readPlacement(locks, door, position)
  const reversed = shape && isReversedFor(swingOf(shape), vec3.subtract(opener, opener, position))
  return applyDoorAction(readState(locks, door), action, readTiming(locks, door), getTime(world), reversed)
}
