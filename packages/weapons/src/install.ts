import { combatOf } from '@bitplay/combat'
import { coreOf, createComponent, createPool, replicateEvent } from '@bitplay/core'
import { handleOf, keepPositionHistory, onLevelReset, Ray, Spares } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import {
  carrierFields,
  PROJECTILE,
  triggerFields,
  wieldingFields,
  type ProjectilePool,
  type WieldingComponent,
} from './components.ts'
import { Fired, ProjectileEnded } from './events.ts'
import { fireWhenReady } from './firing/trigger.ts'
import { warnSpawning } from './projectiles/danger.ts'
import { sweepProjectiles } from './projectiles/sweep.ts'
import { registerWeaponRequests } from './requests.ts'
import { weaponsPlugin, weaponsState, type WeaponsState } from './state.ts'
import { finishReload } from './wielding/reload.ts'
import { followWielders } from './wielding/upkeep.ts'

/** The settings of `installWeapons`. */
export interface WeaponsSettings {
  /** How many times a second projectiles are tested for hits, whatever the length of a step. Default 60. */
  readonly sweepRate: number
  /** Spawning avoids the places that a projectile will reach within so many seconds; 0 for no such care. Default 2. */
  readonly dangerTime: number
}

/** The components and settings of weapons in one world. */
export interface Weapons {
  /** On a character that has wielded or aimed. Read it; change it through the actions. */
  readonly Wielding: WieldingComponent
  /** A row for each projectile. */
  readonly Projectile: ProjectilePool
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: WeaponsSettings
}

/** Adds guns, projectiles and melee. It adds no system, since all runs on deadlines. Needs `installInventory` and `installCombat`. */
export function installWeapons(world: World, options?: Partial<WeaponsSettings>): Weapons {
  return weaponsPlugin.install(world, options, (settings) => createState(world, settings), connect).installed
}

/** What `installWeapons` returned. */
export function weaponsOf(world: World): Weapons {
  return weaponsState(world).installed
}

function createState(world: World, settings: WeaponsSettings): WeaponsState {
  const Wielding = createComponent(world, 'weapons.wielding', wieldingFields(finishReload), { replicate: 'all' })
  const Trigger = createComponent(world, 'weapons.trigger', triggerFields(fireWhenReady), { replicate: 'owner' })
  const Carrier = createComponent(world, 'weapons.carrier', carrierFields(sweepProjectiles), { copy: false })
  const Projectile = createPool(world, 'weapons.projectile', PROJECTILE, {
    replicate: 'all',
    copy: false,
    blockSize: 64,
  })
  const installed = Object.freeze({ Wielding, Projectile, settings })
  const projectiles = handleOf(world, Projectile)
  return {
    ...installed,
    world,
    installed,
    definitions: new Map(),
    Trigger,
    Carrier,
    wielders: handleOf(world, Wielding),
    triggers: handleOf(world, Trigger),
    health: handleOf(world, combatOf(world).Health),
    projectiles,
    flying: projectiles.members(),
    carriers: handleOf(world, Carrier).members(),
    rays: new Spares(() => new Ray(world)),
    up: coreOf(world).settings.up === 'y' ? 1 : 2,
  }
}

function connect(world: World, state: WeaponsState): void {
  followWielders(state)
  warnSpawning(state)
  keepPositionHistory(world)
  // The reset itself spares a carrier that `keep` accepts, and brings back one that was there when the level was built.
  onLevelReset(world, () => state.flying.toArray().forEach((row) => state.projectiles.remove(row)))
  registerWeaponRequests(world)
  replicateEvent(world, Fired)
  replicateEvent(world, ProjectileEnded)
}
