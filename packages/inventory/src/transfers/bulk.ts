import { attach, read, type Result } from '@bitplay/core'
import { NOT_AUTHORITY, resolveWho } from '@bitplay/core/internal'
import { planMoveAll, type InventoryContents, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { filtersOf, setFilters } from '../containers/filters.ts'
import { applyMoves, planFit, totalOf, type MoveOutcome } from '../containers/placing.ts'
import { contentsOf, stacksOf } from '../containers/reading.ts'
import { EMPTY, noHolder, receiverOf, SAME_INVENTORY, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** Gives `to` an empty inventory with the slots, limits and traits of `from`'s. Throws rather than lose items. */
export function copyInventoryLayout(world: World, from: number, to: number): void {
  const state = inventoryState(world)
  const model = resolveWho(state.store, from)
  if (model === 0) throw new Error(`copyInventoryLayout: ${noHolder(state, from).message}`)
  if (state.lists.firstOf(to) !== 0) throw new Error(`copyInventoryLayout: entity ${to} holds items already`)
  attach(world, to, state.Inventory, read(world, model, state.Inventory))
  setFilters(state, to, filtersOf(state, model))
}

/** Moves all stacks or none, each with its id, slot and traits. Those for which `keep` is true stay with `from`. */
export function moveAllStacks(
  world: World,
  from: number,
  to: number,
  keep?: (stack: Stack) => boolean,
): Result<{ stacks: Stack[] }, InventoryReason> {
  const state = inventoryState(world)
  if (!state.core.authority) return NOT_AUTHORITY
  // `keep` may be a user's, so nothing that was read before it ran is trusted after.
  const kept = keep ? stacksOf(state, resolveWho(state.store, from)).filter((stack) => keep(stack)) : []
  const pair = resolvePair(state, from, to)
  if (!pair.ok) return pair
  const given = contentsOf(state, pair.giver)
  const stacks = without(given.stacks, kept)
  const plan = planMoveAll(stacks, withMisfitsOf(given, contentsOf(state, pair.receiver)), state.items.lookUp)
  if (!plan.ok) return plan
  if (stacks.length > 0) applyMoves(state, pair.giver, pair.receiver, plan.moves)
  return { ok: true, stacks }
}

function without(stacks: readonly Stack[], kept: readonly Stack[]): Stack[] {
  if (kept.length === 0) return stacks.slice()
  const ids = new Set(kept.map(({ id }) => id))
  return stacks.filter(({ id }) => !ids.has(id))
}

/** An item that has lost its tags since a save lies in a slot that no longer accepts it. It may keep that slot. */
function withMisfitsOf(from: InventoryContents, to: InventoryContents): InventoryContents {
  if (!from.accepts || !to.accepts) return to
  const misfits = from.stacks.filter(({ slot, item }) => !from.accepts!(slot, item))
  const accepts = (slot: number, item: string): boolean =>
    to.accepts!(slot, item) || misfits.some((stack) => stack.slot === slot && stack.item === item)
  return { ...to, accepts }
}

/** Moves what fits, stack by stack and in parts too. Refuses if nothing does. */
export function takeWhatFits(world: World, from: number, to: number): Result<MoveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return state.core.authority ? take(state, from, to, true) : NOT_AUTHORITY
}

/** What `takeWhatFits` would answer on the authority. It changes nothing. */
export const checkTakeWhatFits: typeof takeWhatFits = (world, from, to) => take(inventoryState(world), from, to, false)

function take(state: InventoryState, from: number, to: number, apply: boolean): Result<MoveOutcome, InventoryReason> {
  const pair = resolvePair(state, from, to)
  if (!pair.ok) return pair
  const stacks = stacksOf(state, pair.giver)
  if (stacks.length === 0) return EMPTY
  const plan = planFit(state, stacks, contentsOf(state, pair.receiver), 1)
  if (!plan.ok) return plan
  const { moves } = plan
  if (apply) applyMoves(state, pair.giver, pair.receiver, moves)
  const moved = totalOf(moves)
  return { ok: true, moved, left: totalOf(stacks) - moved }
}

function resolvePair(
  state: InventoryState,
  from: number,
  to: number,
): Result<{ giver: number; receiver: number }, InventoryReason> {
  const giver = resolveWho(state.store, from)
  if (giver === 0) return noHolder(state, from)
  const receiver = receiverOf(state, to)
  if (receiver === 0) return noHolder(state, to)
  return giver === receiver ? SAME_INVENTORY : { ok: true, giver, receiver }
}
