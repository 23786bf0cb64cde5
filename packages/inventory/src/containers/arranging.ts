// Finding places for all stacks of an inventory at once. No stack is split or merged here.

import type { Stack } from '@bitplay/rules'
import type { InventoryState } from '../state.ts'
import { asOneStack, type Lot, type Target } from './contents.ts'
import { beginEmptyPlan, placeLot } from './placing.ts'
import { rowsOf } from './reading.ts'
import { openStack, takeFromStack } from './writing.ts'

export function lotOfStack({ items }: InventoryState, { id, item, count, traits, contents = 0 }: Stack): Lot {
  return { id, item: items.named(item), count, traits, contents }
}

/** Splits stacks into those that can lie where they say in an empty inventory, and the rest. The first there wins. */
export function partitionFitting(state: InventoryState, stacks: readonly Stack[], to: Target): [Stack[], Stack[]] {
  const { planner, items } = state
  const parts: [Stack[], Stack[]] = [[], []]
  beginEmptyPlan(state, { ...to, accepts: undefined })
  for (const stack of stacks) {
    const fits = planner.fits(stack.slot, items.named(stack.item), stack.rotated === true)
    if (fits) planner.cover(stack.slot, items.named(stack.item), stack.rotated === true)
    parts[fits ? 0 : 1].push(stack)
  }
  return parts
}

/** All the stacks, with places for the `loose` around the `fixed`. `undefined` if it finds none for some. */
export function arrange(
  state: InventoryState,
  fixed: readonly Stack[],
  loose: readonly Stack[],
  to: Target,
): Stack[] | undefined {
  const areaOf = ({ item }: Stack): number => state.items.named(item).size[0] * state.items.named(item).size[1]
  // The small ones fill the gaps that the large leave.
  const ordered = to.width === 0 ? loose : loose.toSorted((a, b) => areaOf(b) - areaOf(a))
  return packFirstFit(state, fixed, ordered, to, false) ?? packFirstFit(state, fixed, ordered, to, true)
}

function packFirstFit(
  state: InventoryState,
  fixed: readonly Stack[],
  loose: readonly Stack[],
  to: Target,
  prefersRotated: boolean,
): Stack[] | undefined {
  const { planner, items } = state
  beginEmptyPlan(state, to)
  for (const { slot, item, rotated = false } of fixed) planner.cover(slot, items.named(item), rotated)
  const placed = [...fixed]
  for (const stack of loose) {
    const lot = asOneStack(lotOfStack(state, stack))
    const tryTurned = (rotated: boolean): boolean => {
      planner.aim(undefined, rotated)
      return placeLot(state, lot, to, lot.count) > 0
    }
    if (!tryTurned(prefersRotated) && !(to.width > 0 && tryTurned(!prefersRotated))) return undefined
    const { slot, rotated } = planner.moveAt(planner.moveCount - 1)
    placed.push({ ...stack, slot, rotated })
  }
  return placed
}

/** Replaces a holder's stacks with the same items in another order, and touches only those that differ. */
export function rearrange(
  state: InventoryState,
  holder: number,
  before: readonly Stack[],
  after: readonly Stack[],
): void {
  const rows = new Map(rowsOf(state, holder).map((row) => [state.Stacks.id[row], row]))
  for (const { id, count } of missingFrom(after, before)) takeFromStack(state, holder, rows.get(id)!, count)
  for (const stack of missingFrom(before, after)) openStack(state, holder, state.items.named(stack.item), stack)
}

/** The `stacks` that `list` does not have in the same place and size. */
export function missingFrom(list: readonly Stack[], stacks: readonly Stack[]): Stack[] {
  const byId = new Map(list.map((stack) => [stack.id, stack]))
  return stacks.filter(({ id, slot, count, rotated }) => {
    const twin = byId.get(id)
    return twin?.slot !== slot || twin.count !== count || !twin.rotated !== !rotated
  })
}
