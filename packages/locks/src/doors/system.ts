import { doorMoveEnd } from '@bitplay/rules'
import type { World } from 'bitecs'
import { alphaAt } from '../alpha.ts'
import { openForVisitors } from './proximity.ts'
import { readState } from './reading.ts'
import { reportArrival } from './reports.ts'
import { locksState, type LocksState } from '../state.ts'

/**
 * Writes `Door.alpha` for the doors that move, on the authority and on clients. On the authority it also opens the
 * doors with an `openRadius` for those who have come near. Any other door at rest costs nothing.
 */
export function doorSystem(world: World): void {
  const locks = locksState(world)
  const { core, moving, sensing } = locks
  // First, so that a condition that throws stops no door in mid-swing.
  moving.advance(core.clock)
  if (sensing.size > 0 && core.authority) openForVisitors(locks)
}

/** Runs at a door's `arrivesAt`. Listeners come before `doorSystem`, and must find the door at its end. */
export function arrive(locks: LocksState, door: number): void {
  locks.moving.advanceOne(door, locks.core.clock)
  reportArrival(locks, door)
}

/** Derives a door's local fields and whether it moves, however its row came to change. */
export function reindexDoor(locks: LocksState, door: number): void {
  const { core, installed, doorStore, moving } = locks
  if (doorStore.has[door] !== 1) return moving.delete(door)
  const { Door } = installed
  const { time } = core.clock
  Door.moveEnd[door] = doorMoveEnd(readState(locks, door), Door.duration[door])
  Door.alpha[door] = alphaAt(Door, door, time)
  if (time < Door.moveEnd[door]) moving.set(door)
  else moving.delete(door)
}
