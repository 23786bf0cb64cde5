import type { InventoryContents, Traits } from '@bitplay/rules'
import { NO_TRAITS } from '../checks.ts'
import type { Item } from '../items/catalogue.ts'
import type { InventoryState } from '../state.ts'
import { filtersOf, slotTest } from './filters.ts'
import { widthOf, type Spot } from './grid.ts'
import { contentsAt, rowsOf } from './reading.ts'

// Inventories as the rules plan on them.

/** Items to place. The `id` of a stack's lot is its row, so that a planned move names the row to take from. */
export interface Lot {
  readonly id: number
  readonly item: Item
  readonly count: number
  readonly traits: Traits
  /** The container that comes with it, or 0. */
  readonly contents: number
}

export function traitsAt({ Stacks }: InventoryState, row: number, item: Item): Traits {
  return item.mayHaveTraits ? Stacks.traits[row] : NO_TRAITS
}

/** The lot of a stack, or of its first `most` items. */
export function lotAt(state: InventoryState, row: number, item: Item, most = Infinity): Lot {
  const count = Math.min(most, state.Stacks.count[row])
  const contents = count === state.Stacks.count[row] ? contentsAt(state, row, item) : 0
  return { id: row, item, count, traits: traitsAt(state, row, item), contents }
}

/** What a lot weighs with its contents, in `weightUnits`. */
export function weightOf({ nesting }: InventoryState, { item, count, contents }: Lot): number {
  return item.units * count + (contents === 0 ? 0 : nesting.totalsOf(contents).load)
}

/** A lot that fills one stack to the brim, so that a plan neither splits nor merges it. */
export function asOneStack(lot: Lot): Lot {
  return { ...lot, item: { ...lot.item, maxStack: lot.count } }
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

/** The inventory that a plan places items in, with limits that need not be its own. */
export interface Target {
  readonly holder: number
  slots: number
  /** Of the grid; 0 for plain slots. */
  width: number
  accepts: InventoryContents['accepts']
  /** The inventory that carries the items now, or 0. Whatever carries both gets no heavier. */
  from: number
  /** What the holder will be rid of by then, in `weightUnits`. `Infinity` sets its limits aside. */
  freed: number
  /** The only slot that will do, and the only way to lie. */
  slot: number | undefined
  rotated: boolean | undefined
  /** Whether the items may join stacks that are there, other than the one in row `source`. */
  merges: boolean
  source: number
  /** The rows of two stacks that will be gone by then, and of one that will have lost one item. 0 for none. */
  gone: number
  alsoGone: number
  lessOne: number
  /** Something that will lie there by then. */
  reserved: (Spot & { readonly item: Item }) | undefined
}

/** A new one, for the caller to narrow. */
export function targetOf(state: InventoryState, holder: number, from = 0): Target {
  return {
    holder,
    slots: state.Inventory.slots[holder],
    width: widthOf(state, holder),
    accepts: state.filters.first(holder) === 0 ? undefined : slotTest(state, filtersOf(state, holder)),
    from,
    freed: 0,
    slot: undefined,
    rotated: undefined,
    merges: true,
    source: 0,
    gone: 0,
    alsoGone: 0,
    lessOne: 0,
    reserved: undefined,
  }
}

/** `targetOf`, but a stack may be topped up even in a slot that has stopped accepting its item. */
export function lenientTargetOf(state: InventoryState, holder: number, from = 0): Target {
  const target = targetOf(state, holder, from)
  if (!target.accepts) return target
  const ofFreeSlots = new Map(filtersOf(state, holder))
  for (const row of rowsOf(state, holder)) ofFreeSlots.delete(state.Stacks.slot[row])
  target.accepts = slotTest(state, ofFreeSlots)
  return target
}

export function totalOf(list: readonly { count: number }[]): number {
  let total = 0
  for (let i = 0; i < list.length; i++) total += list[i].count
  return total
}
