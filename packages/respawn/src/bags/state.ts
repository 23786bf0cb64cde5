import { coreOf, type Component } from '@bitplay/core'
import { definePlugin, is, type Channel, type Handle } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { RespawnWorld } from '../state.ts'
import type { DEATH_DROP } from './components.ts'
import type { BagDropped, BagExpired } from './events.ts'
import type { DeathBags, DeathBagSettings } from './install.ts'

/** All that death bags keep for one world. */
export interface BagsState {
  readonly world: World
  readonly installed: DeathBags
  /** On `DeathBag`. */
  readonly handle: Handle
  /** The bags that an entity owns, in no useful order. */
  readonly bagsOf: (owner: number) => number[]
  readonly DeathDrop: Component<typeof DEATH_DROP>
  readonly droppers: Handle
  readonly dropped: Channel<typeof BagDropped>
  readonly expired: Channel<typeof BagExpired>
  readonly respawn: RespawnWorld
}

export const bagsPlugin = definePlugin<BagsState, DeathBagSettings>({
  name: 'deathBags',
  needs: ['respawn', 'inventory'],
  defaults: (world) => ({
    drop: true,
    lifetime: 600,
    teamCanAccess: true,
    publicAfter: Infinity,
    destroyEmpty: true,
    createBag: undefined,
    range: 3 * coreOf(world).settings.unitsPerMetre,
    keepTags: [],
  }),
  checks: {
    drop: is.boolean,
    lifetime: is.nonNegative,
    teamCanAccess: is.boolean,
    publicAfter: is.orInfinity(is.nonNegative),
    keepTags: is.listOf(is.tag),
    destroyEmpty: is.boolean,
    range: is.orInfinity(is.nonNegative),
    createBag: is.function,
  },
})

export const bagsState = bagsPlugin.stateOf
