import { data, defineEvent, entity, f64, tag, u32 } from '@bitplay/core'
import { defineReaction } from '@bitplay/core/plugin'

/**
 * An action changed the inventory of `holder`. `slots` lists those that changed, in rising order, each once; it is
 * empty if only the limits or the traits did. A load raises it too, and so does a client for what it is sent.
 */
export const InventoryChanged = defineEvent('inventory.changed', {
  holder: entity(),
  slots: data<readonly number[]>([]),
})

/**
 * `count` of `item` went from a pickup into the inventory of `holder`; `left` stayed behind for lack of room.
 * Raised on the authority.
 */
export const PickupTaken = defineEvent('inventory.pickup-taken', {
  pickup: entity(),
  holder: entity(),
  item: tag(),
  count: u32(),
  left: u32(),
})

/** A pickup's `respawnDelay` has passed, and it can be taken again. Raised on the authority. */
export const PickupReturned = defineEvent('inventory.pickup-returned', { pickup: entity() })

const EQUIPMENT_CHANGE = {
  holder: entity(),
  /** The equipment slot's name. */
  slot: tag(),
  item: tag(),
  /** The item's stack id. */
  id: f64(),
}

/** An item went into an equipment slot of `holder`. In a swap it follows the other item's `ItemUnequipped`. Raised on the authority. */
export const ItemEquipped = defineEvent('inventory.equipped', EQUIPMENT_CHANGE)

/** An item left an equipment slot of `holder`. Raised on the authority. */
export const ItemUnequipped = defineEvent('inventory.unequipped', EQUIPMENT_CHANGE)

/** An equipped item of `holder` got other traits. Raised on the authority. */
export const EquippedItemChanged = defineEvent('inventory.equipped-changed', EQUIPMENT_CHANGE)

/** `count` of `item` left the inventory of `holder`, and lie in the new `pickup`. Raised on the authority. */
export const ItemDropped = defineEvent('inventory.dropped', {
  pickup: entity(),
  holder: entity(),
  item: tag(),
  count: u32(),
})

/**
 * Adds a callback that runs inside an action, before any listener, for each inventory that the action changed, or whose
 * holder's equipment it did. All stacks are in place by then, so it may call other actions, and a rollback takes back
 * what it did. No load or update from the
 * server runs it. Returns the function that removes it.
 */
export const onInventoryChanged = defineReaction<[holder: number]>('onInventoryChanged')
