import { addLethalHook, onDeath } from '@bitplay/combat'
import {
  addActionVeto,
  addStatSource,
  addSystem,
  coreOf,
  createComponent,
  getCharacter,
  replicateEvent,
  type Component,
} from '@bitplay/core'
import { handleOf, onPlayChanged } from '@bitplay/core/plugin'
import { addInteractionEffect, interactionOf } from '@bitplay/interaction'
import { teamHandleOf } from '@bitplay/teams'
import type { World } from 'bitecs'
import { Downed, downedFields, HelpedUp, type DownedComponent } from './components.ts'
import { bleedOut, downedSystem, endDowned, takeLethalHit } from './falling.ts'
import { checkHelpUp, helpUp } from './helping.ts'
import { downedPlugin, downedState, type DownedWorld } from './state.ts'

/** The settings of `installDowned`. */
export interface DownedSettings {
  /** The points that it takes to finish off one who has just gone down. Default 30. */
  readonly health: number
  /** The seconds until the downed die, or `Infinity`. Default 30. */
  readonly bleedOut: number
  /** The seconds for which a teammate must hold `interact`. Default 3. */
  readonly reviveTime: number
  /** The health that the revived have. Default 30. */
  readonly reviveHealth: number
  /** What the prompt says. Default "Revive". */
  readonly text: string
  /** A component: those who have it, themselves or through their controller, go down and count as standing. Default: players. */
  readonly only: Component | undefined
}

/** The component and settings of the downed state in one world. */
export interface DownedFeature {
  /** On a character while it is down. `watch` it to lay the character down. */
  readonly DownedState: DownedComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: DownedSettings
}

const NO_SHIELD = Object.freeze({ multiply: 0 })

/**
 * Makes a lethal hit down a player who has a teammate standing, and adds `downedSystem` to the step.
 * Needs `installTeams`, `installCombat` and `installInteraction`.
 */
export function installDowned(world: World, options?: Partial<DownedSettings>): DownedFeature {
  return downedPlugin.install(world, options, (settings) => createState(world, settings), connect).installed
}

/** What `installDowned` returned. */
export function downedOf(world: World): DownedFeature {
  return downedState(world).installed
}

function createState(world: World, settings: DownedSettings): DownedWorld {
  const eligible = handleOf(world, settings.only ?? (coreOf(world).Player as Component), 'installDowned').members()
  const DownedState = createComponent(world, 'respawn.downed', downedFields(bleedOut), { replicate: 'all' })
  const handle = handleOf(world, DownedState)
  return {
    world,
    installed: Object.freeze({ DownedState, settings }),
    handle,
    downed: handle.members(),
    eligible,
    interactables: handleOf(world, interactionOf(world).Interactable),
    teams: teamHandleOf(world),
  }
}

function connect(world: World, state: DownedWorld): void {
  const { handle } = state
  const { DownedState, settings } = state.installed
  addLethalHook(world, (hit) => takeLethalHit(state, hit), { only: settings.only ?? coreOf(world).Player })
  addActionVeto(world, (character) => handle.has(character) && 'You are down.')
  const downed = (_eid: number, stat: string): typeof NO_SHIELD | 0 => (stat === 'maxShield' ? NO_SHIELD : 0)
  addStatSource(world, downed, { only: DownedState })
  addInteractionEffect(world, DownedState, {
    action: 'revive',
    text: settings.text,
    holdDuration: settings.reviveTime,
    gate: true,
    check: (helper, target) => checkHelpUp(world, target, helper),
    perform: (helper, target) => helpUp(world, target, helper),
  })
  onDeath(world, (victim) => endDowned(state, getCharacter(world, victim)))
  // The death of one who was down leaves as many standing as before.
  onPlayChanged(world, (character, inPlay) => inPlay || handle.has(character) || downedSystem(world))
  replicateEvent(world, Downed)
  replicateEvent(world, HelpedUp)
  addSystem(world, downedSystem)
}
