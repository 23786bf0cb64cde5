import { batch, getRows, OK, refuse, tagName, type Result } from '@bitplay/core'
import { exists, is, isAuthority, isDestroyed, noEntity, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { targetOf, weightOf } from '../containers/contents.ts'
import { carrierOfHeld, findHeld, inventoryOfHeld, partOf, takeHeld, wornAt, type Held } from '../containers/held.ts'
import { planOneMove, putLot } from '../containers/placing.ts'
import { announce, nextId } from '../containers/writing.ts'
import { fitsTags } from '../items/catalogue.ts'
import { EMPTY, noHolder, noSlot, receiverOf, WRONG_SLOT, type InventoryReason, type Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { moveHeld } from '../transfers/move.ts'
import { swapHeld } from '../transfers/swap.ts'
import { putOn, refuseWear } from './wearing.ts'

/**
 * Equips one item of a stack. What was in the slot goes to where that came from, and must fit there.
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
  const source = findHeld(state, who, id)
  if (!source.ok) return source
  if (!source.worn && receiverOf(state, source.holder) === 0) return noHolder(state, who)
  const wearer = state.wearers.holderOf(state.nesting.rootOf(who))
  const refusal = refuseWearer(state, who, wearer, wanted)
  if (refusal) return refusal
  const slot = wanted ?? chooseSlot(state, wearer, source)
  if (slot === undefined) return WRONG_SLOT
  const worn = wear(state, source, wearer, slot, apply)
  return worn.ok ? { ok: true, slot } : worn
}

/** Puts one item of a stack in a slot that the wearer has. The caller holds a batch open. */
export function wear(
  state: InventoryState,
  source: Held,
  wearer: number,
  slot: string,
  apply: boolean,
): Result<object, InventoryReason> {
  const old = wornIn(state, wearer, slot)
  if (old && source.worn) return swapHeld(state, source, old, undefined, apply)
  if (old && receiverOf(state, source.holder) === 0) return noHolder(state, source.holder)
  const lot = partOf(source, 1)
  const from = carrierOfHeld(state, source)
  const refusal = refuseWear(state, lot, { wearer, slot, from, freed: old ? weightOf(state, old) : 0 })
  if (refusal) return refusal
  const room = old && { ...targetOf(state, from, carrierOfHeld(state, old)), freed: weightOf(state, lot) }
  const move = room && planOneMove(state, old, { ...room, lessOne: source.row })
  if (move && 'ok' in move) return move
  if (!apply) return OK
  const id = takeHeld(state, source, 1) || nextId(state)
  if (old && move) putLot(state, source.holder, { ...old, id: takeHeld(state, old, 1) }, move)
  putOn(state, wearer, slot, { ...lot, id })
  announce(state, inventoryOfHeld(state, source), state.inventories.holderOf(wearer))
  return OK
}

function unequip(state: InventoryState, who: number, slot: string, apply: boolean): Result<object, InventoryReason> {
  if (receiverOf(state, who) === 0) return noHolder(state, who)
  const wearer = state.wearers.holderOf(who)
  const refusal = refuseWearer(state, who, wearer) ?? refuseSlotName(state, wearer, slot)
  if (refusal) return refusal
  const worn = wornIn(state, wearer, slot)
  const moved = worn ? moveHeld(state, worn, who, { count: 1, merges: true }, apply) : EMPTY
  return moved.ok ? OK : moved
}

/** Why `wearer`, which is what `who` stands for, cannot wear anything; with `slot`, in that one. */
export function refuseWearer(state: InventoryState, who: number, wearer: number, slot?: string): Refused | undefined {
  if (!exists(state.world, who) || isDestroyed(state.world, wearer)) return noEntity(who)
  if (wearer === 0) return refuse('inventory.no-equipment', `Entity ${who} has no equipment slots.`)
  return slot === undefined ? undefined : refuseSlotName(state, wearer, slot)
}

function refuseSlotName({ Equipment }: InventoryState, wearer: number, slot: string): Refused | undefined {
  if (Equipment.slots[wearer].some(({ name }) => name === slot)) return undefined
  return refuseValue('slot', slot, is.tag) ?? noSlot(slot)
}

function chooseSlot(state: InventoryState, wearer: number, { item }: Held): string | undefined {
  const fitting = state.Equipment.slots[wearer].filter(({ accepts }) => fitsTags(item, accepts))
  return (fitting.find(({ name }) => !wornIn(state, wearer, name)) ?? fitting.at(0))?.name
}

export function wornIn(state: InventoryState, wearer: number, slot: string): Held | undefined {
  const { world, Equipped } = state
  const row = getRows(world, wearer, Equipped).find((each) => tagName(world, Equipped.slot[each]) === slot)
  return row === undefined ? undefined : wornAt(state, row)
}
