import { attach, detach, emit, getTime, OK, refuse, type Result } from '@bitplay/core'
import type { World } from 'bitecs'
import { act, checkOf } from '../actions.ts'
import type { EconomyState } from '../state.ts'
import { TradeInvited, TradeOpened } from './events.ts'
import { findPlayer, partnerOf } from './queries.ts'
import { callOff, refuseHindered, revise } from './sides.ts'

/** Opens a trade between two players without asking either. Where a player asks, use `inviteToTrade`. */
export function openTrade(world: World, a: number, b: number): Result {
  return act(world, (state) => {
    const pair = findPair(state, a, b)
    if (!pair.ok) return pair
    open(state, pair.player, pair.partner)
    return OK
  })
}

/** What `openTrade` would answer on the authority. It changes nothing. */
export const checkOpenTrade: typeof openTrade = checkOf(openTrade)

/**
 * Invites another player, in place of any earlier invitation by `who`. If that player has invited `who`, the trade
 * opens, and a success says so in `opened`. Until then the other is bound to nothing.
 */
export function inviteToTrade(world: World, who: number, other: number): Result<{ opened: boolean }> {
  return act(world, (state) => {
    const pair = findPair(state, who, other)
    if (!pair.ok) return pair
    const { player, partner } = pair
    const opened = hasInvited(state, partner, player)
    if (opened) open(state, partner, player)
    else invite(state, player, partner)
    return { ok: true, opened }
  })
}

/** What `inviteToTrade` would answer on the authority. It changes nothing. */
export const checkInviteToTrade: typeof inviteToTrade = checkOf(inviteToTrade)

function findPair(state: EconomyState, a: number, b: number): Result<{ player: number; partner: number }> {
  const [first, second] = [findPlayer(state.world, a), findPlayer(state.world, b)]
  if (!first.ok) return first
  if (!second.ok) return second
  const [player, partner] = [first.player, second.player]
  if (player === partner) return refuse('economy.same-player', 'You cannot trade with yourself.')
  if (partnerOf(state, player) !== 0 || partnerOf(state, partner) !== 0)
    return refuse('economy.busy', 'One of you is trading already.')
  return refuseHindered(state, player, partner) ?? { ok: true, player, partner }
}

function hasInvited({ Invite, invites }: EconomyState, player: number, partner: number): boolean {
  return invites.has(player) && Invite.to[player] === partner
}

function invite(state: EconomyState, player: number, partner: number): void {
  const { world, installed, Invite } = state
  if (!hasInvited(state, player, partner)) emit(world, TradeInvited, { player, partner })
  attach(world, player, Invite, { to: partner, expiresAt: getTime(world) + installed.settings.inviteSeconds })
}

function open(state: EconomyState, player: number, partner: number): void {
  const { world, Trader, traders, Invite, invites } = state
  for (const side of [player, partner]) {
    // A side whose partner has gone since the last step.
    if (traders.has(side)) callOff(state, side, 'left')
    if (invites.has(side)) detach(world, side, Invite)
  }
  attach(world, player, Trader, { partner })
  attach(world, partner, Trader, { partner: player })
  emit(world, TradeOpened, { player, partner })
  revise(state, player, partner)
}
