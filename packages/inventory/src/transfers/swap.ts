import { batch, OK, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import { planMoveAll, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { contentsOf } from '../containers/contents.ts'
import { findStackToReplace, type HeldStack } from '../containers/reading.ts'
import { announce, openStack, takeFromStack } from '../containers/writing.ts'
import { SAME_STACK, TOO_HEAVY, WRONG_SLOT, type InventoryReason, type Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** Lets a stack of `from` and the stack `other` of `to` change places. Both keep their ids. `to` may be `from`. */
export function swapStacks(
  world: World,
  from: number,
  stack: number,
  to: number,
  other: number,
): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? swap(state, from, stack, to, other, true) : NOT_AUTHORITY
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
  const refusal = refuseSwap(state, a, b) ?? refuseSwap(state, b, a)
  if (refusal) return refusal
  if (apply) batch(state.world, () => exchangePlaces(state, a, b))
  return OK
}

function exchangePlaces(state: InventoryState, a: HeldStack, b: HeldStack): void {
  for (const { holder, row, stack } of [a, b]) takeFromStack(state, holder, row, stack.count)
  openStack(state, a.holder, state.items.named(b.stack.item), inPlaceOf(b, a))
  openStack(state, b.holder, state.items.named(a.stack.item), inPlaceOf(a, b))
  announce(state, a.holder, b.holder)
}

function inPlaceOf(coming: HeldStack, going: HeldStack): Stack {
  return { ...coming.stack, slot: going.stack.slot }
}

function refuseSwap(state: InventoryState, coming: HeldStack, going: HeldStack): Refused | undefined {
  const contents = contentsOf(state, going.holder)
  if (contents.accepts?.(going.stack.slot, coming.stack.item) === false) return WRONG_SLOT
  if (coming.holder === going.holder) return undefined
  const stacks = contents.stacks.filter(({ id }) => id !== going.stack.id)
  return planMoveAll([inPlaceOf(coming, going)], { ...contents, stacks }, state.items.named).ok ? undefined : TOO_HEAVY
}
