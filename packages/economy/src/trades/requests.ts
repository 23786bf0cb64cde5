import { bool, defineRequest, entity, f64, registerRequest, request, u32, type Result } from '@bitplay/core'
import type { World } from 'bitecs'
import { refuseClosedInventory } from '../actions.ts'
import type { EconomyState } from '../state.ts'
import { acceptTrade } from './accept.ts'
import { cancelTrade } from './cancel.ts'
import { offerStack, withdrawStack } from './offers.ts'
import { inviteToTrade } from './open.ts'
import { partnerOf } from './queries.ts'

const Invite = defineRequest('economy.invite-to-trade', { other: entity() }, { answer: { opened: bool() } })
/** `whole` stands for no `count`, so that a count of 0 is refused and never offers all. */
const Offer = defineRequest('economy.offer-stack', { stack: f64(), count: u32(), whole: bool() })
const Withdraw = defineRequest('economy.withdraw-stack', { stack: f64() })
/** No trade has the default revision, 0. */
const Accept = defineRequest('economy.accept-trade', { revision: u32() }, { answer: { completed: bool() } })
const Cancel = defineRequest('economy.cancel-trade', {})

export function registerTradeRequests(state: EconomyState): void {
  const { world } = state
  registerRequest(world, Invite, (player, { other }) => inviteToTrade(world, player, other))
  registerRequest(
    world,
    Offer,
    (player, { stack, count, whole }) =>
      refuseClosedInventory(world, player) ?? offerStack(world, player, stack, whole ? undefined : count),
  )
  registerRequest(world, Withdraw, (player, { stack }) => withdrawStack(world, player, stack))
  registerRequest(
    world,
    Accept,
    (player, { revision }) =>
      refuseClosedInventory(world, player) ??
      refuseClosedInventory(world, partnerOf(state, player)) ??
      acceptTrade(world, player, revision),
  )
  registerRequest(world, Cancel, (player) => cancelTrade(world, player))
}

/** Asks for `inviteToTrade`: the trade opens once each player has asked for the other. */
export function requestInviteToTrade(
  world: World,
  player: number,
  other: number,
): Promise<Result<{ opened: boolean }>> {
  return request(world, player, Invite, { other })
}

/** Asks for `offerStack`. The player's inventory must pass `checkInventoryAccess`. */
export function requestOfferStack(world: World, player: number, stack: number, count?: number): Promise<Result> {
  return request(world, player, Offer, { stack, count, whole: count === undefined })
}

/** Asks for `withdrawStack`. */
export function requestWithdrawStack(world: World, player: number, stack: number): Promise<Result> {
  return request(world, player, Withdraw, { stack })
}

/**
 * Asks for `acceptTrade`. `revision` is that of the trade as the player was shown it, not as it is at the click.
 * Both players' inventories must pass `checkInventoryAccess`.
 */
export function requestAcceptTrade(
  world: World,
  player: number,
  revision: number,
): Promise<Result<{ completed: boolean }>> {
  return request(world, player, Accept, { revision })
}

/** Asks for `cancelTrade`. */
export function requestCancelTrade(world: World, player: number): Promise<Result> {
  return request(world, player, Cancel)
}
