import { addRow, removeRow } from '@bitplay/core'
import { fitsTags, type Item } from '../items/catalogue.ts'
import type { InventoryState } from '../state.ts'

/** The tags of the slots that take only some items. An inventory without such slots stores nothing. */
type SlotFilters = ReadonlyMap<number, readonly string[]>

export function filtersOf({ Filters, filterLists }: InventoryState, holder: number): SlotFilters {
  const filters = new Map<number, readonly string[]>()
  for (let row = filterLists.firstOf(holder); row !== 0; row = filterLists.next[row]) {
    filters.set(Filters.slot[row], Filters.accepts[row])
  }
  return filters
}

export function setFilters(
  { core: { world }, Filters, filterLists }: InventoryState,
  holder: number,
  filters: SlotFilters,
): void {
  while (filterLists.firstOf(holder) !== 0) removeRow(world, filterLists.firstOf(holder), Filters)
  for (const [slot, accepts] of filters) addRow(world, holder, Filters, { slot, accepts })
}

/** Filters as the pure rules ask them. */
export function slotTest({ items }: InventoryState, filters: SlotFilters): (slot: number, item: string) => boolean {
  return (slot, item) => {
    const tags = filters.get(slot)
    return tags === undefined || fitsTags(items.named(item), tags)
  }
}

/** The slots that do not take an item. */
export function closedSlotsOf(state: InventoryState, holder: number, item: Item): Set<number> {
  const closed = new Set<number>()
  for (const [slot, tags] of filtersOf(state, holder)) if (!fitsTags(item, tags)) closed.add(slot)
  return closed
}

/** How many free slots do not take an item. */
export function countClosedSlots(state: InventoryState, holder: number, item: Item): number {
  const { lists, Stacks } = state
  const closed = closedSlotsOf(state, holder, item)
  for (let row = lists.firstOf(holder); row !== 0; row = lists.next[row]) closed.delete(Stacks.slot[row])
  return closed.size
}
