import { batch, OK, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { planSort, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { noHolder, type InventoryReason } from '../refusals.ts'
import { inventoryState } from '../state.ts'
import { filtersOf } from './filters.ts'
import { rowsOf, stackAt } from './reading.ts'
import { announce, openStack, takeFromStack } from './writing.ts'

/** Merges stacks of the same item and traits, and packs them by item id from the first slot on. Slots with `accepts` are left alone. */
export function sortInventory(world: World, who: number): Result<object, InventoryReason> {
  const state = inventoryState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const holder = state.inventories.holderOf(who)
  if (holder === 0) return noHolder(state, who)
  const filters = filtersOf(state, holder)
  // While planning, a stack's id is its row.
  const before = rowsOf(state, holder).map((row) => ({ ...stackAt(state, row), id: row }))
  const after = planSort(before, state.items.named, (slot) => filters.has(slot))
  const going = missingFrom(after, before)
  const coming = missingFrom(before, after).map((lot) => ({ ...lot, id: state.Stacks.id[lot.id] }))
  if (going.length === 0) return OK
  return batch(world, () => {
    for (const { id: row, count } of going) takeFromStack(state, holder, row, count)
    for (const stack of coming) openStack(state, holder, state.items.named(stack.item), stack)
    announce(state, holder)
    return OK
  })
}

/** What `sortInventory` would answer on the authority. It changes nothing. */
export const checkSortInventory: typeof sortInventory = (world, who) => {
  const state = inventoryState(world)
  return state.inventories.holderOf(who) === 0 ? noHolder(state, who) : OK
}

/** The `stacks` that `list` does not have in the same slot and size. */
function missingFrom(list: readonly Stack[], stacks: readonly Stack[]): Stack[] {
  const byId = new Map(list.map((stack) => [stack.id, stack]))
  return stacks.filter(({ id, slot, count }) => byId.get(id)?.slot !== slot || byId.get(id)?.count !== count)
}
