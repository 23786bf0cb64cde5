import { withRoom } from '@bitplay/core/internal'
import type { InventoryContents, Stack } from '@bitplay/rules'
import { filtersOf, slotTest } from './filters.ts'
import type { InventoryState } from '../state.ts'

// Questions about a holder's rows. Totals are summed when asked: a rollback or a load leaves none to repair.

export function stacksOf({ core, lists, Stacks }: InventoryState, holder: number): Stack[] {
  const stacks: Stack[] = []
  let isSorted = true
  for (let row = lists.firstOf(holder); row !== 0; row = lists.next[row]) {
    const item = core.tags.names[Stacks.item[row]]
    if (stacks.length > 0 && stacks[stacks.length - 1].slot > Stacks.slot[row]) isSorted = false
    stacks.push({
      id: Stacks.id[row],
      item,
      count: Stacks.count[row],
      traits: Stacks.traits[row],
      slot: Stacks.slot[row],
    })
  }
  return isSorted ? stacks : stacks.sort((a, b) => a.slot - b.slot)
}

/** By slot: the row of its stack, or 0. The array is reused by the next call. */
export function rowsBySlot(state: InventoryState, holder: number): Uint32Array {
  const { lists, Stacks } = state
  const slots = state.Inventory.slots[holder]
  const rows = (state.bySlot = withRoom(state.bySlot, slots))
  rows.fill(0, 0, slots)
  for (let row = lists.firstOf(holder); row !== 0; row = lists.next[row]) rows[Stacks.slot[row]] = row
  return rows
}

export function contentsOf(state: InventoryState, holder: number): InventoryContents {
  const { slots, maxWeight } = state.Inventory
  return {
    slots: slots[holder],
    maxWeight: maxWeight[holder],
    stacks: stacksOf(state, holder),
    accepts: state.filterLists.firstOf(holder) === 0 ? undefined : slotTest(state, filtersOf(state, holder)),
  }
}

export function countTagged({ items, lists, Stacks }: InventoryState, holder: number, tag: string): number {
  let total = 0
  for (let row = lists.firstOf(holder); row !== 0; row = lists.next[row]) {
    if (items.at(Stacks.item[row]).answersTo.has(tag)) total += Stacks.count[row]
  }
  return total
}

/** In `weightUnits`. */
export function loadOf({ items, lists, Stacks }: InventoryState, holder: number): number {
  const { item, count } = Stacks
  const { next } = lists
  const { units } = items
  let load = 0
  for (let row = lists.firstOf(holder); row !== 0; row = next[row]) {
    if (item[row] < units.length) load += count[row] * units[item[row]]
  }
  return load
}
