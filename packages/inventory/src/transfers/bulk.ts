import type { Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import { planMoveAll, type InventoryContents, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { contentsOf, lotsOf, totalOf } from '../containers/contents.ts'
import { applyMoves, planFit, type MoveOutcome } from '../containers/placing.ts'
import { stackAt, stacksOf } from '../containers/reading.ts'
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
  const [giver, receiver] = [state.inventories.holderOf(from), receiverOf(state, to)]
  if (giver === 0 || receiver === 0 || giver === receiver) return badPair(state, from, to)
  const given = contentsOf(state, giver)
  const lots = kept ? given.stacks.filter((lot) => !kept.has(state.Stacks.id[lot.id])) : given.stacks
  const target = withMisfitsOf(given, contentsOf(state, receiver))
  const plan = planMoveAll(lots, target, state.items.named)
  if (!plan.ok) return plan
  const stacks = lots.map((lot) => stackAt(state, lot.id))
  if (stacks.length > 0) applyMoves(state, giver, receiver, target, plan.moves)
  return { ok: true, stacks }
}

/** `undefined` if none is kept. */
function findKeptIds(state: InventoryState, who: number, keep: (stack: Stack) => boolean): Set<number> | undefined {
  const kept = stacksOf(state, state.inventories.holderOf(who)).filter((stack) => keep(stack))
  return kept.length === 0 ? undefined : new Set(kept.map(({ id }) => id))
}

/** An item that has lost its tags since a save lies in a slot that no longer accepts it. It may keep that slot. */
function withMisfitsOf(from: InventoryContents, to: InventoryContents): InventoryContents {
  if (!from.accepts || !to.accepts) return to
  const misfits = from.stacks.filter(({ slot, item }) => !from.accepts!(slot, item))
  const accepts = (slot: number, item: string): boolean =>
    to.accepts!(slot, item) || misfits.some((stack) => stack.slot === slot && stack.item === item)
  return { ...to, accepts }
}

/** Moves all that fits into `to`, in slot order and parts of stacks too. Refuses if `from` is empty or nothing fits. */
export function takeWhatFits(world: World, from: number, to: number): Result<MoveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? take(state, from, to, true) : NOT_AUTHORITY
}

/** What `takeWhatFits` would answer on the authority. It changes nothing. */
export const checkTakeWhatFits: typeof takeWhatFits = (world, from, to) => take(inventoryState(world), from, to, false)

function take(state: InventoryState, from: number, to: number, apply: boolean): Result<MoveOutcome, InventoryReason> {
  const [giver, receiver] = [state.inventories.holderOf(from), receiverOf(state, to)]
  if (giver === 0 || receiver === 0 || giver === receiver) return badPair(state, from, to)
  const lots = lotsOf(state, giver)
  if (lots.length === 0) return EMPTY
  const target = contentsOf(state, receiver)
  const moves = planFit(lots, target, state.items.named, 1)
  if (!Array.isArray(moves)) return moves
  if (apply) applyMoves(state, giver, receiver, target, moves)
  const moved = totalOf(moves)
  return { ok: true, moved, left: totalOf(lots) - moved }
}
