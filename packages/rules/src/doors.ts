import { OK, refuse, type Result } from './results.ts'
import { distanceBetween, type Vec3 } from './space.ts'
import { roundTime } from './time.ts'

/** What can be done to a door. */
export type DoorAction = 'open' | 'close' | 'lock' | 'unlock' | 'pick'
/** Every `DoorAction`. */
export const DOOR_ACTIONS: readonly DoorAction[] = ['open', 'close', 'lock', 'unlock', 'pick']

/** What a lock can be. A picked one never locks again. */
export type LockState = 'unlocked' | 'locked' | 'picked'
/** Every `LockState`, in the order of their numbers in a column. */
export const LOCK_STATES: readonly LockState[] = ['unlocked', 'locked', 'picked']

/** How a door gathers and loses speed. The slow end of `easeIn` is the closed one, that of `easeOut` the open one. */
export type DoorEasing = 'linear' | 'easeIn' | 'easeOut' | 'easeInOut'
/** Every `DoorEasing`, in the order of their numbers in a column. */
export const DOOR_EASINGS: readonly DoorEasing[] = ['linear', 'easeIn', 'easeOut', 'easeInOut']

/** Why a door's own rules refuse an action. */
export type DoorRuleReason =
  `locks.${'locked' | 'already-open' | 'already-closed' | 'already-locked' | 'not-locked' | 'not-closed' | 'picked'}`

/** What lasts of a door's state, once it has come to rest. */
export interface DoorSave {
  /** Where it is, or is going. */
  readonly open: boolean
  /** `'unlocked'` for a door without a lock. */
  readonly lock: LockState
  /** Whether a rotating door turns against its angle. */
  readonly reversed: boolean
}

/** A door's state. Its pose at any time follows from this and its motion. */
export interface DoorState extends DoorSave {
  /** When its latest move began, on the world's clock. */
  readonly moveStart: number
  /** How far open it was then, from 0 to 1, before easing. */
  readonly moveFrom: number
  /** Whether it stands at `moveFrom`, because someone is in its way. */
  readonly held: boolean
  /** When it begins to close by itself, or `Infinity`. */
  readonly autoCloseAt: number
}

/** A door's times. */
export interface DoorTiming {
  /** Seconds from closed to fully open, and back. */
  readonly duration: number
  /** Seconds that it stays fully open before it closes by itself; `Infinity` for never. */
  readonly autoCloseDelay: number
}

/** When the latest move ends or ended. That of a held door ended as it began. */
export function doorMoveEnd({ open, moveStart, moveFrom, held }: DoorState, duration: number): number {
  return held ? moveStart : roundTime(moveStart + duration * (open ? 1 - moveFrom : moveFrom))
}

/** Whether a door is under way at `time`. */
export function isDoorMovingAt(state: DoorState, duration: number, time: number): boolean {
  return time >= state.moveStart && time < doorMoveEnd(state, duration)
}

/** The progress at which the latest move ends: 1 for open, 0 for closed, and where it stands for a held door. */
export function doorMoveTarget(open: boolean, held: boolean, moveFrom: number): number {
  return held ? moveFrom : Number(open)
}

/** Where a move is at `time`. It is exactly at its ends outside them. */
export function moveProgress(from: number, to: number, start: number, end: number, time: number): number {
  if (time >= end) return to
  return time <= start ? from : from + ((to - from) * (time - start)) / (end - start)
}

/** How far open a door is at `time`, from 0 to 1, before easing. */
export function doorProgress(state: DoorState, duration: number, time: number): number {
  const { open, moveStart, moveFrom, held } = state
  return moveProgress(moveFrom, doorMoveTarget(open, held, moveFrom), moveStart, doorMoveEnd(state, duration), time)
}

/** The open alpha for a progress. Opening and closing share one curve, so turning back never jumps. */
export function easeDoor(easing: DoorEasing, progress: number): number {
  if (easing === 'linear') return progress
  if (easing === 'easeIn') return progress * progress
  return easing === 'easeOut' ? progress * (2 - progress) : progress * progress * (3 - 2 * progress)
}

/** Whether a lock can be locked, unlocked or picked, keys and doors aside. */
export function checkLockAction(lock: LockState, action: 'lock' | 'unlock' | 'pick'): Result<object, DoorRuleReason> {
  if (action !== 'lock') return lock === 'locked' ? OK : refuse('locks.not-locked', 'It is not locked.')
  if (lock === 'locked') return refuse('locks.already-locked', 'It is already locked.')
  return lock === 'picked' ? refuse('locks.picked', 'Its lock was picked.') : OK
}

/** What an allowed action leaves a lock as. */
export function lockStateAfter(action: 'lock' | 'unlock' | 'pick'): LockState {
  return `${action}ed`
}

/** Whether an action can be done at `time`, keys aside. */
export function checkDoorAction(
  state: DoorState,
  action: DoorAction,
  duration: number,
  time: number,
): Result<object, DoorRuleReason> {
  const { open, lock } = state
  if (action === 'close') return open ? OK : refuse('locks.already-closed', 'It is already closed.')
  if (action === 'open') {
    if (open) return refuse('locks.already-open', 'It is already open.')
    return lock === 'locked' ? refuse('locks.locked', 'It is locked.') : OK
  }
  if (action !== 'lock' || lock !== 'unlocked') return checkLockAction(lock, action)
  return open || doorProgress(state, duration, time) > 0 ? refuse('locks.not-closed', 'It is not closed.') : OK
}

