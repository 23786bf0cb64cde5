import type { Component } from '@bitplay/core'
import {
  definePlugin,
  is,
  type Handle,
  type Members,
  type PoolHandle,
  type Ray,
  type Spares,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { CarrierFields, PROJECTILE, TriggerFields } from './components.ts'
import type { WeaponDefinition } from './definitions/define.ts'
import type { Weapons, WeaponsSettings } from './install.ts'

/** All that weapons keep for one world. */
export interface WeaponsState extends Weapons {
  readonly world: World
  readonly installed: Weapons
  /** By the item's tag id. */
  readonly definitions: Map<number, WeaponDefinition>
  readonly Trigger: Component<TriggerFields>
  readonly Carrier: Component<CarrierFields>
  readonly wielders: Handle
  readonly triggers: Handle
  readonly health: Handle
  readonly projectiles: PoolHandle<typeof PROJECTILE>
  /** The rows of `Projectile`, in no useful order. */
  readonly flying: Members
  /** The entities with `Carrier`: one, once a projectile has been fired. */
  readonly carriers: Members
  readonly rays: Spares<Ray>
  /** The index of the up axis in a position. */
  readonly up: 1 | 2
}

export const weaponsPlugin = definePlugin<WeaponsState, WeaponsSettings>({
  name: 'weapons',
  needs: ['inventory', 'combat'],
  defaults: { sweepRate: 60, dangerTime: 2 },
  checks: { sweepRate: is.between(1, 1000), dangerTime: is.nonNegative },
})

export const weaponsState = weaponsPlugin.stateOf
