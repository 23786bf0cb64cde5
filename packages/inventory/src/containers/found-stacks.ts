import { withRoom } from '@bitplay/core/plugin'
import type { InventoryState } from '../state.ts'

/** In place of an item's id. */
export const ANY_ITEM = 0

/** What the latest walk over a holder's stacks found. It is reused, so read it at once. */
export class FoundStacks {
  /** Valid below `size`. */
  rows = new Uint32Array(16)
  size = 0
  /** What all the holder's stacks weigh, in `weightUnits`, if the search `weighs`. */
  load = 0

  /** Finds the stacks of one item, in no useful order. */
  search({ stacks, Stacks, items }: InventoryState, holder: number, wanted: number, weighs: boolean): void {
    const { item, count } = Stacks
    const { units } = items
    const mask = wanted === ANY_ITEM ? 0 : -1
    let { rows } = this
    let size = 0
    let load = 0
    for (let row = stacks.first(holder); row !== 0; row = stacks.next(row)) {
      const id = item[row]
      if (weighs && id < units.length) load += count[row] * units[id]
      if (size === rows.length) rows = this.rows = withRoom(rows, size)
      // Branchless, to avoid a misprediction in every walk of the `transfers` benchmark.
      rows[size] = row
      size += +((id & mask) === wanted)
    }
    this.size = size
    this.load = load
  }

  /** An insertion sort is far cheaper for the few rows that are usual, but quadratic for many. */
  sortBy(slot: ArrayLike<number>): void {
    const { rows, size } = this
    if (size > 16) return void rows.subarray(0, size).sort((a, b) => slot[a] - slot[b])
    for (let i = 1; i < size; i++) {
      const row = rows[i]
      let at = i
      for (; at > 0 && slot[rows[at - 1]] > slot[row]; at--) rows[at] = rows[at - 1]
      rows[at] = row
    }
  }
}
