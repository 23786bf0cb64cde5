import { batch, emit, OK, write, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import { areSameTraits, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { storedTraits, TRAITS } from '../checks.ts'
import { findHeld, inventoryOfHeld, type Held } from '../containers/held.ts'
import { announce, noteSlot } from '../containers/writing.ts'
import { EquippedItemChanged } from '../events.ts'
import type { InventoryReason } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** Replaces the traits of a whole stack with a copy of these. It keeps its id and its place, and joins no other stack. */
export function setStackTraits(
  world: World,
  who: number,
  stack: number,
  traits: Traits,
): Result<object, InventoryReason> {
  const state = inventoryState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const held = findChanging(state, who, stack, traits)
  if (!held.ok) return held
  if (!areSameTraits(held.traits, traits)) batch(world, () => writeTraits(state, held, storedTraits(traits)))
  return OK
}

/** What `setStackTraits` would answer on the authority. It changes nothing. */
export const checkSetStackTraits: typeof setStackTraits = (world, who, stack, traits) => {
  const held = findChanging(inventoryState(world), who, stack, traits)
  return held.ok ? OK : held
}

function findChanging(state: InventoryState, who: number, id: number, traits: Traits): Result<Held, InventoryReason> {
  return refuseValue('traits', traits, TRAITS) ?? findHeld(state, who, id)
}

function writeTraits(state: InventoryState, held: Held, traits: Traits): void {
  const { world, Stacks } = state
  const { holder, row, worn, item, id } = held
  if (worn) {
    write(world, row, state.Equipped, { traits })
    emit(world, EquippedItemChanged, { holder, slot: worn, item: item.name, id })
  } else {
    write(world, row, Stacks, { traits })
    noteSlot(state, holder, Stacks.slot[row])
  }
  announce(state, inventoryOfHeld(state, held))
}
