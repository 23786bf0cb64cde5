import { batch, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseOptions, type Checks } from '@bitplay/core/plugin'
import { areSameTraits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { COUNT, isCount, PARTIAL_CHECKS, SLOTS } from '../checks.ts'
import { targetOf, type Lot, type Target } from '../containers/contents.ts'
import { findOverlapping, findTurn, type Spot } from '../containers/grid.ts'
import { carrierOfHeld, findHeld, inventoryOfHeld, takeHeld, type Held } from '../containers/held.ts'
import { applyMoves, applyNewItems, planFit, type MoveOutcome } from '../containers/placing.ts'
import { announce } from '../containers/writing.ts'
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
  /** How it lies in a grid. Default: as it does now if `slot` is given, and else whichever way fits. */
  rotated?: boolean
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

const MOVE_CHECKS: Checks<MoveStackOptions> = { slot: SLOTS, rotated: is.boolean, count: COUNT, partial: is.boolean }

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
  const source = refuseOptions(options, MOVE_CHECKS) ?? findHeld(state, from, id)
  if (!source.ok) return source
  const { slot, rotated, count = source.count, partial } = options
  if (count > source.count && !partial) return missingItems(state, source.item.name, count)
  const done = moveHeld(state, source, to, { slot, rotated, count, partial, merges: true }, apply)
  return done.ok ? { ok: true, moved: done.moved, left: count - done.moved } : done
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
  const target = refuseOptions(options, PARTIAL_CHECKS) ?? findHeld(state, to, into)
  if (!target.ok) return target
  if (id === into && findHeld(state, from, id).ok) return SAME_STACK
  if (target.worn) return SLOT_TAKEN
  return move(state, from, id, target.holder, { ...options, slot: state.Stacks.slot[target.row] }, apply)
}

function split(
  state: InventoryState,
  who: number,
  id: number,
  count: number,
  options: SplitStackOptions,
  apply: boolean,
): Result<{ slot: number }, InventoryReason> {
  const source = refuseOptions(options, { to: is.number, slot: SLOTS }) ?? findHeld(state, who, id)
  if (!source.ok) return source
  if (!isCount(count)) return badCount(count)
  if (count >= source.count) return badCount(count, `below the stack's ${source.count}`)
  const done = moveHeld(state, source, options.to ?? source.holder, { slot: options.slot, count, merges: false }, apply)
  return done.ok ? { ok: true, slot: done.slot } : done
}

interface Move extends MoveStackOptions {
  readonly count: number
  /** Whether the items may join an existing stack. */
  readonly merges: boolean
}

/** How a stack lies now. An equipped item is in no slot. */
export function spotOf(state: InventoryState, { holder, row, worn }: Held): Spot {
  const slot = worn ? -1 : state.Stacks.slot[row]
  return { slot, rotated: findTurn(state, holder, slot) !== 0 }
}

export function moveHeld(
  state: InventoryState,
  source: Held,
  to: number,
  how: Move,
  apply: boolean,
): Result<{ moved: number; slot: number }, InventoryReason> {
  const receiver = receiverOf(state, to)
  if (receiver === 0) return noHolder(state, to)
  const { item, traits, row, worn } = source
  const count = Math.min(how.count, source.count)
  const lot = {
    id: worn ? source.id : row,
    item,
    count,
    traits,
    contents: count === source.count ? source.contents : 0,
  }
  const target = aimAt(state, source, receiver, how)
  if ('ok' in target) return target
  const moved = planAimed(state, lot, target, how.partial ? 1 : how.count)
  if (typeof moved !== 'number') return moved
  const { slot } = state.planner.moveAt(0)
  if (apply && worn) batch(state.world, () => moveWorn(state, source, receiver))
  else if (apply) applyMoves(state, source.holder, receiver)
  return { ok: true, moved, slot }
}

function moveWorn(state: InventoryState, worn: Held, receiver: number): void {
  takeHeld(state, worn, 1)
  applyNewItems(state, receiver, worn)
  announce(state, receiver, inventoryOfHeld(state, worn))
}

function aimAt(state: InventoryState, source: Held, receiver: number, how: Move): Target | Refused {
  const target = targetOf(state, receiver, carrierOfHeld(state, source))
  const isWithin = receiver === source.holder && !source.worn
  target.merges = how.merges
  target.source = isWithin ? source.row : 0
  target.slot = how.slot
  target.rotated = how.rotated
  if (how.slot === undefined) return target
  const now = spotOf(state, source)
  target.rotated = target.width > 0 && (how.rotated ?? now.rotated)
  if (!isWithin) return target
  if (how.slot === now.slot && target.rotated === now.rotated)
    return target.accepts?.(now.slot, source.item.name) === false ? WRONG_SLOT : SAME_STACK
  // A stack that leaves whole may land on cells that it covers now.
  if (how.count >= source.count && source.count <= source.item.maxStack) target.gone = source.row
  return target
}

/** `planFit` for one lot. If it does not go to the slot that `to` names, this says what is in the way there. */
export function planAimed(state: InventoryState, lot: Lot, to: Target, least: number): number | Refused {
  const { slot, rotated = false } = to
  const moved = planFit(state, [lot], to, least)
  if (typeof moved === 'number' || slot === undefined) return moved
  if (slot >= to.slots) return noSlot(slot)
  if (to.accepts?.(slot, lot.item.name) === false) return WRONG_SLOT
  const there = findOverlapping(state, to.holder, lot.item, { slot, rotated }).filter((row) => row !== to.gone)
  if (there.length === 0) return moved
  const like = to.merges ? there.find((row) => row !== to.source && isAlike(state, lot, row)) : undefined
  return like === undefined ? SLOT_TAKEN : planFit(state, [lot], { ...to, slot: state.Stacks.slot[like] }, least)
}

/** Whether a lot could join the stack in a row. */
export function isAlike({ Stacks }: InventoryState, { item, traits }: Lot, row: number): boolean {
  return Stacks.item[row] === item.id && areSameTraits(Stacks.traits[row], traits)
}
