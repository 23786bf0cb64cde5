export type { ItemAmount } from './holdings.ts'
export { economyOf, installEconomy, type Economy, type EconomySettings } from './install.ts'

export { defineLoot } from './loot/define.ts'
export type { LootEntry } from './loot/entries.ts'
export { getLootOdds, type LootOdds } from './loot/odds.ts'
export { lootReward } from './loot/reward.ts'
export { checkRollLoot, LootRolled, rollLoot, type LootOptions, type LootOutcome } from './loot/roll.ts'
export { addLoot, type LootSourceOptions } from './loot/sources.ts'

export { cancelCraft, checkCancelCraft } from './crafts/cancel.ts'
export { checkCraft, craft } from './crafts/craft.ts'
export { CraftCancelled, CraftFinished, CraftHeld, CraftQueued, CraftsChanged } from './crafts/events.ts'
export { checkCollectCrafts, collectCrafts } from './crafts/hand-over.ts'
export { getCrafts, type Craft } from './crafts/queries.ts'
export { defineRecipe, getRecipe, getRecipeIds, type Recipe, type RecipeOptions } from './crafts/recipes.ts'
export { requestCancelCraft, requestCollectCrafts, requestCraft } from './crafts/requests.ts'
export { addStation, type StationOptions } from './crafts/stations.ts'

export { acceptTrade, checkAcceptTrade } from './trades/accept.ts'
export { cancelTrade, checkCancelTrade } from './trades/cancel.ts'
export type { OfferedStack } from './trades/components.ts'
export { TradeCancelled, TradeChanged, TradeCompleted, TradeInvited, TradeOpened } from './trades/events.ts'
export { checkOfferStack, checkWithdrawStack, offerStack, withdrawStack } from './trades/offers.ts'
export { checkInviteToTrade, checkOpenTrade, inviteToTrade, openTrade } from './trades/open.ts'
export { getTrade, getTradeInvites, type Trade, type TradeParty } from './trades/queries.ts'
export {
  requestAcceptTrade,
  requestCancelTrade,
  requestOfferStack,
  requestInviteToTrade,
  requestWithdrawStack,
} from './trades/requests.ts'
export { tradeSystem } from './trades/system.ts'
