import { batch, OK, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { planSort, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { noHolder, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { arrange, missingFrom, rearrange } from './arranging.ts'
import { targetOf } from './contents.ts'
import { filtersOf } from './filters.ts'
import { isAllowed } from './placement-rules.ts'
import { stacksOf } from './reading.ts'
import { announce } from './writing.ts'

/**
 * Merges stacks of the same item and traits, and packs them by item id from the first slot on; in a grid, the largest
 * first. Slots with `accepts` are left alone. If that finds no place for some, they are only merged.
 */
export function sortInventory(world: World, who: number): Result<object, InventoryReason> {
  const state = inventoryState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const holder = state.inventories.holderOf(who)
  if (holder === 0) return noHolder(state, who)
  const before = stacksOf(state, holder)
  const after = planSorted(state, holder, before)
  if (missingFrom(after, before).length === 0) return OK
  return batch(world, () => {
    rearrange(state, holder, before, after)
    announce(state, holder)
    return OK
  })
}

/** What `sortInventory` would answer on the authority. It changes nothing. */
export const checkSortInventory: typeof sortInventory = (world, who) => {
  const state = inventoryState(world)
  return state.inventories.holderOf(who) === 0 ? noHolder(state, who) : OK
}

function planSorted(state: InventoryState, holder: number, stacks: Stack[]): Stack[] {
  const filters = filtersOf(state, holder)
  const sorted = planSort(stacks, state.items.named, (slot) => filters.has(slot))
  const target = targetOf(state, holder, holder)
  if (target.width === 0 && state.placementRules.list.length === 0) return sorted
  const oldSlots = new Map(stacks.map(({ id, slot }) => [id, slot]))
  const merged = sorted.map((stack) => ({ ...stack, slot: oldSlots.get(stack.id)! }))
  const [fixed, loose] = [true, false].map((isFixed) => merged.filter(({ slot }) => filters.has(slot) === isFixed))
  return (
    arrange(state, fixed, loose, { ...target, accepts: (slot) => !filters.has(slot) }) ??
    mergeInPlace(state, holder, stacks, merged)
  )
}

/** The `merged` stacks if the placement rules let each of them grow, or else the `stacks` as they are. */
function mergeInPlace(state: InventoryState, holder: number, stacks: Stack[], merged: Stack[]): Stack[] {
  const oldCounts = new Map(stacks.map(({ id, count }) => [id, count]))
  const mayGrow = ({ id, item, count: total, traits, slot }: Stack): boolean => {
    const count = total - oldCounts.get(id)!
    return (
      count <= 0 || isAllowed(state, { holder, from: holder, item, count, traits, contents: 0, slot, rotated: false })
    )
  }
  return merged.every(mayGrow) ? merged : stacks
}
