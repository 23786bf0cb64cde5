import { emit, getPlayer, type Reason } from '@bitplay/core'
import { toDoorSave, type DoorState } from '@bitplay/rules'
import { DoorClosed, DoorHeldUp, DoorOpened, DoorStateChanged, LockTried } from '../events.ts'
import type { LocksState } from '../state.ts'
import { readDeadline, readLock } from './reading.ts'

export function reportState({ world, channels }: LocksState, door: number, state: DoorState): void {
  if (channels.stateChanged.heard) emit(world, DoorStateChanged, { door, ...toDoorSave(state), held: state.held })
}

/** Reports a move that is held up, or that ends as it begins and so needs no deadline. */
export function reportMotion(locks: LocksState, door: number, before: DoorState, after: DoorState): void {
  if (after.held && !before.held) emit(locks.world, DoorHeldUp, { door })
  if (!after.held && readDeadline(locks, door, 'arrivesAt') === Infinity) reportArrival(locks, door)
}

export function reportArrival({ world, installed, channels }: LocksState, door: number): void {
  if (!channels.opened.heard && !channels.closed.heard) return
  emit(world, installed.Door.open[door] === 1 ? DoorOpened : DoorClosed, { door })
}

/** Reports that someone was refused, if the thing is locked. Call it outside the refused action's transaction. */
export function reportTry(locks: LocksState, by: number, target: number, reason: Reason): void {
  if (by === 0 || readLock(locks, target) !== 'locked') return
  emit(locks.world, LockTried, { target, reason, by, player: getPlayer(locks.world, by) })
}
