import { OK, type Result } from '@bitplay/core'
import { NOT_AUTHORITY, resolveWho } from '@bitplay/core/internal'
import { areSameTraits, type ItemLookup, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { filtersOf } from './filters.ts'
import { stacksOf } from './reading.ts'
import { noHolder, type InventoryReason } from '../refusals.ts'
import { inventoryState } from '../state.ts'
import { announce, layStack, liftStack } from './writing.ts'

/** Merges stacks of their like, and packs them by item id from the first slot on. Slots with `accepts` are left alone. */
export function sortInventory(world: World, who: number): Result<object, InventoryReason> {
  const state = inventoryState(world)
  if (!state.core.authority) return NOT_AUTHORITY
  const holder = resolveWho(state.store, who)
  if (holder === 0) return noHolder(state, who)
  const filters = filtersOf(state, holder)
  const before = stacksOf(state, holder).filter(({ slot }) => !filters.has(slot))
  let slot = -1
  const after = mergeAndOrder(before, state.items.lookUp).map((stack) => {
    do slot++
    while (filters.has(slot))
    return { ...stack, slot }
  })
  const gone = missingFrom(after, before)
  for (const stack of gone) liftStack(state, holder, stack)
  for (const stack of missingFrom(before, after)) layStack(state, holder, stack)
  if (gone.length > 0) announce(state, holder)
  return OK
}

/** What `sortInventory` would answer on the authority. It changes nothing. */
export const checkSortInventory: typeof sortInventory = (world, who) => {
  const state = inventoryState(world)
  return resolveWho(state.store, who) === 0 ? noHolder(state, who) : OK
}

/** The `stacks` that `list` does not have in the same slot and size. */
function missingFrom(list: readonly Stack[], stacks: readonly Stack[]): Stack[] {
  const byId = new Map(list.map((stack) => [stack.id, stack]))
  return stacks.filter(({ id, slot, count }) => byId.get(id)?.slot !== slot || byId.get(id)?.count !== count)
}

/** Later stacks fill earlier ones of their like, so there are never more stacks than before. */
function mergeAndOrder(stacks: readonly Stack[], itemOf: ItemLookup): Stack[] {
  const groups: Stack[][] = []
  for (const stack of stacks) {
    const group = groups.find(([like]) => like.item === stack.item && areSameTraits(like.traits, stack.traits))
    if (!group) {
      groups.push([stack])
      continue
    }
    const last = group.pop()!
    const count = Math.max(0, Math.min(stack.count, itemOf(stack.item).maxStack - last.count))
    group.push({ ...last, count: last.count + count })
    if (count < stack.count) group.push({ ...stack, count: stack.count - count })
  }
  // Not `localeCompare`, which differs between machines.
  return groups.sort(([a], [b]) => Number(a.item > b.item) - Number(a.item < b.item)).flat()
}
