import {
  definePlugin,
  type Handle,
  type Hooks,
  type Members,
  type Nearby,
  type Spares,
  type SpatialIndex,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { Interaction, InteractionSettings } from './install.ts'
import type { AddedEffect } from './uses/effects.ts'
import type { Zones } from './zones/tables.ts'

/** All that interaction keeps for one world. */
export interface InteractionState {
  readonly world: World
  readonly installed: Interaction
  readonly interactables: Handle
  readonly holds: Handle
  /** The interactables that are enabled, with their ranges. */
  readonly enabled: SpatialIndex
  /** The entities with a `Hold`. */
  readonly holders: Members
  /** The triggers in play. */
  readonly triggers: SpatialIndex
  /** For any search. */
  readonly results: Spares<Nearby>
  readonly zones: Zones
  readonly effects: Hooks<AddedEffect>
}

export const interactionPlugin = definePlugin<InteractionState, InteractionSettings>({ name: 'interaction' })

export const interactionState = interactionPlugin.stateOf
