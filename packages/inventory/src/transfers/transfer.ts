import type { Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY, refuseOptions } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { isCount, PARTIAL_CHECKS } from '../checks.ts'
import { lenientTargetOf, lotsOfItem, targetOf } from '../containers/contents.ts'
import { applyMoves, planFit, type MoveOutcome } from '../containers/placing.ts'
import type { Item } from '../items/catalogue.ts'
import { badCount, badPair, missingItems, receiverOf, unknownItem, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** So many stacks stay in the cache anyway. */
const FEW_STACKS = 32_768

/** The options of `transferItem`. */
export interface TransferItemOptions {
  /** Moves as many as there are and fit, and refuses only if that is none. Default false: all or nothing. */
  partial?: boolean
}

/**
 * Moves items with exactly this id to another inventory, the first in slot order first: all of them or none.
 * It does not look inside containers. They keep their traits, and a stack that leaves whole keeps its id unless it merges into others.
 */
export function transferItem(
  world: World,
  from: number,
  to: number,
  item: string,
  count = 1,
  options?: TransferItemOptions,
): Result<MoveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? transfer(state, from, to, item, count, options, true) : NOT_AUTHORITY
}

/** What `transferItem` would answer on the authority. It changes nothing. */
export const checkTransferItem: typeof transferItem = (world, from, to, item, count = 1, options) =>
  transfer(inventoryState(world), from, to, item, count, options, false)

function transfer(
  state: InventoryState,
  from: number,
  to: number,
  name: string,
  count: number,
  options: TransferItemOptions | undefined,
  apply: boolean,
): Result<MoveOutcome, InventoryReason> {
  const refusal = options === undefined ? undefined : refuseOptions(options, PARTIAL_CHECKS)
  if (refusal) return refusal
  const giver = state.inventories.holderOf(from)
  const receiver = receiverOf(state, to)
  if (giver === 0 || receiver === 0 || giver === receiver) return badPair(state, from, to)
  const item = state.items.findHeld(name)
  if (!item) return unknownItem(name)
  if (!isCount(count)) return badCount(count)

  if (state.Stacks.item.length > FEW_STACKS) prefetch(state, giver, receiver)
  const whole = transferAll(state, giver, receiver, item, count, apply)
  return whole.ok || !options?.partial ? whole : transferSome(state, giver, receiver, item, count, apply)
}

function transferAll(
  state: InventoryState,
  giver: number,
  receiver: number,
  item: Item,
  count: number,
  apply: boolean,
): Result<MoveOutcome, InventoryReason> {
  const lots = lotsOfItem(state, giver, item, count)
  if (lots.length === 0) return missingItems(state, item.name, count)
  const moved = planFit(state, lots, lenientTargetOf(state, receiver, giver), count, count)
  if (typeof moved !== 'number') return moved
  if (apply) applyMoves(state, giver, receiver)
  return { ok: true, moved: count, left: 0 }
}

/** Offers all lots, since a later one may fit where one with other traits does not. */
function transferSome(
  state: InventoryState,
  giver: number,
  receiver: number,
  item: Item,
  count: number,
  apply: boolean,
): Result<MoveOutcome, InventoryReason> {
  const lots = lotsOfItem(state, giver, item, 1, Infinity)
  if (lots.length === 0) return missingItems(state, item.name, count)
  const moved = planFit(state, lots, targetOf(state, receiver, giver), 1, count)
  if (typeof moved !== 'number') return moved
  if (apply) applyMoves(state, giver, receiver)
  return { ok: true, moved, left: count - moved }
}

/**
 * Reads the start of both holders' stacks, so that in a large world their cache misses overlap.
 * The result is stored only so that the compiler keeps the reads.
 */
function prefetch(state: InventoryState, giver: number, receiver: number): void {
  const { stacks, Inventory } = state
  const { item, count, slot } = state.Stacks
  const a = stacks.first(giver)
  const b = stacks.first(receiver)
  const sum = stacks.next(a) + stacks.next(b) + item[a] + item[b] + count[a] + count[b] + slot[b]
  state.prefetched = sum + Inventory.slots[receiver] > Inventory.maxWeight[receiver]
}
