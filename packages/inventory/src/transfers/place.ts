import { batch, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseOptions, refuseValue, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { COUNT, SLOTS } from '../checks.ts'
import { findOverlapping, widthOf } from '../containers/grid.ts'
import { carriedAt, findHeld, type Held } from '../containers/held.ts'
import { refuseWearer, wear, wornIn } from '../equipment/equip.ts'
import { missingItems, noHolder, noSlot, receiverOf, SLOT_TAKEN, type InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { isAlike, moveHeld, spotOf } from './move.ts'
import { swapHeld } from './swap.ts'

/** The options of `placeStack`. */
export interface PlaceStackOptions {
  /** Where it is dropped: a slot, a grid's cell for its top left corner, or the name of an equipment slot. */
  slot: number | string
  /** How it lies in a grid. Default: as it does now. */
  rotated?: boolean
  /** How many. Default: the whole stack. Only a whole stack is swapped, and one item is equipped. */
  count?: number
}

/** What a successful `placeStack` tells. */
export interface PlaceOutcome {
  /** What it came to. */
  readonly action: 'move' | 'merge' | 'swap'
  /** How many items went there. */
  readonly moved: number
  /** How many of those asked for did not, since the stack that they joined is full. */
  readonly left: number
}

const CHECKS: Checks<PlaceStackOptions> = {
  slot: is.required(is.either(SLOTS, is.tag)),
  rotated: is.boolean,
  count: COUNT,
}

/**
 * Drag and drop. The stack moves there if the place is free, fills a stack of the same item and traits that has room,
 * and else changes places with the one stack that is in its way. `to` may be `from`.
 */
export function placeStack(
  world: World,
  from: number,
  stack: number,
  to: number,
  options: PlaceStackOptions,
): Result<PlaceOutcome, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? batch(world, () => place(state, from, stack, to, options, true)) : NOT_AUTHORITY
}

/** What `placeStack` would answer on the authority. It changes nothing. */
export const checkPlaceStack: typeof placeStack = (world, from, stack, to, options) =>
  place(inventoryState(world), from, stack, to, options, false)

function place(
  state: InventoryState,
  from: number,
  id: number,
  to: number,
  options: PlaceStackOptions,
  apply: boolean,
): Result<PlaceOutcome, InventoryReason> {
  const source =
    refuseValue('options', options, is.object) ?? refuseOptions(options, CHECKS) ?? findHeld(state, from, id)
  if (!source.ok) return source
  const { slot, count = source.count } = options
  if (count > source.count) return missingItems(state, source.item.name, count)
  if (typeof slot === 'number') return placeInSlot(state, source, to, { ...options, slot, count }, apply)
  const wearer = state.wearers.holderOf(to)
  const refusal = refuseWearer(state, to, wearer, slot)
  if (refusal) return refusal
  const action = wornIn(state, wearer, slot) ? 'swap' : 'move'
  const worn = wear(state, source, wearer, slot, apply)
  return worn.ok ? { ok: true, action, moved: 1, left: count - 1 } : worn
}

function placeInSlot(
  state: InventoryState,
  source: Held,
  to: number,
  { slot, count, ...options }: { slot: number; count: number; rotated?: boolean },
  apply: boolean,
): Result<PlaceOutcome, InventoryReason> {
  const receiver = receiverOf(state, to)
  if (receiver === 0) return noHolder(state, to)
  if (slot >= state.Inventory.slots[receiver]) return noSlot(slot)
  const rotated = widthOf(state, receiver) > 0 && (options.rotated ?? spotOf(state, source).rotated)
  const there = findOverlapping(state, receiver, source.item, { slot, rotated })
    .map((row) => carriedAt(state, row))
    .filter(({ id }) => id !== source.id)
  const like = there.find((other) => other.count < source.item.maxStack && isAlike(state, source, other.row))
  if (like || there.length === 0) {
    const moved = like ? Math.min(count, source.item.maxStack - like.count) : count
    const aim = like ? spotOf(state, like) : { slot, rotated }
    const done = moveHeld(state, source, receiver, { ...aim, count: moved, merges: true }, apply)
    return done.ok ? { ok: true, action: like ? 'merge' : 'move', moved, left: count - moved } : done
  }
  if (there.length > 1 || count < source.count) return SLOT_TAKEN
  const swapped = swapHeld(state, source, there[0], { slot, rotated }, apply)
  return swapped.ok ? { ok: true, action: 'swap', moved: count, left: 0 } : swapped
}
