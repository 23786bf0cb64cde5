import { installCombat, type Combat, type CombatSettings } from '@bitplay/combat'
import { installCore, type Core, type CoreOptions } from '@bitplay/core'
import { checkOptions, is, type Checks } from '@bitplay/core/plugin'
import { installInteraction, type Interaction, type InteractionSettings } from '@bitplay/interaction'
import { installInventory, type Inventories, type InventorySettings } from '@bitplay/inventory'
import { installLocks, type Locks, type LocksOptions } from '@bitplay/locks'
import {
  installDeathBags,
  installRespawn,
  type DeathBags,
  type DeathBagSettings,
  type Respawn,
  type RespawnSettings,
} from '@bitplay/respawn'
import { installSpawning, type Spawning, type SpawningOptions } from '@bitplay/spawning'
import { installTeams, type Teams, type TeamsSettings } from '@bitplay/teams'
import type { World } from 'bitecs'

/** Each package's own options, as its `installX` takes them. All default to that package's defaults. */
export interface GameplayOptions {
  /** For `installCore`. */
  core?: CoreOptions
  /** For `installTeams`. */
  teams?: Partial<TeamsSettings>
  /** For `installCombat`. */
  combat?: Partial<CombatSettings>
  /** For `installInteraction`. */
  interaction?: Partial<InteractionSettings>
  /** For `installInventory`. */
  inventory?: Partial<InventorySettings>
  /** For `installSpawning`. */
  spawning?: SpawningOptions
  /** For `installRespawn`. */
  respawn?: Partial<RespawnSettings>
  /** For `installDeathBags`. */
  deathBags?: Partial<DeathBagSettings>
  /** For `installLocks`. */
  locks?: LocksOptions
}

/** What each `installX` returned: that package's components and settings. */
export interface Gameplay {
  /** As `coreOf` gives it. */
  readonly core: Core
  /** As `teamsOf` gives it. */
  readonly teams: Teams
  /** As `combatOf` gives it. */
  readonly combat: Combat
  /** As `interactionOf` gives it. */
  readonly interaction: Interaction
  /** As `inventoryOf` gives it. */
  readonly inventory: Inventories
  /** As `spawningOf` gives it. */
  readonly spawning: Spawning
  /** As `respawnOf` gives it. */
  readonly respawn: Respawn
  /** As `deathBagsOf` gives it. */
  readonly deathBags: DeathBags
  /** As `locksOf` gives it. */
  readonly locks: Locks
}

const CHECKS: Checks<GameplayOptions> = {
  core: is.object,
  teams: is.object,
  combat: is.object,
  interaction: is.object,
  inventory: is.object,
  spawning: is.object,
  respawn: is.object,
  deathBags: is.object,
  locks: is.object,
}

/** Installs core and every feature. Their systems run in the order of the calls below. */
export function installGameplay(world: World, options: GameplayOptions = {}): Gameplay {
  checkOptions('installGameplay', options, CHECKS)
  return {
    core: installCore(world, options.core),
    teams: installTeams(world, options.teams),
    combat: installCombat(world, options.combat),
    interaction: installInteraction(world, options.interaction),
    inventory: installInventory(world, options.inventory),
    spawning: installSpawning(world, options.spawning),
    respawn: installRespawn(world, options.respawn),
    deathBags: installDeathBags(world, options.deathBags),
    locks: installLocks(world, options.locks),
  }
}
