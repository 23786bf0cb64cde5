import {
  addRow,
  attach,
  batch,
  emit,
  getCharacter,
  getRows,
  OK,
  read,
  refuse,
  removeRow,
  transact,
  type Result,
} from '@bitplay/core'
import { exists, is, isAuthority, isDestroyed, noEntity, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import type { Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { lenientTargetOf, targetOf, type Lot, type Target } from '../containers/contents.ts'
import { applyNewItems, planFit } from '../containers/placing.ts'
import { findStackToReplace } from '../containers/reading.ts'
import { announce, nextId, takeFromStack } from '../containers/writing.ts'
import { ItemEquipped, ItemUnequipped } from '../events.ts'
import { fitsTags } from '../items/catalogue.ts'
import {
  EMPTY,
  NO_ROOM,
  noHolder,
  noSlot,
  receiverOf,
  WRONG_SLOT,
  type InventoryReason,
  type Refused,
} from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { equippedOn, hasPlaceFor, type EquippedItem } from './slots.ts'

/**
 * Equips one item of a carried stack. What was in the slot goes back among the carried items, and must fit there.
 * `slot` defaults to the first free one that accepts the item, or else to the first that accepts it.
 * A success names the `slot`.
 */
export function equipItem(
  world: World,
  who: number,
  stack: number,
  slot?: string,
): Result<{ slot: string }, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? batch(world, () => equip(state, who, stack, slot, true)) : NOT_AUTHORITY
}

/** What `equipItem` would answer on the authority. It changes nothing. */
export const checkEquipItem: typeof equipItem = (world, who, stack, slot) =>
  equip(inventoryState(world), who, stack, slot, false)

/** Puts the item in an equipment slot back among the carried items, if it fits there. */
export function unequipItem(world: World, who: number, slot: string): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return isAuthority(world) ? batch(world, () => unequip(state, who, slot, true)) : NOT_AUTHORITY
}

/** What `unequipItem` would answer on the authority. It changes nothing. */
export const checkUnequipItem: typeof unequipItem = (world, who, slot) =>
  unequip(inventoryState(world), who, slot, false)

function equip(
  state: InventoryState,
  who: number,
  id: number,
  wanted: string | undefined,
  apply: boolean,
): Result<{ slot: string }, InventoryReason> {
  const source = findStackToReplace(state, who, id)
  if (!source.ok) return source
  const { holder, row, stack } = source
  const wearer = state.wearers.holderOf(who)
  const refusal =
    refuseWearer(state, who, wearer) ?? (wanted === undefined ? undefined : refuseSlotName(state, wearer, wanted))
  if (refusal) return refusal
  const slot = chooseSlot(state, wearer, stack, wanted)
  if (slot === undefined) return WRONG_SLOT
  const old = wornIn(state, wearer, slot)
  const noRoom = old && refuseRoom(state, old, { ...targetOf(state, holder), lessOne: row })
  if (noRoom) return noRoom
  if (apply) {
    const wornId = takeFromStack(state, holder, row, 1) || nextId(state)
    if (old) stow(state, holder, takeOff(state, wearer, old))
    putOn(state, wearer, { slot, id: wornId, item: stack.item, traits: stack.traits })
    announce(state, holder)
  }
  return { ok: true, slot }
}

function unequip(state: InventoryState, who: number, slot: string, apply: boolean): Result<object, InventoryReason> {
  const holder = receiverOf(state, who)
  if (holder === 0) return noHolder(state, who)
  const wearer = state.wearers.holderOf(who)
  const refusal = refuseWearer(state, who, wearer) ?? refuseSlotName(state, wearer, slot)
  if (refusal) return refusal
  const worn = wornIn(state, wearer, slot)
  if (!worn) return EMPTY
  const noRoom = refuseRoom(state, worn, targetOf(state, holder))
  if (noRoom) return noRoom
  if (apply) {
    stow(state, holder, takeOff(state, wearer, worn))
    announce(state, holder)
  }
  return OK
}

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
  return !isDestroyed(world, receiver) && transact(world, () => handOver(state, giver, receiver)).ok
}

/** A refusal leaves the move half made, for the caller's transaction to take back. */
function handOver(state: InventoryState, from: number, to: number): Result {
  const { world, Equipment, wearers } = state
  if (!wearers.has(to)) attach(world, to, Equipment, read(world, from, Equipment))
  const spare: EquippedItem[] = []
  for (const worn of equippedOn(state, from)) {
    takeOff(state, from, worn)
    if (!hasPlaceFor(state, Equipment.slots[to], worn)) {
      spare.push(worn)
      continue
    }
    const displaced = wornIn(state, to, worn.slot)
    if (displaced) spare.push(takeOff(state, to, displaced))
    putOn(state, to, worn)
  }
  const holder = receiverOf(state, to)
  for (const worn of spare) {
    if (holder === 0 || refuseRoom(state, worn, targetOf(state, holder))) return NO_ROOM
    stow(state, holder, worn)
    announce(state, holder)
  }
  return OK
}

function refuseWearer({ world }: InventoryState, who: number, wearer: number): Refused | undefined {
  if (!exists(world, who) || isDestroyed(world, wearer)) return noEntity(who)
  return wearer === 0 ? refuse('inventory.no-equipment', `Entity ${who} has no equipment slots.`) : undefined
}

function refuseSlotName({ Equipment }: InventoryState, wearer: number, slot: string): Refused | undefined {
  if (Equipment.slots[wearer].some(({ name }) => name === slot)) return undefined
  return refuseValue('slot', slot, is.tag) ?? noSlot(slot)
}

function chooseSlot(state: InventoryState, wearer: number, stack: Stack, wanted?: string): string | undefined {
  const item = state.items.named(stack.item)
  const fitting = state.Equipment.slots[wearer].filter(
    ({ name, accepts }) => name === (wanted ?? name) && fitsTags(item, accepts),
  )
  const taken = new Set(equippedOn(state, wearer).map(({ slot }) => slot))
  return (fitting.find(({ name }) => !taken.has(name)) ?? fitting.at(0))?.name
}

function wornIn(state: InventoryState, wearer: number, slot: string): EquippedItem | undefined {
  return equippedOn(state, wearer).find((worn) => worn.slot === slot)
}

function lotOf({ items }: InventoryState, { id, item, traits }: EquippedItem): Lot {
  return { id, item: items.named(item), count: 1, traits }
}

function refuseRoom(state: InventoryState, worn: EquippedItem, to: Target): Refused | undefined {
  const moved = planFit(state, [lotOf(state, worn)], to, 1)
  return typeof moved === 'number' ? undefined : moved
}

/** Puts an item that `refuseRoom` has passed among the carried ones. */
function stow(state: InventoryState, holder: number, worn: EquippedItem): void {
  const lot = lotOf(state, worn)
  const moved = planFit(state, [lot], lenientTargetOf(state, holder), 1)
  if (moved === 1) applyNewItems(state, holder, lot)
}

function putOn({ world, Equipped }: InventoryState, holder: number, worn: EquippedItem): void {
  addRow(world, holder, Equipped, worn)
  emit(world, ItemEquipped, { holder, slot: worn.slot, item: worn.item, id: worn.id })
}

export function takeOff({ world, Equipped }: InventoryState, holder: number, worn: EquippedItem): EquippedItem {
  const row = getRows(world, holder, Equipped).find((each) => Equipped.id[each] === worn.id)!
  removeRow(world, row, Equipped)
  emit(world, ItemUnequipped, { holder, slot: worn.slot, item: worn.item, id: worn.id })
  return worn
}
