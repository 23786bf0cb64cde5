import { batch, OK, type Result } from '@bitplay/core'
import { isAuthority, isDestroyed, noEntity, NOT_AUTHORITY } from '@bitplay/core/plugin'
import type { PlannedMove } from '@bitplay/rules'
import type { World } from 'bitecs'
import { asOneStack, targetOf, weightOf, type Target } from '../containers/contents.ts'
import type { Spot } from '../containers/grid.ts'
import { carrierOfHeld, findHeld, inventoryOfHeld, takeHeld, type Held } from '../containers/held.ts'
import { planOneMove, putLot } from '../containers/placing.ts'
import { announce } from '../containers/writing.ts'
import { putOn, refuseWear } from '../equipment/wearing.ts'
import { SAME_STACK, WRONG_SLOT, type InventoryReason, type Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { spotOf } from './move.ts'

/**
 * Lets a stack of `from` and the stack `other` of `to` change places. Both keep their ids. `to` may be `from`.
 * In a grid each gets the other's top left cell, and is turned if it fits only so.
 */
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
  const a = findHeld(state, from, id)
  if (!a.ok) return a
  const b = findHeld(state, to, other)
  return b.ok ? swapHeld(state, a, b, undefined, apply) : b
}

/** `spot` is where `a` goes, if not exactly to where `b` is. */
export function swapHeld(
  state: InventoryState,
  a: Held,
  b: Held,
  spot: Spot | undefined,
  apply: boolean,
): Result<object, InventoryReason> {
  const doomed = [a, b].find(({ holder }) => isDestroyed(state.world, state.nesting.rootOf(holder)))
  if (doomed) return noEntity(doomed.holder)
  if (a.id === b.id) return SAME_STACK
  const first = planReplacing(state, a, b, spot, undefined)
  if (first && 'ok' in first) return first
  const reserved = first && a.holder === b.holder ? { ...first, item: a.item } : undefined
  const second = planReplacing(state, b, a, undefined, reserved)
  if (second && 'ok' in second) return second
  if (!apply) return OK
  return batch(state.world, () => {
    for (const held of [a, b]) takeHeld(state, held, held.count)
    replace(state, b, a, second)
    replace(state, a, b, first)
    announce(state, inventoryOfHeld(state, a), inventoryOfHeld(state, b))
    return OK
  })
}

function replace(state: InventoryState, coming: Held, going: Held, move: PlannedMove | undefined): void {
  if (move) putLot(state, going.holder, coming, move)
  else putOn(state, going.holder, going.worn, coming)
}

/** The move that puts one stack in another's place; `undefined` if that is an equipment slot which takes it. */
function planReplacing(
  state: InventoryState,
  coming: Held,
  going: Held,
  spot: Spot | undefined,
  reserved: Target['reserved'],
): PlannedMove | Refused | undefined {
  const [from, freed] = [carrierOfHeld(state, coming), weightOf(state, going)]
  if (going.worn) return refuseWear(state, coming, { wearer: going.holder, slot: going.worn, from, freed })
  const { slot } = spot ?? spotOf(state, going)
  const leaving = { gone: going.row, alsoGone: coming.worn ? 0 : coming.row }
  const target = { ...targetOf(state, going.holder, from), freed, slot, merges: false, ...leaving, reserved }
  if (target.accepts?.(slot, coming.item.name) === false) return WRONG_SLOT
  const { rotated } = spot ?? spotOf(state, coming)
  const move = planOneMove(state, asOneStack(coming), { ...target, rotated })
  if (!('ok' in move) || spot || target.width === 0) return move
  const turned = planOneMove(state, asOneStack(coming), { ...target, rotated: !rotated })
  return 'ok' in turned && move.reason !== 'inventory.no-room' ? move : turned
}
