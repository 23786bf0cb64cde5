import { coreOf } from '@bitplay/core'
import { definePlugin, is, type Handle } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { CraftTables } from './crafts/components.ts'
import type { Recipe } from './crafts/recipes.ts'
import type { Economy, EconomySettings } from './install.ts'
import type { LootTables } from './loot/define.ts'
import type { TradeTables } from './trades/components.ts'

export interface EconomyState extends CraftTables, TradeTables {
  readonly world: World
  readonly installed: Economy
  readonly loot: LootTables
  readonly lootSources: Handle
  readonly recipes: Map<string, Recipe>
  readonly escrows: Handle
}

const TRADE_METRES = 5

export const economyPlugin = definePlugin<EconomyState, EconomySettings>({
  name: 'economy',
  needs: ['inventory'],
  defaults: (world) => ({
    pickupMode: 'interact',
    maxCrafts: 8,
    tradeRange: TRADE_METRES * coreOf(world).settings.unitsPerMetre,
    maxOffers: 16,
    inviteSeconds: 30,
  }),
  checks: {
    pickupMode: is.oneOf('touch', 'interact'),
    maxCrafts: is.integer(1, 1000),
    tradeRange: is.orInfinity(is.positive),
    maxOffers: is.integer(1, 1000),
    inviteSeconds: is.positive,
  },
})

export const economyState = economyPlugin.stateOf
