import { OK, refuse, write, type Result } from '@bitplay/core'
import { freezeJson, is, refuseValue } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { act, checkOf } from '../actions.ts'
import { stacksOn, stacksWithin, type HeldStack } from '../holdings.ts'
import type { EconomyState } from '../state.ts'
import type { OfferedStack } from './components.ts'
import { findTrade, partnerOf } from './queries.ts'
import { revise } from './sides.ts'

type Wanted = Pick<OfferedStack, 'id' | 'count'>

const ID = is.integer(1, Number.MAX_SAFE_INTEGER)
const COUNT = is.integer(1, 0xffffffff)

/**
 * Offers a stack that `who` carries, wears or has in a container, or `count` of it (default: all that it has now).
 * Offering it again changes the count. The items stay where they are until the trade is completed.
 */
export function offerStack(world: World, who: number, stack: number, count?: number): Result {
  return act(world, (state) => {
    const refusal = count === undefined ? undefined : refuseValue('count', count, COUNT)
    const trade = refuseValue('stack', stack, ID) ?? refusal ?? findTrade(state, who)
    if (!trade.ok) return trade
    const { player } = trade
    const wanted = new Map<number, Wanted>(state.Trader.offer[player].map((each) => [each.id, each]))
    wanted.set(stack, { id: stack, count: count ?? Infinity })
    const offer = describeOffer(world, player, [...wanted.values()])
    const offered = offer.find(({ id }) => id === stack)
    if (!offered) return refuse('inventory.no-stack', 'You do not have that stack, or it is in a container on offer.')
    if (offered.count < (count ?? 0)) return refuse('inventory.missing-items', `The stack has only ${offered.count}.`)
    if (offer.length > state.installed.settings.maxOffers) return refuse('economy.offer-full', 'You can offer no more.')
    setOffer(state, player, offer)
    return OK
  })
}

/** What `offerStack` would answer on the authority. It changes nothing. */
export const checkOfferStack: typeof offerStack = checkOf(offerStack)

/** Takes a stack out of the offer of `who`. */
export function withdrawStack(world: World, who: number, stack: number): Result {
  return act(world, (state) => {
    const trade = refuseValue('stack', stack, ID) ?? findTrade(state, who)
    if (!trade.ok) return trade
    const offer = state.Trader.offer[trade.player]
    const rest = offer.filter(({ id }) => id !== stack)
    if (rest.length === offer.length) return refuse('inventory.no-stack', 'That stack is not on offer.')
    setOffer(state, trade.player, describeOffer(world, trade.player, rest))
    return OK
  })
}

/** What `withdrawStack` would answer on the authority. It changes nothing. */
export const checkWithdrawStack: typeof withdrawStack = checkOf(withdrawStack)

/** Fits a player's offer, if it has one, to what it holds now. */
export function refreshOffer(state: EconomyState, player: number): void {
  if (partnerOf(state, player) !== 0)
    setOffer(state, player, describeOffer(state.world, player, state.Trader.offer[player]))
}

/** Whether a player holds exactly what its offer shows. */
export function isOfferTrue({ world, Trader }: EconomyState, player: number): boolean {
  return areSame(Trader.offer[player], describeOffer(world, player, Trader.offer[player]))
}

function setOffer(state: EconomyState, player: number, offer: readonly OfferedStack[]): void {
  if (areSame(state.Trader.offer[player], offer)) return
  write(state.world, player, state.Trader, { offer })
  revise(state, player, partnerOf(state, player))
}

/** What is left of the wanted stacks. One inside a wanted container goes with that, and is not listed twice. */
function describeOffer(world: World, player: number, wanted: readonly Wanted[]): readonly OfferedStack[] {
  const held = stacksWithin(world, player, (container) => !wanted.some(({ id }) => id === container.id))
  const offer = wanted.flatMap(({ id, count }) => {
    const stack = held.find((each) => each.id === id)
    return stack ? describe(world, { ...stack, count: Math.min(count, stack.count) }) : []
  })
  return freezeJson(offer, 'the offer')
}

function describe(world: World, { id, item, count, traits, contents }: HeldStack): OfferedStack {
  // By id, since moving a stack to another slot changes nothing of worth.
  const inside = contents ? stacksOn(world, contents).sort((a, b) => a.id - b.id) : undefined
  return { id, item, count, traits, contents: inside?.map((stack) => describe(world, stack)) }
}

/** Frozen JSON has sorted keys, so equal offers have equal text. */
function areSame(a: readonly OfferedStack[], b: readonly OfferedStack[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}
