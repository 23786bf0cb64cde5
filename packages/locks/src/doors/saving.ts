import { detach, getTime, write } from '@bitplay/core'
import { joinSaves, type Loaded, type SavedWorld } from '@bitplay/core/plugin'
import { autoCloseTime, fromDoorSave, isDoorSave, roundTime } from '@bitplay/rules'
import { FURTHEST_STAMP } from '../components.ts'
import { readLock } from '../locks/queries.ts'
import type { LocksState } from '../state.ts'
import { isDoor, leavesOf, nextBlockerCheck, readDeadline, readState, stateForLeaf } from './reading.ts'
import { storeLeaf } from './writing.ts'

export function addSaveHooks(locks: LocksState): void {
  joinSaves(locks.world, {
    beforeSave: ({ exact }) => prepareDoors(locks, exact),
    audit: (saved) => auditDoors(locks, saved),
    afterLoad: (loaded) => resumeDoors(locks, loaded),
  })
}

function prepareDoors(locks: LocksState, exact: boolean): void {
  for (const door of locks.doorTable.list()) {
    // What has lost its lock is no door, and must not cost the whole save.
    if (!isDoor(locks, door)) detach(locks.world, door, locks.Door)
    else if (!exact && !isAtRest(locks, door)) bringToRest(locks, door)
  }
}

/** Whether `bringToRest` would change nothing, as for most doors of a large level. Rewriting one is slow. */
function isAtRest(locks: LocksState, door: number): boolean {
  const { Door } = locks
  return (
    Door.moveFrom[door] === Door.open[door] &&
    Door.held[door] === 0 &&
    Door.moveStart[door] <= getTime(locks.world) &&
    Object.values(locks.deadlines).every((deadline) => deadline.get(door) === Infinity)
  )
}

/** It leaves the auto close unarmed: `rearm` starts the delay that the door has in the world that loads it. */
function bringToRest(locks: LocksState, door: number): void {
  const time = getTime(locks.world)
  const state = readState(locks, door)
  // A door that never moved keeps its stamp, so that loading it is no change.
  const since = state.moveFrom === (state.open ? 1 : 0) ? Math.min(state.moveStart, time) : time
  storeLeaf(locks, door, fromDoorSave(state, Infinity, since))
}

function auditDoors({ Door, Lock }: LocksState, saved: SavedWorld): string | undefined {
  const [doors, locks] = [saved.rows(Door), saved.rows(Lock)]
  for (let row = 0; row < doors.count; row++) {
    const door = doors.owners[row]
    const lockRow = locks.rowOf(door)
    const lock = lockRow < 0 ? undefined : locks.get(lockRow, 'state')
    if (!isDoorSave({ open: doors.get(row, 'open'), reversed: doors.get(row, 'reversed'), lock }))
      return `${saved.describe(door)} is a door without a lock`
    if (doors.get(row, 'partner') === door) return `${saved.describe(door)} is a door that is linked to itself`
  }
  return undefined
}

/** Fits the loaded states to this world's set-up, which may differ from that of the world that saved them. */
function resumeDoors(locks: LocksState, { saved, kept, list, clockShift }: Loaded): void {
  // The stamps of these are from another clock.
  for (const door of kept(locks.Door)) {
    if (saved.isExport) moveStamp(locks, door, clockShift)
    else if (isDoor(locks, door)) bringToRest(locks, door)
  }
  const doors = list(locks.Door).filter((door) => isDoor(locks, door))
  for (const door of doors) relink(locks, door)
  for (const door of doors) {
    copyLock(locks, door)
    alignPartner(locks, door)
    rearm(locks, door)
  }
}

/** A door that a player brings goes on moving. */
function moveStamp({ world, Door }: LocksState, door: number, clockShift: number): void {
  const moved = roundTime(Door.moveStart[door] + clockShift)
  write(world, door, Door, { moveStart: Math.max(-FURTHEST_STAMP, Math.min(FURTHEST_STAMP, moved)) })
}

/** A leaf that was removed and set up again points at its partner, but the saved partner does not point back. */
function relink(locks: LocksState, door: number): void {
  const { Door } = locks
  const other = Door.partner[door]
  if (isDoor(locks, other) && Door.partner[other] === 0) write(locks.world, other, Door, { partner: door })
}

/** A save may lack the door's copy of its lock. */
function copyLock(locks: LocksState, door: number): void {
  const { Door, Lock } = locks
  if (Door.lock[door] !== Lock.state[door]) write(locks.world, door, Door, { lock: readLock(locks, door) })
}

/** Leaves that were saved apart, and are linked now, may disagree. */
function alignPartner(locks: LocksState, door: number): void {
  const other = leavesOf(locks, door).at(1)
  if (other === undefined) return
  const [shared, own] = [stateForLeaf(locks, door, other, readState(locks, door)), readState(locks, other)]
  const keys = ['open', 'lock', 'reversed', 'moveFrom', 'held'] as const
  if (keys.some((key) => shared[key] !== own[key])) storeLeaf(locks, other, shared)
}

/** Arms the deadlines that a door's state calls for. Those of an exact save of the same level stay as they are. */
function rearm(locks: LocksState, door: number): void {
  const { world, Door } = locks
  const time = getTime(world)
  const state = readState(locks, door)
  const end = Math.max(time, Door.moveEnd[door])
  if (state.open && state.autoCloseAt === Infinity && Door.autoCloseDelay[door] < Infinity)
    write(world, door, Door, { autoCloseAt: autoCloseTime(end, Door.autoCloseDelay[door]) })
  const [oldArrival, oldLook] = [readDeadline(locks, door, 'arrivesAt'), readDeadline(locks, door, 'lookAt')]
  const arrives = !state.held && (end > time || oldArrival < Infinity)
  const arrivesAt = arrives ? end : Infinity
  const looksInTime = !state.open && oldLook < (state.held ? Infinity : Door.moveEnd[door])
  const lookAt = looksInTime ? oldLook : nextBlockerCheck(locks, door, state)
  if (arrivesAt !== oldArrival || lookAt !== oldLook) write(world, door, Door, { arrivesAt, lookAt })
}
