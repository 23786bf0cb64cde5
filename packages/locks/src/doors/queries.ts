import { getTime } from '@bitplay/core'
import { isDoorMovingAt, type DoorState } from '@bitplay/rules'
import type { World } from 'bitecs'
import { locksState } from '../state.ts'
import { alphaAt } from './moves.ts'
import { isDoor, readState } from './reading.ts'

/** A copy of a door's state, or `undefined` for an entity that is no door. */
export function getDoorState(world: World, door: number): DoorState | undefined {
  const locks = locksState(world)
  return isDoor(locks, door) ? readState(locks, door) : undefined
}

/** Whether a door is open or opening. False for an entity that is no door. */
export function isDoorOpen(world: World, door: number): boolean {
  const locks = locksState(world)
  return isDoor(locks, door) && locks.Door.open[door] === 1
}

/** How far open a door is now, after easing: 0 when closed or no door, 1 when fully open. */
export function getOpenAlpha(world: World, door: number): number {
  const locks = locksState(world)
  return isDoor(locks, door) ? alphaAt(locks.Door, door, getTime(world)) : 0
}

/** Whether a door is under way. One that is held up is not. */
export function isDoorMoving(world: World, door: number): boolean {
  const locks = locksState(world)
  return isDoor(locks, door) && isDoorMovingAt(readState(locks, door), locks.Door.duration[door], getTime(world))
}

/** When a door's latest move ends or ended, on the world's clock. `undefined` for an entity that is no door. */
export function getDoorMoveEnd(world: World, door: number): number | undefined {
  const locks = locksState(world)
  return isDoor(locks, door) ? locks.Door.moveEnd[door] : undefined
}
