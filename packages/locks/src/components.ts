import {
  bool,
  data,
  deadline,
  entity,
  f64,
  local,
  oneOf,
  setup,
  text,
  u8,
  u32,
  type Component,
  type Field,
  type Part,
  type Vec3,
} from '@bitplay/core'
import { packed, type Unpacked } from '@bitplay/core/plugin'
import { DOOR_EASINGS, LOCK_STATES } from '@bitplay/rules'
import type { World } from 'bitecs'
import { MAX_LENGTH, type DoorTexts } from './options.ts'

/** A door's measures. Directions are in the world, and of length 1. */
export interface DoorShape {
  /** Whether it turns or shifts. */
  readonly kind: 'rotate' | 'slide'
  /** Through the doorway. */
  readonly facing: Readonly<Vec3>
  /** The world's. */
  readonly up: Readonly<Vec3>
  /** Of the panel, in the host's unit. */
  readonly width: number
  /** Of the panel, in the host's unit. */
  readonly height: number
  /** Of the panel, in the host's unit. */
  readonly thickness: number
  /** The radians by which a rotating door turns. */
  readonly angle: number
  /** What a rotating door turns about. */
  readonly axis: Readonly<Vec3>
  /** How far a sliding door shifts. */
  readonly offset: Readonly<Vec3>
}

/** Seconds from 0, either way. */
export const FURTHEST_STAMP = 1e15

/** The fields of `Door`, but for its deadlines. */
const DOOR = {
  /** Whether it is open or opening. */
  open: bool(),
  /** Whether it turns against its angle. */
  reversed: bool(),
  /** When its latest move began, on the world's clock. */
  moveStart: f64(0, { min: -FURTHEST_STAMP, max: FURTHEST_STAMP }),
  /** How far open it was then, from 0 to 1, before easing. */
  moveFrom: f64(0, { min: 0, max: 1 }),
  /** Whether it stands at `moveFrom`, because someone is in its way. */
  held: bool(),
  /** A copy of `Lock.state`, so that a door's whole state reaches a client in one row. */
  lock: oneOf(LOCK_STATES),
  /** Rises by one with each `DoorStateChanged` that an action or the door itself causes on the authority. */
  revision: u32(),
  /** Whether its auto close is overdue, because someone is in its way. */
  waiting: bool(),
  /** The other leaf of a double door, or 0. */
  partner: setup(entity()),
  /** How far open it is, from 0 to 1, as of the latest step or change. */
  alpha: local(f64()),
  /** When the latest move ends or ended. */
  moveEnd: local(f64()),
  /** With `doorsBlock`: how far the shut panel extends from the door's position. */
  reach: local(f64()),
  /** The seconds that a full move takes. */
  duration: setup(f64(1, { min: 0, max: 1e9 })),
  /** How `alpha` follows the time. */
  easing: setup(oneOf(DOOR_EASINGS)),
  /** The seconds from being fully open until it begins to close; `Infinity` for never. */
  autoCloseDelay: setup(f64(Infinity, { min: 0 })),
  /** What it does when someone is in its way. */
  whenBlocked: setup(oneOf(['hold', 'reopen'])),
  /** Whether the interaction that unlocks it also opens it. */
  openOnUnlock: setup(bool(true)),
  /** How near a trigger must come to open it, in the host's unit; 0 for not at all. */
  openRadius: setup(f64(0, { min: 0, max: MAX_LENGTH })),
  /** Its measures. */
  shape: setup(data<DoorShape>()),
}

type OnDue = (world: World, door: number) => void

/** All fields of `Door`, also those that users do not see. */
export type DoorFields = typeof DOOR & {
  /** When the present move is reported as ended. */
  arrivesAt: Field<number, never>
  /** When it begins to close by itself, on the world's clock, or `Infinity`. */
  autoCloseAt: Field<number, Readonly<Float64Array>>
  /** When a closing door next asks whether someone is in its way. */
  lookAt: Field<number, never>
}

export function doorFields(onArrive: OnDue, onAutoClose: OnDue, onLook: OnDue): DoorFields {
  return {
    ...DOOR,
    arrivesAt: packed(deadline(onArrive)),
    autoCloseAt: deadline(onAutoClose),
    lookAt: packed(deadline(onLook)),
  }
}

/** A door's state and motion. Change it through `operateDoor` and `setDoorState`. */
export type DoorComponent = Component<Omit<Unpacked<DoorFields>, 'waiting' | 'reach'>>

/** The fields of `Lock`. */
export const LOCK = {
  /** In the column, 0 for unlocked, 1 for locked and 2 for picked. */
  state: oneOf(LOCK_STATES),
  /** What someone must meet to unlock or lock it. */
  keyConditions: setup(data<readonly Part[]>([])),
  /** What unlocking costs. */
  keyCosts: setup(data<readonly Part[]>([])),
  /** Prompt texts of its own, or `null`. */
  texts: setup(data<Partial<DoorTexts>>()),
  /** Whether it unlocks only for a code. */
  hasCode: setup(bool()),
  /** Packed, so that it is saved but never sent. */
  code: packed(setup(text())),
}

/** A lock and the key that it asks for. Every door has one, and `addLock` gives one to anything else. */
export type LockComponent = Component<Unpacked<typeof LOCK>>

/** A lock has a row for each player who has lately guessed its code wrong. */
export type GuessFields = {
  playerId: ReturnType<typeof text>
  count: ReturnType<typeof u8>
  forgetAt: ReturnType<typeof deadline>
}

export function guessFields(onForget: (world: World, row: number) => void): GuessFields {
  // By id, so that the count outlives the player's entity, which a game may remove when its link ends.
  return { playerId: text(), count: u8(), forgetAt: deadline(onForget) }
}
