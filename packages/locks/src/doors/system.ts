import { batch, getTime } from '@bitplay/core'
import { isAuthority } from '@bitplay/core/plugin'
import { forEachTriggerNear } from '@bitplay/interaction'
import { doorMoveEnd } from '@bitplay/rules'
import type { World } from 'bitecs'
import { operateDoor } from '../actions.ts'
import { reachOf } from '../geometry/panel.ts'
import { readLock } from '../locks/queries.ts'
import { locksState, type LocksState } from '../state.ts'
import { alphaAt } from './moves.ts'
import { readState } from './reading.ts'
import { mayOpen } from './visitors.ts'
import { reportArrival } from './writing.ts'

/**
 * Writes `Door.alpha` for the doors that move, on the authority and on clients. On the authority it also opens the
 * doors with an `openRadius` for those who have come near. Any other door at rest costs nothing.
 */
export function doorSystem(world: World): void {
  const locks = locksState(world)
  const { moving, proximityDoors } = locks
  // First, so that a condition that throws stops no door in mid-swing.
  moving.advance(getTime(world))
  // Finds the doors that the host moved without telling. A ray cannot afford to look for them.
  locks.panels?.catchUp()
  if (proximityDoors.members.size > 0 && isAuthority(world)) openForVisitors(locks)
}

/** Runs at a door's `arrivesAt`. Listeners come before `doorSystem`, and must find the door at its end. */
export function arrive(locks: LocksState, door: number): void {
  locks.moving.advanceOne(door, getTime(locks.world))
  reportArrival(locks, door)
}

/** Derives a door's local fields and whether it moves, however its row came to change. */
export function reindexDoor(locks: LocksState, door: number): void {
  const { world, Door, doorTable, moving } = locks
  if (!doorTable.has(door)) return moving.delete(door)
  const time = getTime(world)
  Door.moveEnd[door] = doorMoveEnd(readState(locks, door), Door.duration[door])
  if (locks.panels) Door.reach[door] = reachOf(Door.shape[door])
  Door.alpha[door] = alphaAt(Door, door, time)
  if (time < Door.moveEnd[door]) moving.set(door)
  else moving.delete(door)
}

/** Opens each door that has an `openRadius` in the name of the nearest trigger that may open it. */
function openForVisitors(locks: LocksState): void {
  const { world, proximityDoors } = locks
  batch(world, () =>
    forEachTriggerNear(world, proximityDoors, locks.Door.openRadius, (door, by) => {
      if (!mayOpen(locks, door, by)) return
      if (readLock(locks, door) === 'locked') operateDoor(world, door, 'unlock', { by, useKey: false })
      operateDoor(world, door, 'open', { by })
    }),
  )
}
