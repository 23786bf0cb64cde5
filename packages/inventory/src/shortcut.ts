import type { Item } from './items/catalogue.ts'
import type { InventoryState } from './state.ts'
import { roomByWeight, type Survey } from './survey.ts'
import { addToStack, announce } from './containers/writing.ts'

/**
 * Makes the commonest transfer, in which only two counts change: part of the giver's one stack of an item without
 * traits fits on the receiver's first stack of it. For any other it changes nothing, and returns false.
 */
export function shiftCount(state: InventoryState, giver: number, target: Survey, item: Item, count: number): boolean {
  if (item.mayHaveTraits || target.size === 0) return false
  const held = state.Stacks.count
  const source = loneRowOf(state, giver, item)
  if (source === 0 || held[source] <= count || held[target.rows[0]] + count > item.maxStack) return false
  if (roomByWeight(state, target, item) < count) return false
  addToStack(state, giver, source, -count)
  addToStack(state, target.holder, target.rows[0], count)
  announce(state, giver, target.holder)
  return true
}

/** The row of a holder's stack of an item, or 0 if it has none or several. */
function loneRowOf({ lists, Stacks }: InventoryState, holder: number, { id }: Item): number {
  const { item } = Stacks
  const { next } = lists
  let matches = 0
  let found = 0
  // Without a branch, which would be mispredicted in every walk.
  for (let row = lists.firstOf(holder); row !== 0; row = next[row]) {
    const match = +(item[row] === id)
    matches += match
    found |= row & -match
  }
  return matches === 1 ? found : 0
}
