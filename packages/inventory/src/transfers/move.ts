import type { Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseOptions, type Checks } from '@bitplay/core/plugin'
import { areSameTraits, type InventoryContents, type Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { COUNT, isCount, PARTIAL_CHECKS, SLOTS } from '../checks.ts'
import { contentsOf, lotAt, type Target } from '../containers/contents.ts'
import { applyMoves, planFit, type MoveOutcome } from '../containers/placing.ts'
import { findStack, type HeldStack } from '../containers/reading.ts'
import {
  badCount,
  missingItems,
  noHolder,
  noSlot,
  receiverOf,
  SAME_STACK,
  SLOT_TAKEN,
  WRONG_SLOT,
  type InventoryReason,
  type Refused,
} from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** The options of `mergeStacks`. */
export interface MergeStacksOptions {
  /** Moves as many as there are and fit, and refuses only if that is none. Default false: all or nothing. */
  partial?: boolean
}

/** The options of `moveStack`. */
export interface MoveStackOptions extends MergeStacksOptions {
  /** A slot that is free or holds the same item and traits. Default: such stacks first, then the first free slots. */
  slot?: number
  /** How many. Default: the whole stack. */
  count?: number
}

/** The options of `splitStack`. */
export interface SplitStackOptions {
  /** Whose inventory gets the new stack. Default: the same. */
  to?: number
  /** A free slot. Default: the first that accepts the item. */
  slot?: number
}

const MOVE_CHECKS: Checks<MoveStackOptions> = { slot: SLOTS, count: COUNT, partial: is.boolean }

/** Moves the stack with this id, or part of it, within an inventory or to another. `to` may be `from`. */
export function moveStack(
  world: World,
  from: number,
  stack: number,
  to: number,
  options: MoveStackOptions = {},
): Result<MoveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? move(state, from, stack, to, options, true) : NOT_AUTHORITY
}

/** What `moveStack` would answer on the authority. It changes nothing. */
export const checkMoveStack: typeof moveStack = (world, from, stack, to, options = {}) =>
  move(inventoryState(world), from, stack, to, options, false)

/** Puts a stack of `from` onto the stack `into` of `to`, which must have the same item and traits. */
export function mergeStacks(
  world: World,
  from: number,
  stack: number,
  to: number,
  into: number,
  options: MergeStacksOptions = {},
): Result<MoveOutcome, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? merge(state, from, stack, to, into, options, true) : NOT_AUTHORITY
}

/** What `mergeStacks` would answer on the authority. It changes nothing. */
export const checkMergeStacks: typeof mergeStacks = (world, from, stack, to, into, options = {}) =>
  merge(inventoryState(world), from, stack, to, into, options, false)

/** Makes a new stack of `count` items, fewer than the stack has. A success names the new stack's `slot`. */
export function splitStack(
  world: World,
  who: number,
  stack: number,
  count: number,
  options: SplitStackOptions = {},
): Result<{ slot: number }, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? split(state, who, stack, count, options, true) : NOT_AUTHORITY
}

/** What `splitStack` would answer on the authority. It changes nothing. */
export const checkSplitStack: typeof splitStack = (world, who, stack, count, options = {}) =>
  split(inventoryState(world), who, stack, count, options, false)

function move(
  state: InventoryState,
  from: number,
  id: number,
  to: number,
  options: MoveStackOptions,
  apply: boolean,
): Result<MoveOutcome, InventoryReason> {
  const source = refuseOptions(options, MOVE_CHECKS) ?? findStack(state, from, id)
  if (!source.ok) return source
  const { count = source.stack.count } = options
  if (count > source.stack.count && !options.partial) return missingItems(state, source.stack.item, count)
  const done = place(state, source, to, { ...options, count, merges: true }, apply)
  if (!done.ok) return done
  return { ok: true, moved: done.moved, left: count - done.moved }
}

function merge(
  state: InventoryState,
  from: number,
  id: number,
  to: number,
  into: number,
  options: MergeStacksOptions,
  apply: boolean,
): Result<MoveOutcome, InventoryReason> {
  const target = refuseOptions(options, PARTIAL_CHECKS) ?? findStack(state, to, into)
  return target.ok ? move(state, from, id, to, { ...options, slot: target.stack.slot }, apply) : target
}

function split(
  state: InventoryState,
  who: number,
  id: number,
  count: number,
  options: SplitStackOptions,
  apply: boolean,
): Result<{ slot: number }, InventoryReason> {
  const source = refuseOptions(options, { to: is.number, slot: SLOTS }) ?? findStack(state, who, id)
  if (!source.ok) return source
  if (!isCount(count)) return badCount(count)
  if (count >= source.stack.count) return badCount(count, `below the stack's ${source.stack.count}`)
  const done = place(state, source, options.to ?? who, { slot: options.slot, count, merges: false }, apply)
  return done.ok ? { ok: true, slot: done.slot } : done
}

interface Placement extends MoveStackOptions {
  readonly count: number
  /** Whether the items may join an existing stack. */
  readonly merges: boolean
}

function place(
  state: InventoryState,
  { holder, row, stack }: HeldStack,
  to: number,
  how: Placement,
  apply: boolean,
): Result<{ moved: number; slot: number }, InventoryReason> {
  const receiver = receiverOf(state, to)
  if (receiver === 0) return noHolder(state, to)
  const contents = contentsOf(state, receiver)
  const moving = lotAt(state, row, state.items.named(stack.item), how.count)
  const refusal = how.slot === undefined ? undefined : refuseSlot(contents, how.slot, stack, how.merges)
  if (refusal) return refusal
  const barred = new Set(contents.stacks.filter(({ id }) => !how.merges || id === stack.id).map(({ slot }) => slot))
  const target: Target = {
    holder: receiver,
    slots: contents.slots,
    // Within one inventory the load stays as it is.
    maxWeight: receiver === holder ? Infinity : contents.maxWeight,
    accepts: (slot, item) =>
      slot === (how.slot ?? slot) && !barred.has(slot) && contents.accepts?.(slot, item) !== false,
  }
  const moved = planFit(state, [moving], target, how.partial ? 1 : how.count)
  if (typeof moved !== 'number') return moved
  const { slot } = state.planner.moveAt(0)
  if (apply) applyMoves(state, holder, receiver)
  return { ok: true, moved, slot }
}

function refuseSlot(to: InventoryContents, slot: number, stack: Stack, merges: boolean): Refused | undefined {
  if (slot >= to.slots) return noSlot(slot)
  if (to.accepts?.(slot, stack.item) === false) return WRONG_SLOT
  const there = to.stacks.find((each) => each.slot === slot)
  if (!there) return undefined
  if (there.id === stack.id) return SAME_STACK
  return merges && there.item === stack.item && areSameTraits(there.traits, stack.traits) ? undefined : SLOT_TAKEN
}
