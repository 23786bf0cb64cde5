import { getTime, refuse, type Refusal, type Vec3 } from '@bitplay/core'
import { exists, noEntity, readPosition, RETRY_SECONDS } from '@bitplay/core/plugin'
import { doorMoveEnd, roundTime, type DoorState, type DoorTiming } from '@bitplay/rules'
import { vec3 } from 'gl-matrix'
import type { DoorShape } from '../components.ts'
import { swingOf } from '../geometry/shape.ts'
import { readLock } from '../locks/queries.ts'
import type { LocksState } from '../state.ts'

/** A door whose `Lock` was removed is none. */
export function isDoor({ doorTable, lockTable }: LocksState, eid: number): boolean {
  return typeof eid === 'number' && doorTable.has(eid) && lockTable.has(eid)
}

/** The refusal for an entity that is no door. */
export function noDoor({ world }: LocksState, eid: number): Refusal<'core.no-entity' | 'locks.no-door'> {
  return exists(world, eid) ? refuse('locks.no-door', `Entity ${eid} is no door: call addDoor first.`) : noEntity(eid)
}

/** A door and, if it is one leaf of a double door, the other. */
export function leavesOf(locks: LocksState, door: number): number[] {
  const { partner } = locks.Door
  const other = partner[door]
  return isDoor(locks, other) && partner[other] === door ? [door, other] : [door]
}

export function readState(locks: LocksState, door: number): DoorState {
  const { Door } = locks
  return {
    open: Door.open[door] === 1,
    lock: readLock(locks, door),
    reversed: Door.reversed[door] === 1,
    moveStart: Door.moveStart[door],
    moveFrom: Door.moveFrom[door],
    held: Door.held[door] === 1,
    autoCloseAt: Door.autoCloseAt[door],
  }
}

/** These two deadlines are packed: they pass while a door moves, and clients must not be sent that. */
export function readDeadline({ deadlines }: LocksState, door: number, name: 'arrivesAt' | 'lookAt'): number {
  return deadlines[name].get(door) as number
}

/** A door's measures, with its position written into `out`. `undefined` for an entity that is no placed door. */
export function readPlacement(locks: LocksState, door: number, out: Vec3): DoorShape | undefined {
  const shape = isDoor(locks, door) ? locks.Door.shape[door] : null
  return shape && readPosition(locks.world, door, out) ? shape : undefined
}

export function readTiming({ Door }: LocksState, door: number): DoorTiming {
  return { duration: Door.duration[door], autoCloseDelay: Door.autoCloseDelay[door] }
}

/** When a door in this state should next ask whether someone is in its way: never, unless it is closing. */
export function nextBlockerCheck({ world, Door, blockers }: LocksState, door: number, state: DoorState): number {
  const soon = roundTime(getTime(world) + RETRY_SECONDS)
  if (state.held) return soon
  if (state.open || blockers.list.length === 0) return Infinity
  return soon < doorMoveEnd(state, Door.duration[door]) ? soon : Infinity
}

/** The state of `door` as `leaf` shares it: the same, but reversed as it takes to swing to the same side. */
export function stateForLeaf({ Door }: LocksState, door: number, leaf: number, state: DoorState): DoorState {
  if (leaf === door) return state
  const [own, other] = [Door.shape[door], Door.shape[leaf]]
  const isMirrored = own && other && vec3.dot(swingOf(own), swingOf(other)) < 0
  return isMirrored ? { ...state, reversed: !state.reversed } : state
}
