import { addSystem, createComponent } from '@bitplay/core'
import {
  createSpatialIndex,
  handleOf,
  Hooks,
  isOutOfPlay,
  Nearby,
  onCharacterChanged,
  onPlayChanged,
  Spares,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import {
  holdFields,
  INTERACTABLE,
  type HoldComponent,
  type InteractableComponent,
  type TriggerComponent,
  type ZoneComponent,
} from './components.ts'
import { addSaveHooks, validateInteractable } from './saving.ts'
import { interactionPlugin, interactionState, type InteractionState } from './state.ts'
import { abortHold, CANCELLED, finishHold, holdSystem } from './uses/holds.ts'
import { registerRequests } from './uses/requests.ts'
import { addZoneReactions } from './zones/occupants.ts'
import { zoneSystem } from './zones/system.ts'
import { createZones } from './zones/tables.ts'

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
  /** On what has had `addZone`: its measures. */
  readonly Zone: ZoneComponent
  /** Empty. */
  readonly settings: InteractionSettings
}

/** Sets up interaction, and adds `holdSystem` and `zoneSystem` to the step. Needs `installCore`. */
export function installInteraction(world: World, options?: Partial<InteractionSettings>): Interaction {
  return interactionPlugin.install(world, options, (settings) => createState(world, settings), connect).installed
}

function connect(world: World, state: InteractionState): void {
  onPlayChanged(world, (character, inPlay) => {
    if (!inPlay) abortHold(state, character, 'core.out-of-play')
  })
  onCharacterChanged(world, (_controller, previous) => abortHold(state, previous, CANCELLED))
  registerRequests(world)
  addSaveHooks(state)
  addZoneReactions(state)
  addSystem(world, holdSystem)
  addSystem(world, zoneSystem)
}

function createState(world: World, settings: InteractionSettings): InteractionState {
  const Interactable = createComponent(world, 'interaction.interactable', INTERACTABLE, {
    replicate: 'all',
    validate: validateInteractable,
  })
  const Hold = createComponent(world, 'interaction.hold', holdFields(finishHold), { replicate: 'all', copy: false })
  const Trigger = createComponent(world, 'interaction.trigger', {})
  const zones = createZones(world)
  const interactables = handleOf(world, Interactable)
  const holds = handleOf(world, Hold)
  return {
    world,
    installed: Object.freeze({ Interactable, Hold, Trigger, Zone: zones.Zone, settings }),
    interactables,
    holds,
    enabled: createSpatialIndex(world, Interactable, {
      filter: (eid) => Interactable.enabled[eid] === 1,
      radius: 'range',
    }),
    holders: holds.members(),
    triggers: createSpatialIndex(world, Trigger, {
      filter: (eid) => !isOutOfPlay(world, eid),
      controllers: true,
    }),
    results: new Spares(() => new Nearby()),
    zones,
    effects: new Hooks(),
  }
}

/** What `installInteraction` returned. */
export function interactionOf(world: World): Interaction {
  return interactionState(world).installed
}
