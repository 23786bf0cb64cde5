import { addRow, attach, batch, emit, getRows, OK, read, refuse, removeRow, type Result } from '@bitplay/core'
import { badArgument, exists, is, isDoomed, noEntity, NOT_AUTHORITY, resolveWho } from '@bitplay/core/internal'
import type { InventoryContents, Stack } from '@bitplay/rules'
import type { World } from 'bitecs'
import { fitsTags } from '../items/catalogue.ts'
import { equippedOn, hasPlaceFor, type EquippedItem } from './slots.ts'
import { ItemEquipped, ItemUnequipped } from '../events.ts'
import { findStackToReplace, planFit } from '../containers/placing.ts'
import { contentsOf } from '../containers/reading.ts'
import { EMPTY, noHolder, noSlot, receiverOf, WRONG_SLOT, type InventoryReason, type Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { surveyItem } from '../survey.ts'
import { announce, liftStack, nextId, putItems } from '../containers/writing.ts'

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
  return state.core.authority ? batch(world, () => equip(state, who, stack, slot, true)) : NOT_AUTHORITY
}

/** What `equipItem` would answer on the authority. It changes nothing. */
export const checkEquipItem: typeof equipItem = (world, who, stack, slot) =>
  equip(inventoryState(world), who, stack, slot, false)

/** Puts the item in an equipment slot back among the carried items, if it fits there. */
export function unequipItem(world: World, who: number, slot: string): Result<object, InventoryReason> {
  const state = inventoryState(world)
  return state.core.authority ? batch(world, () => unequip(state, who, slot, true)) : NOT_AUTHORITY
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
  const { holder, stack } = source
  const wearer = resolveWho(state.equipmentStore, who)
  const fault =
    findWearerFault(state, who, wearer) ?? (wanted === undefined ? undefined : findNameFault(state, wearer, wanted))
  if (fault) return fault
  const slot = chooseSlot(state, wearer, stack, wanted)
  if (slot === undefined) return WRONG_SLOT
  const old = wornIn(state, wearer, slot)
  const room = old ? checkRoom(state, old, withoutOne(contentsOf(state, holder), stack)) : OK
  if (!room.ok) return room
  if (apply) {
    const wornId = liftStack(state, holder, stack, 1) || nextId(state)
    if (old) stow(state, holder, takeOff(state, wearer, old))
    putOn(state, wearer, { slot, id: wornId, item: stack.item, traits: stack.traits })
    announce(state, holder)
  }
  return { ok: true, slot }
}

function unequip(state: InventoryState, who: number, slot: string, apply: boolean): Result<object, InventoryReason> {
  const holder = receiverOf(state, who)
  if (holder === 0) return noHolder(state, who)
  const wearer = resolveWho(state.equipmentStore, who)
  const fault = findWearerFault(state, who, wearer) ?? findNameFault(state, wearer, slot)
  if (fault) return fault
  const worn = wornIn(state, wearer, slot)
  if (!worn) return EMPTY
  const room = checkRoom(state, worn, contentsOf(state, holder))
  if (!room.ok) return room
  if (apply) {
    stow(state, holder, takeOff(state, wearer, worn))
    announce(state, holder)
  }
  return OK
}

/**
 * Moves all that `from` has equipped to `to`, which gets the same slots if it has none. What that displaces, or finds
 * no slot, joins the carried items. False if those have no room: the caller's transaction must then roll back.
 */
export function moveEquipment(world: World, from: number, to: number): boolean {
  const state = inventoryState(world)
  const { Equipment, equipmentStore } = state
  if (equipmentStore.has[from] !== 1) return true
  if (equipmentStore.has[to] !== 1) attach(world, to, Equipment, read(world, from, Equipment))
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
    if (holder === 0 || !checkRoom(state, worn, contentsOf(state, holder)).ok) return false
    stow(state, holder, worn)
    announce(state, holder)
  }
  return true
}

function findWearerFault({ core }: InventoryState, who: number, wearer: number): Refused | undefined {
  if (!exists(core, who) || isDoomed(core, wearer)) return noEntity(who)
  return wearer === 0 ? refuse('inventory.no-equipment', `Entity ${who} has no equipment slots.`) : undefined
}

function findNameFault({ Equipment }: InventoryState, wearer: number, slot: string): Refused | undefined {
  if (!is.tag.test(slot)) return badArgument('slot', is.tag.expected, slot)
  return Equipment.slots[wearer].some(({ name }) => name === slot) ? undefined : noSlot(slot)
}

function chooseSlot(
  state: InventoryState,
  wearer: number,
  stack: Stack,
  wanted: string | undefined,
): string | undefined {
  const item = state.items.named(stack.item)
  const fitting = state.Equipment.slots[wearer].filter(
    ({ name, accepts }) => name === (wanted ?? name) && fitsTags(item, accepts),
  )
  return (fitting.find(({ name }) => !wornIn(state, wearer, name)) ?? fitting.at(0))?.name
}

function wornIn(state: InventoryState, wearer: number, slot: string): EquippedItem | undefined {
  return equippedOn(state, wearer).find((worn) => worn.slot === slot)
}

function withoutOne(contents: InventoryContents, { id }: Stack): InventoryContents {
  const stacks = contents.stacks.map((stack) => (stack.id === id ? { ...stack, count: stack.count - 1 } : stack))
  return { ...contents, stacks: stacks.filter(({ count }) => count > 0) }
}

function checkRoom(
  state: InventoryState,
  worn: EquippedItem,
  contents: InventoryContents,
): Result<object, InventoryReason> {
  return planFit(state, [{ ...worn, slot: 0, count: 1 }], contents, 1)
}

function stow(state: InventoryState, holder: number, { id, item, traits }: EquippedItem): void {
  const kind = state.items.named(item)
  putItems(state, surveyItem(state, state.receiving, holder, kind), kind, 1, traits, id)
}

function putOn({ core: { world }, Equipped }: InventoryState, holder: number, worn: EquippedItem): void {
  addRow(world, holder, Equipped, worn)
  emit(world, ItemEquipped, { holder, slot: worn.slot, item: worn.item, id: worn.id })
}

function takeOff({ core: { world }, Equipped }: InventoryState, holder: number, worn: EquippedItem): EquippedItem {
  removeRow(
    world,
    getRows(world, holder, Equipped).find((row) => Equipped.id[row] === worn.id)!,
    Equipped,
  )
  emit(world, ItemUnequipped, { holder, slot: worn.slot, item: worn.item, id: worn.id })
  return worn
}