/** The state after an allowed action. `reversed` counts only for a door that opens from fully closed. */
export function applyDoorAction(
  state: DoorState,
  action: DoorAction,
  { duration, autoCloseDelay }: DoorTiming,
  time: number,
  reversed = state.reversed,
): DoorState {
  if (action !== 'open' && action !== 'close') return { ...state, lock: lockStateAfter(action) }
  const open = action === 'open'
  const moveFrom = doorProgress(state, duration, time)
  const moving = { ...state, open, moveStart: time, moveFrom, held: false, autoCloseAt: Infinity }
  if (!open) return moving
  const autoCloseAt = autoCloseTime(doorMoveEnd(moving, duration), autoCloseDelay)
  return { ...moving, autoCloseAt, reversed: moveFrom > 0 ? state.reversed : reversed }
}

/** Whether a door must turn against its angle to swing away from an opener. `swing` is the way it goes unreversed. */
export function isReversedFor(swing: ArrayLike<number>, toOpener: ArrayLike<number>): boolean {
  return swing[0] * toOpener[0] + swing[1] * toOpener[1] + swing[2] * toOpener[2] > 0
}

/** When a door that is fully open from `openAt` on begins to close by itself. */
export function autoCloseTime(openAt: number, autoCloseDelay: number): number {
  return roundTime(openAt + autoCloseDelay)
}

/** Whether a door should begin to close by itself at `time`. */
export function isAutoCloseDue({ open, autoCloseAt }: DoorState, time: number): boolean {
  return open && time >= autoCloseAt
}

/** What interacting does. It never locks or picks. */
export function doorInteraction({ open, lock }: DoorSave): 'open' | 'close' | 'unlock' {
  if (open) return 'close'
  return lock === 'locked' ? 'unlock' : 'open'
}

/** Which of a door's texts its prompt shows. */
export function doorPromptKey(state: DoorSave, hasKey: boolean): 'open' | 'close' | 'unlock' | 'locked' {
  const action = doorInteraction(state)
  return action === 'unlock' && !hasKey ? 'locked' : action
}

/** What a key must meet and pay for an action: conditions to lock or unlock, and costs only to unlock. */
export function keyExchange<Part>(
  action: DoorAction,
  conditions: readonly Part[],
  costs: readonly Part[],
): { conditions?: readonly Part[]; costs?: readonly Part[] } {
  if (action === 'unlock') return { conditions, costs }
  return action === 'lock' ? { conditions } : {}
}

/** What a save keeps of a door: where it is going, not where it is. */
export function toDoorSave({ open, lock, reversed }: DoorSave): DoorSave {
  return { open, lock, reversed }
}

/** Whether a value of unknown type is a door's save data. */
export function isDoorSave(value: unknown): value is DoorSave {
  const { open, lock, reversed } = (value ?? {}) as Record<string, unknown>
  return typeof open === 'boolean' && typeof reversed === 'boolean' && LOCK_STATES.includes(lock as LockState)
}

/** A door at rest since `time`. If it is open, its whole delay lies ahead. */
export function fromDoorSave(save: DoorSave, autoCloseDelay: number, time: number): DoorState {
  const autoCloseAt = save.open ? autoCloseTime(time, autoCloseDelay) : Infinity
  return { ...toDoorSave(save), moveStart: time, moveFrom: save.open ? 1 : 0, held: false, autoCloseAt }
}

/** A door's shut panel, as far as `passesThroughDoor` needs it. */
export interface DoorPlane {
  /** Any point halfway between its two faces. */
  readonly middle: Readonly<Vec3>
  /** Square to its faces, at any length. */
  readonly facing: Readonly<Vec3>
  /** From face to face. */
  readonly thickness: number
}

/**
 * Whether a line goes from one side of a shut door to the other, where a face is on its own side. A door hides such a
 * line even if that begins or ends on it. A face is a tenth of the thickness deep, for points that were rounded.
 */
export function passesThroughDoor(
  { middle, facing, thickness }: DoorPlane,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
): boolean {
  const a = depthOf(from, middle, facing)
  const b = depthOf(to, middle, facing)
  const face = 0.4 * thickness * distanceBetween(ORIGIN, facing)
  return Math.min(a, b) < -face && Math.max(a, b) > face
}

const ORIGIN: Readonly<Vec3> = [0, 0, 0]

function depthOf(point: Readonly<Vec3>, middle: Readonly<Vec3>, facing: Readonly<Vec3>): number {
  return facing[0] * (point[0] - middle[0]) + facing[1] * (point[1] - middle[1]) + facing[2] * (point[2] - middle[2])
}

/** Whether a door that is this far open blocks its doorway. It does until it is half open. */
export function isDoorInTheWay(alpha: number): boolean {
  return alpha < 0.5
}

/** Whether a door is on the storey of feet that are `rise` above its own foot. A little under it counts, as on a step. */
export function doorReachesFeet(height: number, rise: number): boolean {
  return rise > -height / 2 && rise < height
}
