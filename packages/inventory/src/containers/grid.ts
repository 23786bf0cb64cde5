import { extentOf } from '@bitplay/rules'
import type { Item } from '../items/catalogue.ts'
import type { InventoryState } from '../state.ts'

/** Where an item lies in an inventory. */
export interface Spot {
  readonly slot: number
  readonly rotated: boolean
}

/** Of a holder's grid; 0 for plain slots. */
export function widthOf({ grids, Grid }: InventoryState, holder: number): number {
  return grids.has(holder) ? Grid.width[holder] : 0
}

/** The row of `Turned` for the stack in a slot, or 0 if it is not rotated. */
export function findTurn({ turned, Turned }: InventoryState, holder: number, slot: number): number {
  let row = turned.first(holder)
  while (row !== 0 && Turned.slot[row] !== slot) row = turned.next(row)
  return row
}

/** `findTurn` for all stacks of one holder, with one walk. It is reused, so read it at once. */
export class TurnedSlots {
  /** By slot: the last walk that found it rotated. */
  private readonly marks: number[] = []
  private walk = 0

  mark({ turned, Turned }: InventoryState, holder: number): void {
    this.walk++
    for (let row = turned.first(holder); row !== 0; row = turned.next(row)) this.marks[Turned.slot[row]] = this.walk
  }

  has(slot: number): boolean {
    return slot < this.marks.length && this.marks[slot] === this.walk
  }
}

/** The rows of the stacks that an item would lie on, in slot order. */
export function findOverlapping(state: InventoryState, holder: number, item: Item, spot: Spot): number[] {
  const { stacks, Stacks, items, turns } = state
  const width = widthOf(state, holder)
  const rows: number[] = []
  turns.mark(state, holder)
  for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
    const slot = Stacks.slot[row]
    const there = { slot, rotated: turns.has(slot) }
    if (width === 0 ? slot === spot.slot : overlap(width, item, spot, items.at(Stacks.item[row]), there)) rows.push(row)
  }
  return rows.sort((a, b) => Stacks.slot[a] - Stacks.slot[b])
}

function overlap(width: number, item: Item, spot: Spot, other: Item, otherSpot: Spot): boolean {
  const meetsAlong = (axis: 0 | 1): boolean => {
    const [ours, theirs] = [spot, otherSpot].map(({ slot }) => (axis === 0 ? slot % width : Math.floor(slot / width)))
    return (
      ours < theirs + extentOf(other, axis, otherSpot.rotated) && theirs < ours + extentOf(item, axis, spot.rotated)
    )
  }
  return meetsAlong(0) && meetsAlong(1)
}
