import { defineLoot, defineRecipe, installEconomy, lootReward } from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import type { World } from 'bitecs'

/** By recipe: the one item that it makes, if any. Loot has its own event. */
export const PRODUCTS = { vest: 'vest', key: 'key', gamble: '', rite: '' }

/** Installs the economy, with the game's tables and recipes. Returns the resource that lets a rite's reward through. */
export function addEconomyRules(world: World) {
  installEconomy(world, { maxCrafts: 3, maxOffers: 3, tradeRange: 15, inviteSeconds: 4 })
  defineLoot(world, 'hoard', {
    allOf: [
      { item: 'gold', count: [0, 6] },
      { table: 'scrap', rolls: [0, 2] },
    ],
  })
  defineLoot(world, 'scrap', {
    oneOf: [
      { item: 'ore', count: [1, 4], traits: { quality: 1 } },
      { item: 'key', conditions: [{ type: 'awake' }], chance: 0.5 },
      { nothing: true, weight: 2 },
    ],
  })
  const gold = play.itemCost('gold', 2)
  const { itemReward } = play
  defineRecipe(world, 'vest', { costs: [gold, play.itemCost('ore')], rewards: [itemReward('vest')], seconds: 3 })
  defineRecipe(world, 'key', { costs: [gold], rewards: [itemReward('key')], seconds: 0, station: 'bench' })
  defineRecipe(world, 'gamble', { costs: [gold], rewards: [lootReward('hoard')], seconds: 1.5 })
  // No inventory changes with the omen, so these crafts wait for `collectCrafts`.
  const Omen = play.createResource(world, 'game.omen', { good: play.bool() })
  play.defineReward(world, 'omen', () => Omen.good[0] === 1)
  const blood = { costs: [play.healthCost(5)], refunds: [play.healthReward(5)] }
  defineRecipe(world, 'rite', { ...blood, rewards: [{ type: 'omen' }], seconds: 0 })
  return Omen
}
