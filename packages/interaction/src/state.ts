import { definePlugin, type Handle, type Hooks, type Members } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { Interaction, InteractionSettings } from './install.ts'
import type { VisitFinder } from './triggers/visits.ts'
import type { AddedEffect } from './uses/effects.ts'

/** All that interaction keeps for one world. */
export interface InteractionState {
  readonly world: World
  readonly installed: Interaction
  readonly interactables: Handle
  readonly holds: Handle
  readonly transforms: Handle
  /** The interactables that are enabled. */
  readonly enabled: Members
  /** The entities with a `Hold`. */
  readonly holders: Members
  readonly visits: VisitFinder
  readonly effects: Hooks<AddedEffect>
}

export const interactionPlugin = definePlugin<InteractionState, InteractionSettings>({ name: 'interaction' })

export const interactionState = interactionPlugin.stateOf
