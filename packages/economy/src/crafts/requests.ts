import { defineRequest, registerRequest, request, tag, u32, type Result } from '@bitplay/core'
import type { World } from 'bitecs'
import { refuseClosedInventory } from '../actions.ts'
import type { EconomyState } from '../state.ts'
import { cancelCraft } from './cancel.ts'
import { craft } from './craft.ts'
import { collectCrafts } from './hand-over.ts'

const Craft = defineRequest('economy.craft', { recipe: tag() }, { answer: { id: u32() } })
/** An `id` of 0 leaves the choice to `cancelCraft`. */
const CancelCraft = defineRequest('economy.cancel-craft', { id: u32() })
const CollectCrafts = defineRequest('economy.collect-crafts', {})

const PREDICTED = { predict: 'optional' } as const

export function registerCraftRequests({ world }: EconomyState): void {
  registerRequest(
    world,
    Craft,
    (player, { recipe }) => refuseClosedInventory(world, player) ?? craft(world, player, recipe),
    PREDICTED,
  )
  registerRequest(world, CancelCraft, (player, { id }) => cancelCraft(world, player, id || undefined), PREDICTED)
  registerRequest(world, CollectCrafts, (player) => collectCrafts(world, player), PREDICTED)
}

/** Asks for `craft`. The player's inventory must pass `checkInventoryAccess`. */
export function requestCraft(world: World, player: number, recipe: string): Promise<Result<{ id: number }>> {
  return request(world, player, Craft, { recipe })
}

/** Asks for `cancelCraft`. The dead may too. */
export function requestCancelCraft(world: World, player: number, id?: number): Promise<Result> {
  return request(world, player, CancelCraft, { id })
}

/** Asks for `collectCrafts`. */
export function requestCollectCrafts(world: World, player: number): Promise<Result> {
  return request(world, player, CollectCrafts)
}
