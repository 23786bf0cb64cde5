import { addSystem, createComponent } from '@bitplay/core'
import { checkOptions, Hooks, installPackage, membersOf, storeOf, type CoreState } from '@bitplay/core/internal'
import { onCharacterChanged, onPlayChanged } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import {
  holdFields,
  INTERACTABLE,
  type HoldComponent,
  type InteractableComponent,
  type TriggerComponent,
} from './components.ts'
import { breakHold, CANCELLED, finishHold, holdSystem } from './uses/holds.ts'
import { registerRequests } from './uses/requests.ts'
import { takePartInSaves, validateInteractable } from './saving.ts'
import { $interaction, interactionState, type InteractionState } from './state.ts'
import { VisitFinder } from './triggers/visits.ts'

/** The settings of `installInteraction`. It has none: each interactable has its own options. */
export type InteractionSettings = Readonly<Record<string, never>>

/** The components and settings of interaction in one world. */
export interface Interaction {
  /** Something that can be used: the options of `addInteractable`, and its cooldown. */
  readonly Interactable: InteractableComponent
  /** On a character while it holds an interaction. `getHold` reads it. */
  readonly Hold: HoldComponent
  /** On what has had `addTrigger`. It has no fields. */
  readonly Trigger: TriggerComponent
  /** Empty. */
  readonly settings: InteractionSettings
}

/** Sets up interaction, and adds `holdSystem` to the step. Needs `installCore`. */
export function installInteraction(world: World, options?: Partial<InteractionSettings>): Interaction {
  checkOptions('installInteraction', options, {})
  const state = installPackage(world, $interaction, 'installInteraction', createState)
  onPlayChanged(world, (character, inPlay) => {
    if (!inPlay) breakHold(state, character, 'core.out-of-play')
  })
  onCharacterChanged(world, (_controller, previous) => breakHold(state, previous, CANCELLED))
  registerRequests(world)
  takePartInSaves(state)
  addSystem(world, holdSystem)
  return state.installed
}

function createState(core: CoreState): InteractionState {
  const { world } = core
  const Interactable = createComponent(world, 'interaction.interactable', INTERACTABLE, {
    replicate: 'all',
    validate: validateInteractable,
  })
  const Hold = createComponent(world, 'interaction.hold', holdFields(finishHold), { replicate: 'all' })
  const Trigger = createComponent(world, 'interaction.trigger', {})
  const triggers = membersOf(Trigger)
  return {
    core,
    installed: Object.freeze({ Interactable, Hold, Trigger, settings: Object.freeze({}) }),
    store: storeOf(Interactable),
    holdStore: storeOf(Hold),
    enabled: membersOf(Interactable, (eid) => Interactable.enabled[eid] === 1),
    holders: membersOf(Hold),
    triggers,
    visits: new VisitFinder(core, triggers),
    behaviours: new Hooks(),
  }
}

/** What `installInteraction` returned. */
export function interactionOf(world: World): Interaction {
  return interactionState(world).installed
}
