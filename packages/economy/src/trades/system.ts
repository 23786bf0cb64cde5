import { addSystem, batch } from '@bitplay/core'
import { isAuthority, joinSaves, onCharacterChanged, onPlayChanged, sortBySerial } from '@bitplay/core/plugin'
import { onInventoryChanged } from '@bitplay/inventory'
import type { World } from 'bitecs'
import { outermostHolder } from '../holdings.ts'
import { economyState, type EconomyState } from '../state.ts'
import { refreshOffer } from './offers.ts'
import { partnerOf } from './queries.ts'
import { callOff, findHindrance } from './sides.ts'

/** Cancels the trades whose players have moved apart or are gone. `installEconomy` adds it to the step. */
export function tradeSystem(world: World): void {
  const state = economyState(world)
  if (state.trading.size === 0 || !isAuthority(world)) return
  batch(world, () => listTraders(state).forEach((player) => review(state, player)))
}

export function watchTrades(state: EconomyState): void {
  const { world, traders, trading } = state
  addSystem(world, tradeSystem)
  onInventoryChanged(world, (holder) => {
    if (trading.size > 0) refreshOffer(state, traders.holderOf(outermostHolder(world, holder)))
  })
  onPlayChanged(world, (character) => review(state, traders.holderOf(character)))
  onCharacterChanged(world, (player) => traders.has(player) && callOff(state, player, 'out-of-play'))
  // An update may have renamed an offered item, or split its stack.
  joinSaves(world, { adapt: () => listTraders(state).forEach((player) => refreshOffer(state, player)) })
}

function listTraders({ world, trading }: EconomyState): number[] {
  return sortBySerial(world, Array.from(trading.items.slice(0, trading.size)))
}

function review(state: EconomyState, player: number): void {
  if (!state.traders.has(player)) return
  const hindrance = findHindrance(state, player, partnerOf(state, player))
  if (hindrance) callOff(state, player, hindrance)
}
