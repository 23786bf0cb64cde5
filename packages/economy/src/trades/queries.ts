import { getController, getPlayer, refuse, type Result } from '@bitplay/core'
import { exists, noEntity, sortBySerial } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { economyState, type EconomyState } from '../state.ts'
import type { OfferedStack } from './components.ts'

/** What one player brings to a trade. */
export interface TradeParty {
  /** Whose side it is. */
  readonly player: number
  /** In the order of offering. */
  readonly offer: readonly OfferedStack[]
  /** Whether it has accepted both offers as they are now. */
  readonly accepted: boolean
}

/** An open trade, as one of its players sees it. */
export interface Trade {
  /** The side of whoever asked. */
  readonly mine: TradeParty
  /** The partner's. */
  readonly theirs: TradeParty
  /** Changes with either offer. Pass the one that was on screen to `requestAcceptTrade`. */
  readonly revision: number
}

const NO_TRADE = Object.freeze(refuse('economy.no-trade', 'You are not trading.'))

/** The trade that `who` is in, or `undefined`. A client knows only its own player's. */
export function getTrade(world: World, who: number): Trade | undefined {
  const state = economyState(world)
  const found = findTrade(state, who)
  if (!found.ok) return undefined
  const { offer, accepted, revision } = state.Trader
  const sideOf = (player: number): TradeParty => ({ player, offer: offer[player], accepted: accepted[player] === 1 })
  return { mine: sideOf(found.player), theirs: sideOf(found.partner), revision: revision[found.player] }
}

/** The players whose invitations to `who` stand, oldest player first. */
export function getTradeInvites(world: World, who: number): number[] {
  const { invites } = economyState(world)
  const found = findPlayer(world, who)
  return found.ok ? sortBySerial(world, invites.column('to').referrers(found.player)) : []
}

/** The player that `who` is, or is the character of. */
export function findPlayer(world: World, who: number): Result<{ player: number }> {
  if (!exists(world, who)) return noEntity(who)
  const player = getPlayer(world, who)
  if (player !== 0 && (player === who || player === getController(world, who))) return { ok: true, player }
  return refuse('core.no-player', `Entity ${who} is neither a player nor a player's character.`)
}

/** 0 unless both name each other. A side is alone if its partner was removed, or if it was imported from another world. */
export function partnerOf({ Trader, traders }: EconomyState, player: number): number {
  const partner = traders.has(player) ? Trader.partner[player] : 0
  return partner !== player && traders.has(partner) && Trader.partner[partner] === player ? partner : 0
}

export function findTrade(state: EconomyState, who: number): Result<{ player: number; partner: number }> {
  const found = findPlayer(state.world, who)
  if (!found.ok) return found
  const partner = partnerOf(state, found.player)
  return partner === 0 ? NO_TRADE : { ...found, partner }
}
