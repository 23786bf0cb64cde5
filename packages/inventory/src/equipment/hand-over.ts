import { attach, getCharacter, OK, read, transact, type Result } from '@bitplay/core'
import { exists, isAuthority, isDestroyed } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { targetOf } from '../containers/contents.ts'
import { takeHeld, type Held } from '../containers/held.ts'
import { planOneMove, putLot } from '../containers/placing.ts'
import { announce } from '../containers/writing.ts'
import { carrierOfWorn, spareWeightOf } from '../nesting/limits.ts'
import { NO_ROOM, receiverOf, TOO_HEAVY } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { wornIn } from './equip.ts'
import { equippedOn, hasPlaceFor } from './slots.ts'
import { putOn } from './wearing.ts'

/**
 * Moves all that `from` has equipped to the entity `to`, or to its character, which gets the same slots if it has none.
 * What that displaces, or finds no slot, joins the carried items. True also if `from` has no equipment. False, with
 * nothing changed, if the carried items have no room, if `to` is gone or about to be, and on a client.
 */
export function moveEquipment(world: World, from: number, to: number): boolean {
  const state = inventoryState(world)
  if (!isAuthority(world) || !exists(world, to)) return false
  const giver = state.wearers.holderOf(from)
  const receiver = state.wearers.has(to) ? to : getCharacter(world, to) || to
  if (giver === 0 || giver === receiver) return true
  if (isDestroyed(world, receiver) || state.nesting.holderOf(receiver) !== 0) return false
  return transact(world, () => handOver(state, giver, receiver)).ok
}

/** A refusal leaves the move half made, for the caller's transaction to take back. */
function handOver(state: InventoryState, from: number, to: number): Result {
  const { world, Equipment, wearers, inventories } = state
  if (!wearers.has(to)) {
    attach(world, to, Equipment, read(world, from, Equipment))
    if (state.carried.has(from)) attach(world, to, state.Carried)
  }
  const all = equippedOn(state, from)
  const spare: Held[] = []
  for (const each of all) {
    const worn = remove(state, wornIn(state, from, each.slot)!)
    const hasPlace = hasPlaceFor(state, Equipment.slots[to], each)
    const displaced = hasPlace ? wornIn(state, to, each.slot) : undefined
    if (displaced || !hasPlace) spare.push(displaced ? remove(state, displaced) : worn)
    if (hasPlace) putOn(state, to, each.slot, worn)
  }
  const stowed = stowAll(state, spare, receiverOf(state, to))
  if (!stowed.ok || all.length === 0) return stowed
  if (spareWeightOf(state, carrierOfWorn(state, to), 0) < 0) return TOO_HEAVY
  announce(state, inventories.holderOf(from), inventories.holderOf(to))
  return OK
}

/** Its container is nobody's for now, so that it weighs on no one while a place is sought. */
function remove(state: InventoryState, worn: Held): Held {
  takeHeld(state, worn, 1)
  if (worn.contents !== 0) state.nesting.move(worn.contents, 0, worn.id)
  return worn
}

function stowAll(state: InventoryState, items: readonly Held[], holder: number): Result {
  for (const worn of items) {
    const move = holder === 0 ? NO_ROOM : planOneMove(state, worn, targetOf(state, holder))
    if ('ok' in move) return move
    putLot(state, holder, worn, move)
    announce(state, holder)
  }
  return OK
}
