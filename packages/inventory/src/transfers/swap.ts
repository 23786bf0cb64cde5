import { OK, type Result } from '@bitplay/core'
import { NOT_AUTHORITY } from '@bitplay/core/internal'
import { planMoveAll, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { findStackToReplace, type HeldStack } from '../containers/placing.ts'
import { contentsOf } from '../containers/reading.ts'
import { SAME_STACK, TOO_HEAVY, WRONG_SLOT, type InventoryReason, type Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { announce, layStack, liftStack } from '../containers/writing.ts'

/** Lets a stack of `from` and the stack `other` of `to` change places. Both keep their ids. `to` may be `from`. */
export function swapStacks(
  world: World,
  from: number,
  stack: number,
  to: number,
  other: number,
): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return state.core.authority ? swap(state, from, stack, to, other, true) : NOT_AUTHORITY
}

/** What `swapStacks` would answer on the authority. It changes nothing. */
export const checkSwapStacks: typeof swapStacks = (world, from, stack, to, other) =>
  swap(inventoryState(world), from, stack, to, other, false)

function swap(
  state: InventoryState,
  from: number,
  id: number,
  to: number,
  other: number,
  apply: boolean,
): Result<object, InventoryReason> {
  const a = findStackToReplace(state, from, id)
  if (!a.ok) return a
  const b = findStackToReplace(state, to, other)
  if (!b.ok) return b
  if (id === other) return SAME_STACK
  const fault = findMisfit(state, a, b) ?? findMisfit(state, b, a)
  if (fault) return fault
  if (!apply) return OK
  liftStack(state, a.holder, a.stack)
  liftStack(state, b.holder, b.stack)
  layStack(state, a.holder, inPlaceOf(b, a))
  layStack(state, b.holder, inPlaceOf(a, b))
  announce(state, a.holder, b.holder)
  return OK
}

function inPlaceOf(coming: HeldStack, going: HeldStack): Stack {
  return { ...coming.stack, slot: going.stack.slot }
}

function findMisfit(state: InventoryState, coming: HeldStack, going: HeldStack): Refused | undefined {
  const contents = contentsOf(state, going.holder)
  if (contents.accepts?.(going.stack.slot, coming.stack.item) === false) return WRONG_SLOT
  if (coming.holder === going.holder) return undefined
  const stacks = contents.stacks.filter(({ id }) => id !== going.stack.id)
  return planMoveAll([inPlaceOf(coming, going)], { ...contents, stacks }, state.items.lookUp).ok ? undefined : TOO_HEAVY
}
