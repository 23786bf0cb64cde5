import {
  bool,
  data,
  deadline,
  entity,
  f64,
  local,
  setup,
  text,
  type Component,
  type Field,
  type Part,
} from '@bitplay/core'
import type { World } from 'bitecs'

const parts = setup(data<readonly Part[]>([]))

/** The latest stamp at which a cooldown can end. */
export const LATEST_READY = 1e15

/** The fields of `Interactable`. */
export const INTERACTABLE = {
  /** What the prompt says, unless an effect has a text of its own. */
  text: setup(data('')),
  /** The greatest distance from a user's feet, in the host's unit. */
  range: setup(f64(0, { min: 0, max: Infinity })),
  /** How far short of it sight lines stop, in the host's unit. */
  radius: setup(f64(0, { min: 0 })),
  /** The higher is found first. */
  priority: setup(f64()),
  /** The seconds for which it must be held. */
  holdDuration: setup(f64(0, { min: 0, max: 1e9 })),
  /** The seconds after each use for which nobody can use it. */
  cooldown: setup(f64(0, { min: 0, max: 1e9 })),
  /** What a user must meet. */
  conditions: parts,
  /** What a user pays. */
  costs: parts,
  /** What a user gets. */
  rewards: parts,
  /** Whether it can be found and used. */
  enabled: bool(true),
  /** When its latest cooldown ends or ended, on the world's clock. */
  readyAt: f64(0, { min: 0, max: LATEST_READY }),
}

/** Something that can be used. The fields are the options of `addInteractable`. */
export type InteractableComponent = Component<typeof INTERACTABLE>

/** The fields of `Hold`, but for its deadline. */
const HOLD = {
  /** As it was passed to `interact`. */
  who: entity(),
  /** What is being used. */
  target: entity(),
  /** The prompt's action when the hold began. */
  action: text(),
  /** When it began, on the world's clock. */
  startedAt: f64(),
}

/** The fields of `Hold`. */
type HoldFields = typeof HOLD & {
  /** When it goes through, on the world's clock. */
  endsAt: Field<number, Readonly<Float64Array>>
}

export function holdFields(onEnd: (world: World, body: number) => void): HoldFields {
  return { ...HOLD, endsAt: deadline(onEnd, { predict: 'optional' }) }
}

/** A held interaction under way, on the character that holds it. */
export type HoldComponent = Component<HoldFields>

/** Marks an entity that sets off touch pickups, proximity doors and zones. */
export type TriggerComponent = Component<Record<never, never>>

const length = setup(f64(0, { min: 0 }))

/** The fields of `Zone`. */
export const ZONE = {
  /** Of a ball, in the host's unit; 0 for a box. */
  radius: length,
  /** A box's whole length along its own x axis, in the host's unit. */
  sizeX: length,
  /** Likewise along y. */
  sizeY: length,
  /** Likewise along z. */
  sizeZ: length,
  /** Derived: nothing further from its position is inside. */
  reach: local(f64()),
}

/** A region that notices triggers. Resize it with `write`, never `edit`. Its place and yaw are in its `Transform`. */
export type ZoneComponent = Component<typeof ZONE>

/** A zone has one row for each trigger that has entered and not left, in the order of entering. */
export const OCCUPANT = { who: entity() }
