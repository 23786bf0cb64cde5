import { OK, type Result, type Success } from '@bitplay/core'
import { NOT_AUTHORITY, resolveWho } from '@bitplay/core/internal'
import { areSameTraits, type StackMove, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Item } from '../items/catalogue.ts'
import { isCount, PARTIAL_CHECKS } from '../checks.ts'
import { applyMoves, planFit, totalOf, type MoveOutcome } from '../containers/placing.ts'
import { contentsOf, stacksOf } from '../containers/reading.ts'
import {
  badCount,
  badOptions,
  missingItems,
  NO_ROOM,
  noHolder,
  receiverOf,
  SAME_INVENTORY,
  TOO_HEAVY,
  unknownItem,
  type InventoryReason,
} from '../refusals.ts'
import { shiftCount } from '../shortcut.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { countFreeSlots, holds, preload, roomByWeight, roomOnStacks, surveyItem, traitsAt } from '../survey.ts'
import { announce, putItems, takeFromStack } from '../containers/writing.ts'

/** The options of `transferItem`. */
export interface TransferItemOptions {
  /** Moves as many as there are and fit, and refuses only if that is none. Default false: all or nothing. */
  partial?: boolean
}

/**
 * Moves items with exactly this id to another inventory, the first in slot order first: all of them or none.
 * They keep their traits, and a stack that leaves whole keeps its id unless it merges into others.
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
  return state.core.authority ? transfer(state, from, to, item, count, options, true) : NOT_AUTHORITY
}

/** What `transferItem` would answer on the authority. It changes nothing. */
export const checkTransferItem: typeof transferItem = (world, from, to, item, count = 1, options) =>
  transfer(inventoryState(world), from, to, item, count, options, false)

/** The refusals that `partial` may get around. */
const SHORTFALLS: ReadonlySet<InventoryReason> = new Set([
  'inventory.missing-items',
  'inventory.no-room',
  'inventory.too-heavy',
] as const)

/** By count, so that a small transfer allocates nothing. */
const ALL_MOVED = Array.from({ length: 101 }, (_, count) => allMoved(count))

function allMoved(count: number): Success<MoveOutcome> {
  return Object.freeze({ ok: true, moved: count, left: 0 })
}

function transfer(
  state: InventoryState,
  from: number,
  to: number,
  name: string,
  count: number,
  options: TransferItemOptions | undefined,
  apply: boolean,
): Result<MoveOutcome, InventoryReason> {
  const fault = options === undefined ? undefined : badOptions(options, PARTIAL_CHECKS)
  if (fault) return fault
  const whole = transferAll(state, from, to, name, count, apply)
  if (whole.ok) return count < ALL_MOVED.length ? ALL_MOVED[count] : allMoved(count)
  if (!options?.partial || !SHORTFALLS.has(whole.reason)) return whole
  return transferSome(state, resolveWho(state.store, from), receiverOf(state, to), name, count, apply)
}

function transferSome(
  state: InventoryState,
  giver: number,
  receiver: number,
  name: string,
  count: number,
  apply: boolean,
): Result<MoveOutcome, InventoryReason> {
  const stacks = stacksOf(state, giver).filter(({ item }) => item === name)
  if (stacks.length === 0) return missingItems(state, name, count)
  const plan = planFit(state, stacks, contentsOf(state, receiver), 1)
  if (!plan.ok) return plan
  const moves = firstItemsOf(plan.moves, count)
  if (apply) applyMoves(state, giver, receiver, moves)
  const moved = totalOf(moves)
  return { ok: true, moved, left: count - moved }
}

function firstItemsOf(moves: readonly StackMove[], wanted: number): StackMove[] {
  const first: StackMove[] = []
  let left = wanted
  for (const move of moves) {
    if (left > 0) first.push({ ...move, count: Math.min(move.count, left) })
    left -= move.count
  }
  return first
}

function transferAll(
  state: InventoryState,
  from: number,
  to: number,
  name: string,
  count: number,
  apply: boolean,
): Result<object, InventoryReason> {
  const giver = resolveWho(state.store, from)
  if (giver === 0) return noHolder(state, from)
  const receiver = receiverOf(state, to)
  if (receiver === 0) return noHolder(state, to)
  if (giver === receiver) return SAME_INVENTORY
  const item = state.items.findHeld(name)
  if (!item) return unknownItem(name)
  if (!isCount(count)) return badCount(count)
  preload(state, giver, receiver)
  const target = surveyItem(state, state.receiving, receiver, item)
  if (apply && shiftCount(state, giver, target, item, count)) return OK
  const source = surveyItem(state, state.giving, giver, item)
  if (!holds(state, source, count)) return missingItems(state, name, count)
  const needed = countSlotsNeeded(state, item, count)
  if (needed > 0 && needed > countFreeSlots(state, target, item)) return NO_ROOM
  if (roomByWeight(state, target, item) < count) return TOO_HEAVY
  if (apply) moveFirst(state, item, count)
  return OK
}

/** The free slots that the giver's first `count` would fill. Those with equal traits merge, and so count together. */
function countSlotsNeeded(state: InventoryState, item: Item, count: number): number {
  const { giving, receiving, Stacks } = state
  if (count > Stacks.count[giving.rows[0]]) return countSlotsForSeveral(state, item, count)
  return slotsFor(item, count - roomOnStacks(state, receiving, item, traitsAt(state, giving.rows[0], item)))
}

function countSlotsForSeveral(state: InventoryState, item: Item, count: number): number {
  const { giving, receiving, Stacks } = state
  const lots: { readonly traits: Traits; count: number }[] = []
  for (let i = 0, left = count; left > 0; i++) {
    const traits = traitsAt(state, giving.rows[i], item)
    const portion = Math.min(left, Stacks.count[giving.rows[i]])
    const like = lots.find((lot) => areSameTraits(lot.traits, traits))
    if (like) like.count += portion
    else lots.push({ traits, count: portion })
    left -= portion
  }
  return lots.reduce(
    (sum, lot) => sum + slotsFor(item, lot.count - roomOnStacks(state, receiving, item, lot.traits)),
    0,
  )
}

function slotsFor({ maxStack }: Item, excess: number): number {
  return excess > 0 ? Math.ceil(excess / maxStack) : 0
}

function moveFirst(state: InventoryState, item: Item, count: number): void {
  const { giving, receiving } = state
  for (let i = 0, left = count; left > 0; i++) {
    const row = giving.rows[i]
    const traits = traitsAt(state, row, item)
    const portion = Math.min(left, state.Stacks.count[row])
    const id = takeFromStack(state, giving.holder, row, portion)
    putItems(state, receiving, item, portion, traits, id)
    left -= portion
  }
  announce(state, giving.holder, receiving.holder)
}
