import { addRow } from '@bitplay/core'
import type { InventoryContents } from '@bitplay/rules'
import { EVERY_SLOT } from '../components.ts'
import { fitsTags } from '../items/catalogue.ts'
import type { InventoryState } from '../state.ts'

/** The tags of the slots that take only some items. An inventory without such slots stores nothing. */
export type SlotFilters = ReadonlyMap<number, readonly string[]>

const NO_FILTERS: SlotFilters = new Map()

export function filtersOf({ Filters, filters }: InventoryState, holder: number): SlotFilters {
  if (filters.first(holder) === 0) return NO_FILTERS
  const bySlot = new Map<number, readonly string[]>()
  for (let row = filters.first(holder); row !== 0; row = filters.next(row))
    bySlot.set(Filters.slot[row], Filters.accepts[row])
  return bySlot
}

export function setFilters({ world, Filters, filters }: InventoryState, holder: number, bySlot: SlotFilters): void {
  while (filters.first(holder) !== 0) filters.remove(filters.first(holder))
  for (const [slot, accepts] of bySlot) addRow(world, holder, Filters, { slot, accepts })
}

/** Filters as the rules ask them, or `undefined` if every slot takes all. */
export function slotTest({ items }: InventoryState, bySlot: SlotFilters): InventoryContents['accepts'] {
  if (bySlot.size === 0) return undefined
  const passes = (tags: readonly string[] | undefined, item: string): boolean =>
    tags === undefined || fitsTags(items.named(item), tags)
  return (slot, item) => passes(bySlot.get(slot), item) && passes(bySlot.get(EVERY_SLOT), item)
}
