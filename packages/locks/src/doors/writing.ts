import { emit, getPlayer, getTime, write } from '@bitplay/core'
import { doorMoveEnd, LOCK_STATES, roundTime, toDoorSave, type DoorAction, type DoorState } from '@bitplay/rules'
import { DoorChanged, DoorClosed, DoorHeldUp, DoorOpened, DoorStateChanged, LockChanged } from '../events.ts'
import { readLock } from '../locks/queries.ts'
import type { LocksState } from '../state.ts'
import { leavesOf, nextBlockerCheck, readDeadline, readState, stateForLeaf } from './reading.ts'

/** Writes one leaf's state and arms its deadlines. It raises nothing. The state is from the rules, or was checked. */
export function storeLeaf(locks: LocksState, door: number, state: DoorState): void {
  const { world, doorTable, deadlines, Door, Lock } = locks
  if (state.lock !== readLock(locks, door)) write(world, door, Lock, { state: state.lock })
  doorTable.edit(door)
  Door.open[door] = Number(state.open)
  Door.lock[door] = LOCK_STATES.indexOf(state.lock)
  Door.reversed[door] = Number(state.reversed)
  Door.moveStart[door] = state.moveStart
  Door.moveFrom[door] = state.moveFrom
  Door.held[door] = Number(state.held)
  Door.waiting[door] = 0
  const end = doorMoveEnd(state, Door.duration[door])
  deadlines.autoCloseAt.set(door, roundTime(state.autoCloseAt))
  deadlines.arrivesAt.set(door, !state.held && end > getTime(world) ? end : Infinity)
  deadlines.lookAt.set(door, nextBlockerCheck(locks, door, state))
  doorTable.changed(door)
}

type Report = (leaf: number, before: DoorState, after: DoorState) => void

/** Replaces the state of a door's leaves. Call it inside a `batch`, so that listeners see all of it at once. */
export function writeState(locks: LocksState, door: number, state: DoorState, report?: Report): void {
  const time = getTime(locks.world)
  const { Door } = locks
  for (const leaf of leavesOf(locks, door)) {
    // A move that ends at this very stamp has ended, though its deadline may not have had its turn.
    if (readDeadline(locks, leaf, 'arrivesAt') <= time) reportArrival(locks, leaf)
    const before = readState(locks, leaf)
    const after = stateForLeaf(locks, door, leaf, state)
    locks.doorTable.edit(leaf)
    Door.revision[leaf]++
    storeLeaf(locks, leaf, after)
    reportState(locks, leaf, after)
    report?.(leaf, before, after)
  }
}

/** `writeState` for the outcome of an action. */
export function commitAction(locks: LocksState, door: number, action: DoorAction, by: number, state: DoorState): void {
  const { world } = locks
  const player = getPlayer(world, by)
  writeState(locks, door, state, (leaf, before, after) => {
    if (locks.channels.changed.heard) {
      emit(world, DoorChanged, { door: leaf, ...toDoorSave(after), action, tag: `locks.action.${action}`, by, player })
    }
    if (action === 'open' || action === 'close') reportMotion(locks, leaf, before, after)
    else emit(world, LockChanged, { target: leaf, action, lock: after.lock, by, player })
  })
}

export function reportState({ world, channels }: LocksState, door: number, state: DoorState): void {
  if (channels.stateChanged.heard) emit(world, DoorStateChanged, { door, ...toDoorSave(state), held: state.held })
}

/** Reports a move that is held up, or that ends as it begins and so needs no deadline. */
export function reportMotion(locks: LocksState, door: number, before: DoorState, after: DoorState): void {
  if (after.held && !before.held) emit(locks.world, DoorHeldUp, { door })
  if (!after.held && readDeadline(locks, door, 'arrivesAt') === Infinity) reportArrival(locks, door)
}

export function reportArrival({ world, Door, channels }: LocksState, door: number): void {
  if (!channels.opened.heard && !channels.closed.heard) return
  emit(world, Door.open[door] === 1 ? DoorOpened : DoorClosed, { door })
}
