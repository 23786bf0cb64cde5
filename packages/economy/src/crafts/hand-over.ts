import {
  destroy,
  emit,
  getCharacter,
  OK,
  read,
  refuse,
  removeRow,
  runExchange,
  transact,
  type Refusal,
  type Result,
} from '@bitplay/core'
import {
  exists,
  isAuthority,
  isDestroyed,
  isOutOfPlay,
  noEntity,
  onCharacterChanged,
  onPlayChanged,
} from '@bitplay/core/plugin'
import { hasStacks, onInventoryChanged, takeWhatFits } from '@bitplay/inventory'
import { isBrokenCondition } from '@bitplay/rules'
import type { World } from 'bitecs'
import { act, checkOf, OUT_OF_PLAY } from '../actions.ts'
import { afterAction } from '../after-action.ts'
import { outermostHolder } from '../holdings.ts'
import type { EconomyState } from '../state.ts'
import type { CraftRow } from './components.ts'
import { CraftFinished, CraftsChanged } from './events.ts'
import { crafterOf, craftsOf, rowOf } from './queries.ts'

const NOTHING_HELD = Object.freeze(refuse('economy.no-craft', 'No craft is waiting to be collected.'))
const BROKEN = ['inventory.unknown-item', 'economy.unknown-loot']

/** Whether waiting cannot help a reward. */
export function isBrokenReward(refusal: Refusal): boolean {
  return isBrokenCondition(refusal) || BROKEN.includes(refusal.reason)
}

/**
 * Hands over what the crafts of `who` hold, and refuses if none of them is then done with. That also happens by itself
 * when its inventory changes or it comes back into play, so only rewards of other kinds need the call.
 */
export function collectCrafts(world: World, who: number): Result {
  return act(world, (state) => (exists(world, who) ? handOverAll(state, crafterOf(state, who)) : noEntity(who)))
}

/** What `collectCrafts` would answer on the authority. It changes nothing. */
export const checkCollectCrafts: typeof collectCrafts = checkOf(collectCrafts)

/** It waits for the action's end: room that is free in the middle of a swap or an exchange is not the crafts' to take. */
export function retryHandOvers(state: EconomyState): void {
  const { world, crafters, crafts } = state
  const retry = (who: number): void => {
    const crafter = crafters.holderOf(who)
    if (crafts.first(crafter) !== 0 && isAuthority(world))
      afterAction(world, crafter, () => handOverAll(state, crafter))
  }
  onInventoryChanged(world, (holder) => retry(outermostHolder(world, holder)))
  onPlayChanged(world, retry)
  onCharacterChanged(world, retry)
}

function handOverAll(state: EconomyState, crafter: number): Result {
  const held = craftsOf(state, crafter).filter((each) => each.state === 'finished' || each.state === 'cancelled')
  const results = held.map(({ id }) => handOver(state, crafter, id))
  return results.find(({ ok }) => ok) ?? results.at(0) ?? NOTHING_HELD
}

/** Gives what a finished or cancelled craft owes, and removes it once that is all. */
export function handOver(state: EconomyState, crafter: number, id: number): Result {
  const { world, Crafts } = state
  if (isDestroyed(world, crafter) || isOutOfPlay(world, crafter)) return OUT_OF_PLAY
  const row = rowOf(state, crafter, id)
  if (row === 0) return NOTHING_HELD
  const craft = read(world, row, Crafts)
  const returned =
    craft.state === 'cancelled' ? returnMaterials(world, craft.materials, payerOf(world, crafter, craft)) : OK
  return returned.ok ? transact(world, () => settle(state, crafter, craft)) : returned
}

/** A new character stands in for the one that paid. */
function payerOf(world: World, crafter: number, { byCharacter }: CraftRow): number {
  return (byCharacter && getCharacter(world, crafter)) || crafter
}

/** Moves what fits. If some stay, a second try says which limit is in the way. */
function returnMaterials(world: World, materials: number, crafter: number): Result {
  if (!hasStacks(world, materials)) return OK
  const taken = takeWhatFits(world, materials, crafter)
  return taken.ok ? returnMaterials(world, materials, crafter) : taken
}

function settle(state: EconomyState, crafter: number, craft: CraftRow): Result {
  const { world, Crafts, escrows } = state
  const { id, recipe, materials, station } = craft
  const row = rowOf(state, crafter, id)
  if (row === 0) return OK
  // First, so that a reward that cancels or collects cannot be paid this craft again.
  removeRow(world, row, Crafts)
  if (escrows.has(materials)) destroy(world, materials)
  const isFinished = craft.state === 'finished'
  const rewards = isFinished ? craft.rewards : craft.refunds
  const given = runExchange(world, payerOf(world, crafter, craft), { rewards }, station)
  // Refunds that an update has broken would keep their place in the queue for ever.
  if (!given.ok && (isFinished || !isBrokenReward(given))) return given
  if (isFinished) emit(world, CraftFinished, { crafter, id, recipe, materials })
  emit(world, CraftsChanged, { crafter })
  return OK
}
