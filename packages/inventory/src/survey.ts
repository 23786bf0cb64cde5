import { NO_IDS, withRoom } from '@bitplay/core/internal'
import { areSameTraits, countWithinWeight, weightUnits, type Traits } from '@bitplay/rules'
import type { Item } from './items/catalogue.ts'
import { NO_TRAITS } from './checks.ts'
import { countClosedSlots } from './containers/filters.ts'
import type { InventoryState } from './state.ts'

/** All that giving and taking need to know of an inventory, from one walk over its stacks. It is reused. */
export class Survey {
  holder = 0
  /** The rows of the stacks that were looked for, in slot order. Valid below `size`. */
  rows = NO_IDS
  size = 0
  /** How many stacks of any item there are. */
  stacks = 0
  /** What they all weigh, in `weightUnits`. */
  load = 0

  add(row: number, slots: ArrayLike<number>): void {
    this.rows = withRoom(this.rows, this.size)
    this.rows[this.size++] = row
    this.sort(slots, this.size - 1)
  }

  /** Sorts the rows from `start` on into those before. They mostly come in order, which makes this one pass. */
  sort(slots: ArrayLike<number>, start: number): void {
    const { rows, size } = this
    for (let i = start; i < size; i++) {
      const row = rows[i]
      let at = i
      for (; at > 0 && slots[rows[at - 1]] > slots[row]; at--) rows[at] = rows[at - 1]
      rows[at] = row
    }
  }
}

/**
 * Reads the start of two holders' stacks. In a large world each read waits for memory, and these wait together, where
 * two walks would take turns. The sum is kept only so that the compiler keeps the reads.
 */
export function preload(state: InventoryState, giver: number, receiver: number): void {
  const { lists, Inventory } = state
  const { item, count } = state.Stacks
  const { next } = lists
  const a = lists.firstOf(giver)
  const b = lists.firstOf(receiver)
  state.preloaded = next[a] + next[b] + item[a] + item[b] + count[a] + count[b] > Inventory.maxWeight[receiver]
}

/** Looks for the stacks of one item. */
export function surveyItem(state: InventoryState, survey: Survey, holder: number, { id }: Item): Survey {
  const { item, count, slot } = state.Stacks
  const { next } = state.lists
  const { units } = state.items
  let { rows } = survey
  let size = 0
  let stacks = 0
  let load = 0
  for (let row = state.lists.firstOf(holder); row !== 0; row = next[row]) {
    const held = item[row]
    if (size === rows.length) rows = survey.rows = withRoom(rows, size)
    // Every row is written, and only a match is kept: a branch here would be mispredicted in every walk.
    rows[size] = row
    size += +(held === id)
    if (held < units.length) load += count[row] * units[held]
    stacks++
  }
  survey.size = size
  survey.holder = holder
  survey.stacks = stacks
  survey.load = load
  if (size > 1) survey.sort(slot, 1)
  return survey
}

/** Looks for the stacks that answer to a tag, to take from them. */
export function surveyTagged({ items, lists, giving, Stacks }: InventoryState, holder: number, tag: string): Survey {
  giving.holder = holder
  giving.size = 0
  for (let row = lists.firstOf(holder); row !== 0; row = lists.next[row]) {
    if (items.at(Stacks.item[row]).answersTo.has(tag)) giving.add(row, Stacks.slot)
  }
  return giving
}

/** Whether the stacks that were found hold `wanted` items. */
export function holds({ Stacks }: InventoryState, { rows, size }: Survey, wanted: number): boolean {
  let lacking = wanted
  for (let i = 0; i < size; i++) lacking -= Stacks.count[rows[i]]
  return lacking <= 0
}

/** How many more of the item fit on the stacks that were found. */
export function roomOnStacks(state: InventoryState, { rows, size }: Survey, item: Item, traits: Traits): number {
  let room = 0
  for (let i = 0; i < size; i++) room += roomOnStack(state, rows[i], item, traits)
  return room
}

export function roomOnStack(state: InventoryState, row: number, item: Item, traits: Traits): number {
  const own = traitsAt(state, row, item)
  return own === traits || areSameTraits(own, traits) ? Math.max(0, item.maxStack - state.Stacks.count[row]) : 0
}

/** A stack's traits. Most items never have any, and for those the column is not read. */
export function traitsAt({ Stacks }: InventoryState, row: number, item: Item): Traits {
  return item.mayHaveTraits ? Stacks.traits[row] : NO_TRAITS
}

/** Keeps `mayHaveTraits` true to a stack, however that came to be. */
export function noteTraits({ items, Stacks, stackStore }: InventoryState, row: number): void {
  const traits = Stacks.traits[row]
  if (traits === NO_TRAITS || stackStore.has[row] !== 1) return
  items.at(Stacks.item[row]).mayHaveTraits ||= Object.keys(traits).length > 0
}

/** The free slots that would take the item. */
export function countFreeSlots(state: InventoryState, { holder, stacks }: Survey, item: Item): number {
  const closed = state.filterLists.firstOf(holder) === 0 ? 0 : countClosedSlots(state, holder, item)
  return Math.max(0, state.Inventory.slots[holder] - stacks - closed)
}

/** How many more of the item the weight limit allows. */
export function roomByWeight({ Inventory }: InventoryState, { holder, load }: Survey, { units }: Item): number {
  return countWithinWeight(weightUnits(Inventory.maxWeight[holder]) - load, units)
}
