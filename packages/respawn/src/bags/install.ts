import { onDeath } from '@bitplay/combat'
import { attach, createComponent, getController } from '@bitplay/core'
import { channelOf, checkEntity, checkOptions, handleOf, is } from '@bitplay/core/plugin'
import { onInventoryChanged } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { onWaitBegun } from '../events.ts'
import { respawnerOf } from '../lifecycle/status.ts'
import { respawnState } from '../state.ts'
import { guardBags } from './actions.ts'
import { DEATH_BAG, DEATH_DROP, type DeathBagComponent } from './components.ts'
import { dropBag } from './drop.ts'
import { BagDropped, BagExpired } from './events.ts'
import { destroyIfEmpty } from './expiry.ts'
import { followOwners, refreshOnChanges } from './rights.ts'
import { bagsPlugin, bagsState, type BagsState } from './state.ts'

/** The settings of `installDeathBags`. */
export interface DeathBagSettings {
  /** Whether a death drops a bag. Default true. */
  readonly drop: boolean
  /** Seconds until a bag goes, with all that is left in it; 0 for never. Default 600. */
  readonly lifetime: number
  /** Whether the owner's team may empty a bag too. Default true. */
  readonly teamCanAccess: boolean
  /** Seconds from the drop until anyone may empty a bag; 0 for at once. Default `Infinity`: never. */
  readonly publicAfter: number
  /** Items whose id or tags match one of these stay with the dead, in their slots. Default: none. */
  readonly keepTags: readonly string[]
  /** Whether a bag goes once it is empty. Default true. */
  readonly destroyEmpty: boolean
  /** The greatest distance from which a bag can be used. Default 3 m. */
  readonly range: number
  /** Returns a new entity, with components of your own, to become the bag. Default: a bare entity. */
  readonly createBag: ((world: World, player: number) => number) | undefined
}

/** The component and settings of death bags in one world. */
export interface DeathBags {
  /** On each bag. */
  readonly DeathBag: DeathBagComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: DeathBagSettings
}

/**
 * Makes whoever respawns drop a bag at its death, with its character's inventory or, if that has none, its own.
 * Needs `installRespawn` and `installInventory`.
 */
export function installDeathBags(world: World, options?: Partial<DeathBagSettings>): DeathBags {
  return bagsPlugin.install(world, options, (settings) => createState(world, settings), connect).installed
}

function connect(world: World, bags: BagsState): void {
  const { settings } = bags.installed
  if (settings.drop) onWaitBegun(world, (player) => dropBag(bags, player))
  onDeath(world, (victim) => {
    const dropsAnyway = settings.drop && respawnerOf(bags.respawn, victim) !== 0
    if (!dropsAnyway && bags.droppers.holderOf(victim) !== 0) dropBag(bags, getController(world, victim) || victim)
  })
  if (settings.destroyEmpty) onInventoryChanged(world, (holder) => destroyIfEmpty(bags, holder))
  followOwners(bags)
  guardBags(bags)
  refreshOnChanges(bags)
}

function createState(world: World, settings: DeathBagSettings): BagsState {
  const DeathBag = createComponent(world, 'respawn.death-bag', DEATH_BAG, { replicate: 'all' })
  const DeathDrop = createComponent(world, 'respawn.death-drop', DEATH_DROP)
  const handle = handleOf(world, DeathBag)
  const owners = handle.column('owner')
  return {
    world,
    installed: Object.freeze({ DeathBag, settings }),
    handle,
    bagsOf: (owner) => owners.referrers(owner),
    DeathDrop,
    droppers: handleOf(world, DeathDrop),
    dropped: channelOf(world, BagDropped),
    expired: channelOf(world, BagExpired),
    respawn: respawnState(world),
  }
}

/** What `installDeathBags` returned. */
export function deathBagsOf(world: World): DeathBags {
  return bagsState(world).installed
}

/** The options of `addDeathDrop`. */
export interface DeathDropOptions {
  /** Whether anyone may empty the bag at once. Default true; false leaves that to the settings, as for a player's. */
  isPublic?: boolean
}

/** Makes an NPC, a crate or anything else with health drop a bag at its death, though it does not respawn. Returns `eid`. */
export function addDeathDrop(world: World, eid: number, options: DeathDropOptions = {}): number {
  const { DeathDrop } = bagsState(world)
  checkEntity(world, 'addDeathDrop', eid)
  checkOptions('addDeathDrop', options, { isPublic: is.boolean })
  return attach(world, eid, DeathDrop, options)
}
