import type { Part, Position } from '@bitplay/core'
import { is, type Check, type Checks } from '@bitplay/core/plugin'
import type { InteractableOptions } from '@bitplay/interaction'
import { DOOR_EASINGS, LOCK_STATES, type DoorEasing, type LockState } from '@bitplay/rules'

/** How a door's panel moves. */
export interface DoorMotion {
  /** Whether it turns on a hinge, away from whoever opens it, or shifts. */
  kind: 'rotate' | 'slide'
  /** The seconds that a full move takes. Default 1. */
  duration?: number
  /** How the open alpha follows the time. Default `'linear'`. */
  easing?: DoorEasing
  /** The radians by which a rotating door turns. Default a quarter turn. */
  angle?: number
  /** What a rotating door turns about, as a direction in the world through the hinge's foot. Default: up. */
  axis?: Position
  /** How far a sliding door shifts, as a vector in the world. Default: sideways by its width. */
  offset?: Position
}

/** The size of a door's panel, in the host's unit. */
export interface DoorSize {
  /** Default 1 m. */
  width?: number
  /** Default 2 m. */
  height?: number
  /** Default 0.1 m. */
  thickness?: number
}

/** What a door's prompt says. */
export interface DoorTexts {
  /** Default "Open". */
  readonly open: string
  /** Default "Close". */
  readonly close: string
  /** On a locked door, to someone who meets the key conditions. Default "Unlock". */
  readonly unlock: string
  /** On a locked door, to anyone else. Default "Locked". */
  readonly locked: string
}

/** The options of `addLock`. */
export interface LockOptions {
  /** The state that it begins in. Default `'locked'`. */
  startLock?: LockState
  /** What someone must meet to unlock or lock it. Clients can read it. Default `[hasItem('key')]`, or none with a `code`. */
  keyConditions?: readonly Part[]
  /** What unlocking costs, such as `[itemCost('key')]`. Default: nothing. */
  keyCosts?: readonly Part[]
  /** What someone must give `enterCode` to unlock it, up to 64 characters. No client is sent it. Default: none. */
  code?: string
  /** Prompt texts of its own. Default: those of `installLocks`. */
  texts?: Partial<DoorTexts>
}

/** The options of `addDoor`. Those that it shares with `addInteractable` apply to every interaction, locked or not. */
export interface DoorOptions extends LockOptions, Omit<InteractableOptions, 'text' | 'position' | 'radius'> {
  /** The middle of the doorway, on the ground. */
  position: Position
  /** The direction through the doorway: the closed panel's normal. Default +z, or +y where z is up. */
  facing?: Position
  /** Default 1 m wide, 2 m high and 0.1 m thick. */
  size?: DoorSize
  /** Default: a quarter turn in 1 s. */
  motion?: DoorMotion
  /** The seconds from being fully open until it begins to close. Default `Infinity`: it stays open. */
  autoCloseDelay?: number
  /** What it does when a hook of `addDoorBlocker` finds someone in its way. Default `'hold'`. */
  whenBlocked?: 'hold' | 'reopen'
  /** Whether it begins fully open. Default false. */
  startOpen?: boolean
  /** The state that its lock begins in. Default `'unlocked'`. */
  startLock?: LockState
  /** Whether the interaction that unlocks it also opens it. Default true. */
  openOnUnlock?: boolean
  /** It opens for a trigger with the right that comes this near, and stays open for it. Default 0: it does not. */
  openRadius?: number
}

/** Up to the longest step, so that stamps stay finite and exact. */
const SECONDS: Check = is.between(0, 1e9)

/** Products of lengths up to this stay finite. */
export const MAX_LENGTH = 1e30

const LENGTH: Check = is.between(0, MAX_LENGTH)
const SIDE: Check = { expected: `a number above 0, up to ${MAX_LENGTH}`, test: (n) => n !== 0 && LENGTH.test(n) }

export const OFFSET: Check = {
  expected: `[x, y] or [x, y, z] with no number beyond ${MAX_LENGTH}`,
  test: (value) => is.position.test(value) && Array.from(value as Position).every((n) => Math.abs(n) <= MAX_LENGTH),
}

const CODE: Check = {
  expected: 'a string of 1 to 64 characters',
  test: (value) => typeof value === 'string' && value.length >= 1 && value.length <= 64,
}

export const LOCK_CHECKS: Checks<LockOptions> = {
  startLock: is.oneOf(...LOCK_STATES),
  keyConditions: is.parts,
  keyCosts: is.parts,
  code: CODE,
  texts: is.object,
}

export const DOOR_CHECKS: Checks<DoorOptions> = {
  ...LOCK_CHECKS,
  conditions: is.parts,
  costs: is.parts,
  rewards: is.parts,
  position: is.required(is.position),
  range: is.orInfinity(is.nonNegative),
  priority: is.number,
  holdDuration: SECONDS,
  cooldown: SECONDS,
  enabled: is.boolean,
  facing: is.position,
  size: is.object,
  motion: is.object,
  autoCloseDelay: is.orInfinity(SECONDS),
  whenBlocked: is.oneOf('hold', 'reopen'),
  startOpen: is.boolean,
  openOnUnlock: is.boolean,
  openRadius: LENGTH,
}

export const MOTION_CHECKS: Checks<DoorMotion> = {
  kind: is.required(is.oneOf('rotate', 'slide')),
  duration: SECONDS,
  easing: is.oneOf(...DOOR_EASINGS),
  angle: is.between(-2 * Math.PI, 2 * Math.PI),
  axis: is.position,
  offset: OFFSET,
}

export const SIZE_CHECKS: Checks<DoorSize> = { width: SIDE, height: SIDE, thickness: LENGTH }

export const TEXT_CHECKS: Checks<DoorTexts> = {
  open: is.string,
  close: is.string,
  unlock: is.string,
  locked: is.string,
}
