import { bool, data, deadline, f64, oneOf, setup, tag, u16, u32, type Component, type Field } from '@bitplay/core'
import { packed, parent, type Unpacked } from '@bitplay/core/plugin'
import type { Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { NO_TRAITS } from './checks.ts'

/** The fields of `Inventory`. */
export const INVENTORY = {
  /** How many stacks it holds. */
  slots: u16(),
  /** In the unit of the items' weights; `Infinity` for no limit. */
  maxWeight: f64(Infinity, { min: 0 }),
  /** Your own data about the inventory; `{}` for none. */
  traits: data<Traits>(NO_TRAITS),
}

/** The limits and traits of an entity's inventory. Its contents are read with `getStacks`. */
export type InventoryComponent = Component<typeof INVENTORY>

/** The rows of one holder are in no useful order: `slot` gives the order. */
export const STACK = {
  id: f64(1, { min: 1, max: Number.MAX_SAFE_INTEGER }),
  item: tag(),
  count: u32(1, { min: 1 }),
  slot: u16(),
  traits: data<Traits>(NO_TRAITS),
}

/** Makes an inventory's slots the cells of a grid, row after row. Its height follows from their number. */
export const GRID = { width: u16(1, { min: 1 }) }

/** One row for each rotated stack. A column of the stacks would cost the games that have no grid. */
export const TURNED = { slot: u16() }

/** On the entity with the inventory of an item that holds others. */
export const CONTENTS = {
  /** The entity that carries or wears the item, or the pickup that it is. */
  holder: parent(),
  /** The item's stack id; 0 in a pickup. */
  stack: f64(0, { min: 0 }),
  worn: bool(),
}

/** In place of a filter's slot: every slot. No inventory is large enough to have this one. */
export const EVERY_SLOT = 0xffff

/** One row for each slot that takes only some items. */
export const FILTER = { slot: u16(), accepts: data<readonly string[]>([]) }

/** A place for one equipped item. */
export interface EquipmentSlot {
  /** A tag, such as `hand`. */
  readonly name: string
  /** An item must answer to one of these tags. */
  readonly accepts: readonly string[]
}

/** The fields of `Equipment`. */
export const EQUIPMENT = {
  /** In the order that `addEquipment` was given. */
  slots: data<readonly EquipmentSlot[]>([]),
}

/** The equipment slots of an entity. What is in them is read with `getEquipment`. */
export type EquipmentComponent = Component<typeof EQUIPMENT>

/** One row for each equipment slot that is taken. */
export const EQUIPPED = { id: STACK.id, item: tag(), slot: tag(), traits: STACK.traits }

export const STACK_IDS = { last: f64(0, { min: 0, max: Number.MAX_SAFE_INTEGER }) }

/** What the `mode` column holds for a touch pickup. */
export const TOUCH = 0

/** The fields of `Pickup`, but for its deadline. */
const PICKUP = {
  /** The item's id. The column holds its number: use `read` or `tagName`. */
  item: setup(tag()),
  /** How many it holds when it is placed, and when it comes back. */
  count: setup(u32(1, { min: 1 })),
  /** The items' traits; `{}` for none. */
  traits: setup(data<Traits>(NO_TRAITS)),
  /** In the column, 0 for `'touch'` and 1 for `'interact'`. */
  mode: setup(oneOf(['touch', 'interact'])),
  /** How near a toucher must come, in the host's unit. */
  radius: setup(f64(1, { min: 0 })),
  /** Seconds from being emptied until it is full again; 0 for never. */
  respawnDelay: setup(f64(0, { min: 0 })),
  /** How many lie there now. Hide it while this is 0. */
  left: u32(1),
  /** The `count` that it was last filled to, which shows a load that the level has changed it. */
  filledTo: packed(u32()),
}

/** All fields of `Pickup`, also those that users do not see. */
export type PickupFields = typeof PICKUP & {
  /** When it comes back, on the world's clock; `Infinity` unless it is waiting to. */
  returnsAt: Field<number, Readonly<Float64Array>>
}

export function pickupFields(onReturn: (world: World, pickup: number) => void): PickupFields {
  return { ...PICKUP, returnsAt: deadline(onReturn) }
}

/** Items that lie in the world. */
export type PickupComponent = Component<Unpacked<PickupFields>>
