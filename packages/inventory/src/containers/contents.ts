import type { InventoryContents, Traits } from '@bitplay/rules'
import { NO_TRAITS } from '../checks.ts'
import type { Item } from '../items/catalogue.ts'
import type { InventoryState } from '../state.ts'
import { filtersOf, slotTest } from './filters.ts'
import { rowsOf, stacksOf } from './reading.ts'

// Inventories as the rules plan on them.

/** Items to place. The `id` of a stack's lot is its row, so that a planned move names the row to take from. */
export interface Lot {
  readonly id: number
  readonly item: Item
  readonly count: number
  readonly traits: Traits
}

export function traitsAt({ Stacks }: InventoryState, row: number, item: Item): Traits {
  return item.mayHaveTraits ? Stacks.traits[row] : NO_TRAITS
}

/** The lot of a stack, or of its first `most` items. */
export function lotAt(state: InventoryState, row: number, item: Item, most = Infinity): Lot {
  return { id: row, item, count: Math.min(most, state.Stacks.count[row]), traits: traitsAt(state, row, item) }
}

/** Keeps `mayHaveTraits` true to a stack, however that came to be. */
export function noteTraits({ items, Stacks, stacks }: InventoryState, row: number): void {
  const traits = Stacks.traits[row]
  if (traits === NO_TRAITS || !stacks.has(row)) return
  items.at(Stacks.item[row]).mayHaveTraits ||= Object.keys(traits).length > 0
}

/** A holder's lots in slot order: all of them, or those of the items that pass `test`. */
export function lotsOf(state: InventoryState, holder: number, test?: (item: number) => boolean): Lot[] {
  return rowsOf(state, holder, test).map((row) => lotAt(state, row, state.items.at(state.Stacks.item[row])))
}

/** The lots of a holder's first `wanted` of one item, in slot order. Empty if it has fewer than `least`. */
export function lotsOfItem(state: InventoryState, holder: number, item: Item, least: number, wanted = least): Lot[] {
  const { found } = state
  found.search(state, holder, item.id, false)
  const { rows, size } = found
  if (size === 0) return []
  if (size > 1) found.sortBy(state.Stacks.slot)
  const lots = [lotAt(state, rows[0], item, wanted)]
  let total = lots[0].count
  for (let i = 1; total < wanted && i < size; i++) {
    lots.push(lotAt(state, rows[i], item, wanted - total))
    total += lots[i].count
  }
  return total < least ? [] : lots
}

/** A whole inventory as plain data. */
export function contentsOf(state: InventoryState, holder: number): InventoryContents {
  const { slots, maxWeight, accepts } = targetOf(state, holder)
  return { slots, maxWeight, stacks: stacksOf(state, holder), accepts }
}

/** The inventory that a plan places items in, with limits that need not be its own. */
export interface Target extends Omit<InventoryContents, 'stacks'> {
  readonly holder: number
  /** The row of a stack that will have lost one item by then. */
  readonly lessOne?: number
}

export function targetOf(state: InventoryState, holder: number): Target {
  const { slots, maxWeight } = state.Inventory
  const accepts = state.filters.first(holder) === 0 ? undefined : slotTest(state, filtersOf(state, holder))
  return { holder, slots: slots[holder], maxWeight: maxWeight[holder], accepts }
}

/** `targetOf`, but a stack may be topped up even in a slot that has stopped accepting its item. */
export function lenientTargetOf(state: InventoryState, holder: number): Target {
  if (state.filters.first(holder) === 0) return targetOf(state, holder)
  const ofFreeSlots = new Map(filtersOf(state, holder))
  for (const row of rowsOf(state, holder)) ofFreeSlots.delete(state.Stacks.slot[row])
  return { ...targetOf(state, holder), accepts: slotTest(state, ofFreeSlots) }
}

export function totalOf(list: readonly { count: number }[]): number {
  let total = 0
  for (let i = 0; i < list.length; i++) total += list[i].count
  return total
}
