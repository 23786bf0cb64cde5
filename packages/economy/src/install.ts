import { createComponent } from '@bitplay/core'
import { handleOf, joinSaves } from '@bitplay/core/plugin'
import { maySeeInventory } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { auditCrafts } from './crafts/audit.ts'
import { createCraftTables, STATION, type StationComponent } from './crafts/components.ts'
import { shareCraftEvents } from './crafts/events.ts'
import { retryHandOvers } from './crafts/hand-over.ts'
import { onCraftDue } from './crafts/queue.ts'
import { registerCraftRequests } from './crafts/requests.ts'
import { ESCROW, guardEscrows, type EscrowComponent } from './escrow.ts'
import { defineLootReward } from './loot/reward.ts'
import { LOOT, watchLootSources, type LootComponent } from './loot/sources.ts'
import { economyPlugin, economyState, type EconomyState } from './state.ts'
import { createTradeTables } from './trades/components.ts'
import { shareTradeEvents } from './trades/events.ts'
import { registerTradeRequests } from './trades/requests.ts'
import { watchTrades } from './trades/system.ts'

/** The settings of `installEconomy`. */
export interface EconomySettings {
  /** How loot on the ground is taken: `addPickup`'s `mode`. Default `'interact'`. */
  readonly pickupMode: 'touch' | 'interact'
  /** How many crafts one crafter may have, with those that wait to be handed over. Default 8. */
  readonly maxCrafts: number
  /** How far apart traders may be. `Infinity` needs no positions. Default 5 m. */
  readonly tradeRange: number
  /** How many stacks each side of a trade may offer. Default 16. */
  readonly maxOffers: number
  /** How long an invitation to trade stands. Default 30. */
  readonly inviteSeconds: number
}

/** The components and settings of the economy in one world. */
export interface Economy {
  /** On what `addLoot` was called for. Clients are not sent it. */
  readonly Loot: LootComponent
  /** On what `addStation` was called for. */
  readonly Station: StationComponent
  /** On a craft's materials, and on an offer in the middle of a swap. A placement rule can tell those by it. */
  readonly Escrow: EscrowComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: EconomySettings
}

/** Adds loot tables, crafting and trade, and `tradeSystem` to the step. Needs `installInventory`. */
export function installEconomy(world: World, options?: Partial<EconomySettings>): Economy {
  return economyPlugin.install(world, options, (settings) => createState(world, settings), connect).installed
}

/** What `installEconomy` returned. */
export function economyOf(world: World): Economy {
  return economyState(world).installed
}

function createState(world: World, settings: EconomySettings): EconomyState {
  const Loot = createComponent(world, 'economy.loot', LOOT)
  const Station = createComponent(world, 'economy.station', STATION, { replicate: 'all' })
  const Escrow = createComponent(world, 'economy.escrow', ESCROW, {
    replicate: (_world, eid, viewer) => maySeeInventory(world, viewer, eid),
    copy: false,
  })
  return {
    world,
    installed: Object.freeze({ Loot, Station, Escrow, settings }),
    loot: { entries: new Map(), includers: new Map() },
    lootSources: handleOf(world, Loot),
    recipes: new Map(),
    escrows: handleOf(world, Escrow),
    ...createCraftTables(world, Station, onCraftDue),
    ...createTradeTables(world),
  }
}

function connect(world: World, state: EconomyState): void {
  guardEscrows(state)
  defineLootReward(state)
  watchLootSources(state)
  retryHandOvers(state)
  joinSaves(world, { audit: (saved) => auditCrafts(state, saved) })
  shareCraftEvents(state)
  registerCraftRequests(state)
  watchTrades(state)
  shareTradeEvents(state)
  registerTradeRequests(state)
}
