import {
  checkCanAct,
  detach,
  distanceBetween,
  emit,
  getPosition,
  refuse,
  write,
  writeResource,
  type Payload,
  type Refusal,
} from '@bitplay/core'
import { isDestroyed } from '@bitplay/core/plugin'
import { nextNumber } from '../actions.ts'
import type { EconomyState } from '../state.ts'
import { TradeCancelled, TradeChanged } from './events.ts'
import { partnerOf } from './queries.ts'

type Cause = Payload<typeof TradeCancelled>['cause']
type Hindrance = Exclude<Cause, 'cancelled'>

const REFUSALS: Record<Hindrance, Refusal> = {
  left: Object.freeze(refuse('core.no-player', 'One of you is leaving.')),
  'out-of-play': Object.freeze(refuse('core.out-of-play', 'Both of you must be in play.')),
  'too-far': Object.freeze(refuse('economy.too-far', 'You are too far apart.')),
}

/** What keeps two players from trading, if anything. It refuses a new trade, and cancels an open one. */
export function findHindrance({ world, installed }: EconomyState, a: number, b: number): Hindrance | undefined {
  if (b === 0 || isDestroyed(world, a) || isDestroyed(world, b)) return 'left'
  if (!checkCanAct(world, a).ok || !checkCanAct(world, b).ok) return 'out-of-play'
  const { tradeRange } = installed.settings
  if (tradeRange === Infinity) return undefined
  const [from, to] = [getPosition(world, a), getPosition(world, b)]
  return from && to && distanceBetween(from, to) <= tradeRange ? undefined : 'too-far'
}

export function refuseHindered(state: EconomyState, a: number, b: number): Refusal | undefined {
  const hindrance = findHindrance(state, a, b)
  return hindrance && REFUSALS[hindrance]
}

/** Clears both acceptances, and those that are still on their way. */
export function revise({ world, Trader, Revisions }: EconomyState, a: number, b: number): void {
  const revision = nextNumber(Revisions.last[0])
  writeResource(world, Revisions, { last: revision })
  for (const player of [a, b]) {
    write(world, player, Trader, { accepted: false, revision })
    emit(world, TradeChanged, { player })
  }
}

/** Removes a player's side, and its partner's. */
export function closeTrade(state: EconomyState, player: number): void {
  for (const side of [player, partnerOf(state, player)]) {
    if (side === 0) continue
    detach(state.world, side, state.Trader)
    emit(state.world, TradeChanged, { player: side })
  }
}

export function callOff(state: EconomyState, player: number, cause: Cause): void {
  const partner = partnerOf(state, player)
  closeTrade(state, player)
  emit(state.world, TradeCancelled, { player, partner, cause })
}
