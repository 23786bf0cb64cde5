import {
  attach,
  batch,
  coreOf,
  OK,
  refuse,
  write,
  type CoreReason,
  type Exchange,
  type Position,
  type Refusal,
  type Result,
} from '@bitplay/core'
import {
  checkEntity,
  checkOptions,
  exists,
  is,
  isAuthority,
  noEntity,
  NOT_AUTHORITY,
  refuseValue,
  setTransform,
  type Checks,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { interactionState } from '../state.ts'

/** The options of `addInteractable`. Conditions and costs come before what the thing does, and rewards after. */
export interface InteractableOptions extends Exchange {
  /** What the prompt says. */
  text: string
  /** Gives it a `Transform` here. Default: wherever the entity is already. */
  position?: Position
  /** The greatest distance from a user's feet. `Infinity` needs neither a position nor sight. Default 3 m. */
  range?: number
  /** Sight lines stop this far short of it, so that its own body or the floor does not hide it. Default 0.1 m. */
  radius?: number
  /** `findInteractable` prefers the higher, however much nearer the lower is. Default 0. */
  priority?: number
  /** The seconds for which it must be held. Default 0: it is used at once. */
  holdDuration?: number
  /** The seconds after each use for which nobody can use it. Default 0. */
  cooldown?: number
  /** Whether it can be found and used. Default true. */
  enabled?: boolean
}

/** How far short of a thing sight lines stop by default. */
export const RADIUS_METRES = 0.1

const CHECKS: Checks<InteractableOptions> = {
  conditions: is.parts,
  costs: is.parts,
  rewards: is.parts,
  text: is.required(is.string),
  position: is.position,
  range: is.orInfinity(is.nonNegative),
  radius: is.nonNegative,
  priority: is.number,
  holdDuration: is.between(0, 1e9),
  cooldown: is.between(0, 1e9),
  enabled: is.boolean,
}

/** Makes an entity something that can be used. Returns `eid`. */
export function addInteractable(world: World, eid: number, options: InteractableOptions): number {
  const { installed } = interactionState(world)
  checkEntity(world, 'addInteractable', eid)
  checkOptions('addInteractable', options, CHECKS)
  const { unitsPerMetre } = coreOf(world).settings
  const { position, range = 3 * unitsPerMetre, radius = RADIUS_METRES * unitsPerMetre, ...rest } = options
  return batch(world, () => {
    if (position) setTransform(world, eid, position)
    return attach(world, eid, installed.Interactable, { ...rest, range, radius })
  })
}

/** Lets an entity, usually a character, set off touch pickups, proximity doors and zones. Returns `eid`. */
export function addTrigger(world: World, eid: number): number {
  const { installed } = interactionState(world)
  checkEntity(world, 'addTrigger', eid)
  return attach(world, eid, installed.Trigger)
}

export function notInteractable(eid: number): Refusal<'interaction.no-interactable'> {
  return refuse('interaction.no-interactable', `Entity ${eid} is no interactable.`)
}

/** Switches an interactable on or off. One that is off is not found, refuses to be used, and loses its holds. */
export function setInteractableEnabled(
  world: World,
  eid: number,
  enabled: boolean,
): Result<object, CoreReason | 'interaction.no-interactable'> {
  const { interactables, installed } = interactionState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, eid)) return noEntity(eid)
  if (!interactables.has(eid)) return notInteractable(eid)
  const refusal = refuseValue('enabled', enabled, is.boolean)
  if (refusal) return refusal
  write(world, eid, installed.Interactable, { enabled })
  return OK
}
