import { weightUnits, type InventoryContents, type Stack } from '@bitplay/rules'
import { NO_TRAITS } from '../checks.ts'
import { fitsTags, type Item } from '../items/catalogue.ts'
import type { InventoryState } from '../state.ts'
import { filtersOf, slotTest } from './filters.ts'
import { loadOf, rowsOf } from './reading.ts'

// Inventories as the plain data that the rules plan on. It is made afresh for each plan, so plans may nest.

/** A stack for planning. Its `id` is its row, so that a planned move names the row to take from. */
export type Lot = Stack

function lotAt({ Stacks }: InventoryState, row: number, item: Item): Lot {
  const traits = item.mayHaveTraits ? Stacks.traits[row] : NO_TRAITS
  return { id: row, item: item.name, count: Stacks.count[row], traits, slot: Stacks.slot[row] }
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

/** A holder's lots of one item, in slot order. */
export function lotsOfItem(state: InventoryState, holder: number, item: Item): Lot[] {
  const { stacks } = state
  const held = state.Stacks.item
  const { id } = item
  let lots: Lot[] | undefined
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (held[row] !== id) continue
    const lot = lotAt(state, row, item)
    // Most holders have one or two, and a literal is far cheaper than a `push` that grows an array.
    if (!lots) lots = [lot]
    else if (lots.length === 1) lots = lots[0].slot < lot.slot ? [lots[0], lot] : [lot, lots[0]]
    else lots.push(lot)
  }
  if (!lots) return []
  return lots.length > 2 ? lots.sort((a, b) => a.slot - b.slot) : lots
}

/** A whole inventory. */
export function contentsOf(state: InventoryState, holder: number): InventoryContents {
  const { slots, maxWeight } = state.Inventory
  const accepts = slotTest(state, filtersOf(state, holder))
  return { slots: slots[holder], maxWeight: maxWeight[holder], stacks: lotsOf(state, holder), accepts }
}

/**
 * An inventory as one item sees it, which spares copying the other stacks: their slots are closed, and their weight
 * is taken off the limit. The item's own stacks are always open, even in a slot that has stopped accepting it.
 */
export class ContentsForItem implements InventoryContents {
  readonly slots: number
  readonly maxWeight: number
  readonly stacks: readonly Lot[]
  /** By slot. Most plans only top up, and never need it. */
  private closed: boolean[] | undefined

  constructor(
    private readonly state: InventoryState,
    private readonly holder: number,
    private readonly item: Item,
  ) {
    this.slots = state.Inventory.slots[holder]
    this.stacks = lotsOfItem(state, holder, item)
    const otherLoad = loadOf(state, holder) - totalOf(this.stacks) * state.items.units[item.id]
    this.maxWeight = (weightUnits(state.Inventory.maxWeight[holder]) - otherLoad) / weightUnits(1)
  }

  accepts(slot: number): boolean {
    return rowInSlot(this.stacks, slot) !== 0 || !(this.closed ??= this.findClosed())[slot]
  }

  private findClosed(): boolean[] {
    const { state, holder, item } = this
    const { stacks, Stacks } = state
    const closed: boolean[] = []
    for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) closed[Stacks.slot[row]] = true
    for (const [slot, tags] of filtersOf(state, holder)) closed[slot] ||= !fitsTags(item, tags)
    return closed
  }
}

/** The row of the lot in a slot, or 0. */
export function rowInSlot(lots: readonly Lot[], slot: number): number {
  for (let i = 0; i < lots.length; i++) if (lots[i].slot === slot) return lots[i].id
  return 0
}

export function totalOf(list: readonly { count: number }[]): number {
  let total = 0
  for (let i = 0; i < list.length; i++) total += list[i].count
  return total
}

/** Cuts lots or moves down to their first `wanted` items, in place, and returns them. */
export function cutTo<Entry extends { count: number }>(list: Entry[], wanted: number): Entry[] {
  let excess = totalOf(list) - wanted
  while (excess > 0 && list[list.length - 1].count <= excess) excess -= list.pop()!.count
  if (excess > 0) list[list.length - 1].count -= excess
  return list
}
