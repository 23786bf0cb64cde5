import type { Stack } from '@bitplay/rules'
import type { Item } from '../items/catalogue.ts'
import type { InventoryState } from '../state.ts'
import { findTurn, widthOf } from './grid.ts'

// Questions about a holder's own rows. Totals are summed when asked: a rollback or a load leaves none to repair.

/** The rows of a holder's stacks in slot order: all of them, or those of the items that pass `test`. */
export function rowsOf({ stacks, Stacks }: InventoryState, holder: number, test?: (item: number) => boolean): number[] {
  const { item, slot } = Stacks
  const rows: number[] = []
  let isSorted = true
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (test && !test(item[row])) continue
    if (rows.length > 0 && slot[rows[rows.length - 1]] > slot[row]) isSorted = false
    rows.push(row)
  }
  return isSorted ? rows : rows.sort((a, b) => slot[a] - slot[b])
}

export function stackAt(state: InventoryState, row: number): Stack {
  const { id, item, count, traits, slot } = state.Stacks
  const kind = state.items.at(item[row])
  const holder = state.stacks.ownerOf(row)
  const stack: { -readonly [Key in keyof Stack]: Stack[Key] } = {
    id: id[row],
    item: kind.name,
    count: count[row],
    traits: traits[row],
    slot: slot[row],
  }
  if (widthOf(state, holder) > 0) stack.rotated = findTurn(state, holder, stack.slot) !== 0
  const contents = contentsAt(state, row, kind)
  if (contents !== 0) stack.contents = contents
  return stack
}

/** A stack's container, or 0. An item that the game has since let stack keeps the one that it had. */
export function contentsAt({ nesting, stacks, Stacks }: InventoryState, row: number, item: Item): number {
  const mayHold = nesting.isUsed && (item.maxStack === 1 || Stacks.count[row] === 1)
  return mayHold ? nesting.find(stacks.ownerOf(row), Stacks.id[row]) : 0
}

export function stacksOf(state: InventoryState, holder: number): Stack[] {
  return rowsOf(state, holder).map((row) => stackAt(state, row))
}

export function countTagged({ items, stacks, Stacks }: InventoryState, holder: number, tag: string): number {
  let total = 0
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (items.at(Stacks.item[row]).answersTo.has(tag)) total += Stacks.count[row]
  }
  return total
}

/** What a holder's stacks weigh, in `weightUnits`. */
export function loadOf({ items, stacks, Stacks }: InventoryState, holder: number): number {
  const { item, count } = Stacks
  const { units } = items
  let load = 0
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    if (item[row] < units.length) load += count[row] * units[item[row]]
  }
  return load
}
