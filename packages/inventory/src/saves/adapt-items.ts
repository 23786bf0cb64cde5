// Fits a save's items to what `defineItem` says today. No item is made or lost.

import { tagName, write } from '@bitplay/core'
import { type Declared, type Loaded } from '@bitplay/core/plugin'
import type { STACK } from '../components.ts'
import { lotAt, targetOf } from '../containers/contents.ts'
import { applyMoves, planFit } from '../containers/placing.ts'
import { rowsOf } from '../containers/reading.ts'
import type { InventoryState } from '../state.ts'

export function renameItems(state: InventoryState, { list, reportAdapted }: Loaded): void {
  const { world, items, Stacks, Equipped, Pickup } = state
  const rename = (table: Declared<Pick<typeof STACK, 'item'>> & { item: ArrayLike<number> }): void => {
    for (const row of list(table)) {
      const former = tagName(world, table.item[row])
      const item = items.successorOf(former)
      if (item === undefined) continue
      write(world, row, table, { item })
      reportAdapted('renamed item', former, `${former} is now ${item}.`)
    }
  }
  for (const table of [Stacks, Equipped, Pickup]) rename(table)
}

/** Moves what a stack has above its `maxStack` elsewhere in its inventory. What finds no room stays in the stack. */
export function splitStacks(state: InventoryState, loaded: Loaded): void {
  const { stacks } = state
  const oversized = loaded.list(state.Stacks).filter((row) => excessOf(state, row) > 0)
  for (const holder of new Set(oversized.map((row) => stacks.ownerOf(row)))) splitIn(state, holder, loaded)
}

function excessOf({ items, Stacks }: InventoryState, row: number): number {
  return Stacks.count[row] - items.at(Stacks.item[row]).maxStack
}

function splitIn(state: InventoryState, holder: number, { reportAdapted }: Loaded): void {
  const lots = rowsOf(state, holder)
    .filter((row) => excessOf(state, row) > 0)
    .map((row) => lotAt(state, row, state.items.at(state.Stacks.item[row]), excessOf(state, row)))
  planFit(state, lots, targetOf(state, holder, holder), 0)
  applyMoves(state, holder, holder)
  for (const { id: row, item } of lots) {
    const lead = `A stack of ${item.name} was above its maxStack of ${item.maxStack}`
    if (excessOf(state, row) > 0) reportAdapted('oversized stack', item.name, `${lead}, and stays so for lack of room.`)
    else reportAdapted('split stack', item.name, `${lead}, and was split.`)
  }
}
