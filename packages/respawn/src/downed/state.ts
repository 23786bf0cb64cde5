import { definePlugin, is, type Handle, type Members } from '@bitplay/core/plugin'
import type { TeamHandle } from '@bitplay/teams'
import type { World } from 'bitecs'
import type { DownedFeature, DownedSettings } from './install.ts'

/** All that the downed state keeps for one world. */
export interface DownedWorld {
  readonly world: World
  readonly installed: DownedFeature
  readonly handle: Handle
  readonly downed: Members
  /** Those who can be downed, and so can also stand: the holders of `only`. */
  readonly eligible: Members
  readonly interactables: Handle
  readonly teams: TeamHandle
}

export const downedPlugin = definePlugin<DownedWorld, DownedSettings>({
  name: 'downed',
  needs: ['teams', 'combat', 'interaction'],
  defaults: { health: 30, bleedOut: 30, reviveTime: 3, reviveHealth: 30, text: 'Revive', only: undefined },
  checks: {
    health: is.positive,
    bleedOut: is.orInfinity(is.positive),
    reviveTime: is.between(0, 1e9),
    reviveHealth: is.positive,
    text: is.string,
    only: is.object,
  },
})

export const { stateOf: downedState, findState: findDowned } = downedPlugin
