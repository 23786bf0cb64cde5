import { batch, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import { planMoveAll, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { lotOfStack, partitionFitting } from '../containers/arranging.ts'
import { lotsOf, targetOf, totalOf, weightOf, type Target } from '../containers/contents.ts'
import { widthOf } from '../containers/grid.ts'
import { isAllowed } from '../containers/placement-rules.ts'
import { applyMoves, planFit, type MoveOutcome } from '../containers/placing.ts'
import { rowsOf, stackAt, stacksOf } from '../containers/reading.ts'
import { announce, openStack, takeFromStack } from '../containers/writing.ts'
import { carriedWearerOf, refuseNesting, spareWeightOf } from '../nesting/limits.ts'
import { badPair, EMPTY, NO_ROOM, receiverOf, TOO_HEAVY, type InventoryReason, type Refused } from '../refusals.ts'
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
  const obstacle = refuseWhole(state, stacks, giver, receiver)
  if (obstacle) return obstacle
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
 * An update of the game may have left the giver with an item in a slot that no longer accepts it, with items that overlap,
 * or with more than it can carry. An empty inventory that is like it, such as its death bag, takes them all the same.
 */
function refuseWhole(state: InventoryState, stacks: Stack[], giver: number, receiver: number): Refused | undefined {
  const { maxWeight } = state.Inventory
  const to = targetOf(state, receiver, giver)
  const held = stacksOf(state, receiver)
  const accepted = to.accepts && targetOf(state, giver).accepts
  const accepts: Target['accepts'] = accepted
    ? (slot, item) => to.accepts!(slot, item) || !accepted(slot, item)
    : to.accepts
  const plan = planMoveAll(stacks, { slots: to.slots, maxWeight: Infinity, stacks: held, accepts }, state.items.named)
  if (!plan.ok) return plan
  const isLike = held.length === 0 && to.width === widthOf(state, giver) && to.slots >= state.Inventory.slots[giver]
  if (to.width > 0 && !isLike && partitionFitting(state, [...held, ...stacks], to)[1].length > 0) return NO_ROOM
  const isNoSmaller =
    held.length === 0 && maxWeight[receiver] >= maxWeight[giver] && state.nesting.holderOf(receiver) === 0
  const spare = isNoSmaller && carriedWearerOf(state, receiver) === 0 ? Infinity : spareWeightOf(state, receiver, giver)
  let weight = 0
  for (const stack of stacks) {
    const refusal = refuseOne(state, stack, to)
    if (refusal) return refusal
    if (spare < Infinity) weight += weightOf(state, lotOfStack(state, stack))
  }
  return weight > spare ? TOO_HEAVY : undefined
}

function refuseOne(state: InventoryState, stack: Stack, { holder, from, width }: Target): Refused | undefined {
  const { item, count, traits, slot, contents = 0 } = stack
  const refusal = contents === 0 ? undefined : refuseNesting(state, contents, holder)
  if (refusal || state.placementRules.list.length === 0) return refusal
  const rotated = width > 0 && stack.rotated === true
  state.objection = undefined
  return isAllowed(state, { holder, from, item, count, traits, contents, slot, rotated }) ? undefined : state.objection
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
  const moved = planFit(state, lots, targetOf(state, receiver, giver), 1)
  if (typeof moved !== 'number') return moved
  if (apply) applyMoves(state, giver, receiver)
  return { ok: true, moved, left: totalOf(lots) - moved }
}
