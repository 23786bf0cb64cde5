import { batch, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import { planMoveAll, type InventoryContents, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { contentsOf, lotsOf, targetOf, totalOf } from '../containers/contents.ts'
import { applyMoves, planFit, type MoveOutcome } from '../containers/placing.ts'
import { rowsOf, stackAt, stacksOf } from '../containers/reading.ts'
import { announce, openStack, takeFromStack } from '../containers/writing.ts'
import { badPair, EMPTY, receiverOf, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/**
 * Moves every stack whole into the same slot of `to`, with its id and traits, or refuses and moves none. Those for which
 * `keep` is true stay with `from`. A success lists copies of the `stacks` that went.
 */
export function moveAllStacks(
  world: World,
  from: number,
  to: number,
  keep?: (stack: Stack) => boolean,
): Result<{ stacks: Stack[] }, InventoryReason> {
  const state = inventoryState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const refusal = keep === undefined ? undefined : refuseValue('keep', keep, is.function)
  if (refusal) return refusal
  // `keep` may change anything, so nothing that was read before it ran is trusted after.
  const kept = keep && findKeptIds(state, from, keep)
  const giver = state.inventories.holderOf(from)
  const receiver = receiverOf(state, to)
  if (giver === 0 || receiver === 0 || giver === receiver) return badPair(state, from, to)
  const rows = kept ? rowsOf(state, giver).filter((row) => !kept.has(state.Stacks.id[row])) : rowsOf(state, giver)
  const stacks = rows.map((row) => stackAt(state, row))
  const plan = planMoveAll(stacks, withMisfitsOf(state, giver, contentsOf(state, receiver)), state.items.named)
  if (!plan.ok) return plan
  if (rows.length > 0) batch(world, () => moveWhole(state, giver, receiver, rows, stacks))
  return { ok: true, stacks }
}

function moveWhole(state: InventoryState, giver: number, receiver: number, rows: number[], stacks: Stack[]): void {
  for (let i = 0; i < rows.length; i++) {
    const item = state.items.at(state.Stacks.item[rows[i]])
    takeFromStack(state, giver, rows[i], stacks[i].count)
    openStack(state, receiver, item, stacks[i])
  }
  announce(state, giver, receiver)
}

/** `undefined` if none is kept. */
function findKeptIds(state: InventoryState, who: number, keep: (stack: Stack) => boolean): Set<number> | undefined {
  let kept: Set<number> | undefined
  for (const stack of stacksOf(state, state.inventories.holderOf(who)))
    if (keep(stack)) (kept ??= new Set()).add(stack.id)
  return kept
}

/**
 * An update of the game may have left the giver with an item in a slot that no longer accepts it, or with more than it
 * can carry. An empty inventory that is no smaller, such as its death bag, takes them all the same.
 */
function withMisfitsOf(state: InventoryState, giver: number, to: InventoryContents): InventoryContents {
  const isNoSmaller = to.stacks.length === 0 && to.maxWeight >= state.Inventory.maxWeight[giver]
  const accepted = to.accepts && targetOf(state, giver).accepts
  return {
    ...to,
    maxWeight: isNoSmaller ? Infinity : to.maxWeight,
    accepts: accepted ? (slot, item) => to.accepts!(slot, item) || !accepted(slot, item) : to.accepts,
  }
}

/** Moves all that fits into `to`, in slot order and parts of stacks too. Refuses if `from` is empty or nothing fits. */
export function takeWhatFits(world: World, from: number, to: number): Result<MoveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? take(state, from, to, true) : NOT_AUTHORITY
}

/** What `takeWhatFits` would answer on the authority. It changes nothing. */
export const checkTakeWhatFits: typeof takeWhatFits = (world, from, to) => take(inventoryState(world), from, to, false)

function take(state: InventoryState, from: number, to: number, apply: boolean): Result<MoveOutcome, InventoryReason> {
  const giver = state.inventories.holderOf(from)
  const receiver = receiverOf(state, to)
  if (giver === 0 || receiver === 0 || giver === receiver) return badPair(state, from, to)
  const lots = lotsOf(state, giver)
  if (lots.length === 0) return EMPTY
  const moved = planFit(state, lots, targetOf(state, receiver), 1)
  if (typeof moved !== 'number') return moved
  if (apply) applyMoves(state, giver, receiver)
  return { ok: true, moved, left: totalOf(lots) - moved }
}
