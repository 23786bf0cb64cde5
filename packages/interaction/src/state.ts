import {
  notInstalled,
  type CoreState,
  type EntitySet,
  type Hooks,
  type Store,
  type WorldWith,
} from '@bitplay/core/internal'
import type { World } from 'bitecs'
import type { Behaviour } from './behaviours.ts'
import type { Interaction } from './install.ts'
import type { VisitFinder } from './triggers/visits.ts'

export const $interaction = Symbol('bitplay.interaction')

/** All that interaction keeps for one world. */
export interface InteractionState {
  readonly core: CoreState
  readonly installed: Interaction
  readonly store: Store
  readonly holdStore: Store
  /** The interactables that are enabled. */
  readonly enabled: EntitySet
  /** The entities with a `Hold`. */
  readonly holders: EntitySet
  /** The entities that `addTrigger` opted in, in play or not. */
  readonly triggers: EntitySet
  readonly visits: VisitFinder
  readonly behaviours: Hooks<{ readonly store: Store; readonly behaviour: Behaviour }>
}

/** For packages to which interaction is optional. */
export function findInteraction(world: World): InteractionState | undefined {
  return (world as WorldWith<typeof $interaction, InteractionState>)[$interaction]
}

export function interactionState(world: World): InteractionState {
  return findInteraction(world) ?? notInstalled('installInteraction')
}
