import { coreOf, destroy, emit, OK, refuse, write, type Result } from '@bitplay/core'
import { is, refuseValue } from '@bitplay/core/plugin'
import { getStacks, moveStack } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { act, checkOf } from '../actions.ts'
import { createEscrow } from '../escrow.ts'
import type { EconomyState } from '../state.ts'
import type { OfferedStack } from './components.ts'
import { TradeChanged, TradeCompleted } from './events.ts'
import { isOfferTrue } from './offers.ts'
import { findTrade } from './queries.ts'
import { closeTrade, refuseHindered } from './sides.ts'

const REVISION = is.integer(0, 0xffffffff)
const CHANGED = Object.freeze(refuse('economy.offer-changed', 'An offer has changed. Look again.'))
const PARTNER_FULL = Object.freeze(refuse('economy.partner-full', 'The other player cannot carry that.'))

/**
 * Accepts both offers as they are at `revision` (default: now). If the partner has too, the items change hands in one
 * transaction, and a success has `completed`. If they do not fit, it refuses and the trade stays open.
 */
export function acceptTrade(world: World, who: number, revision?: number): Result<{ completed: boolean }> {
  return act(world, (state) => {
    const { Trader } = state
    const trade =
      (revision === undefined ? undefined : refuseValue('revision', revision, REVISION)) ?? findTrade(state, who)
    if (!trade.ok) return trade
    const { player, partner } = trade
    if (revision !== undefined && revision !== Trader.revision[player]) return CHANGED
    const refusal = refuseHindered(state, player, partner)
    if (refusal) return refusal
    const completed = Trader.accepted[partner] === 1
    // A client is not sent the partner's inventory, so its check cannot try the swap.
    if (completed && coreOf(world).settings.authority) return complete(state, player, partner)
    if (Trader.accepted[player] === 0) emit(world, TradeChanged, { player })
    write(world, player, Trader, { accepted: true })
    return { ok: true, completed }
  })
}

/** What `acceptTrade` would answer on the authority. It changes nothing. On a client it takes for granted that all fits. */
export const checkAcceptTrade: typeof acceptTrade = checkOf(acceptTrade)

function complete(state: EconomyState, player: number, partner: number): Result<{ completed: boolean }> {
  const { world, Trader } = state
  // Not every change is an action: an inventory can be taken off, and a reaction can run ahead of ours.
  if (!isOfferTrue(state, player) || !isOfferTrue(state, partner)) return CHANGED
  const [gave, got] = [Trader.offer[player], Trader.offer[partner]]
  closeTrade(state, player)
  // One offer steps aside first, so that each side has the room that its own offer frees.
  const escrow = createEscrow(state, player)
  const aside = moveEach(world, player, gave, escrow)
  const taken = aside.ok ? moveEach(world, partner, got, player) : aside
  if (!taken.ok) return taken
  const given = moveEach(world, escrow, getStacks(world, escrow), partner)
  if (!given.ok) return ['inventory.no-room', 'inventory.too-heavy'].includes(given.reason) ? PARTNER_FULL : given
  destroy(world, escrow)
  emit(world, TradeCompleted, { player, partner, gave, got })
  return { ok: true, completed: true }
}

function moveEach(
  world: World,
  from: number,
  stacks: readonly Pick<OfferedStack, 'id' | 'count'>[],
  to: number,
): Result {
  for (const { id, count } of stacks) {
    const moved = moveStack(world, from, id, to, { count })
    if (!moved.ok) return moved
  }
  return OK
}
