export type { Stack, Traits } from '@bitplay/rules'
export { addInventoryAccess, checkInventoryAccess, maySeeInventory, type InventoryAccess } from './access.ts'
export type { ItemDefinition, ItemOptions } from './catalogue.ts'
export type { EquipmentSlot } from './components.ts'
export { checkDropStack, dropStack, type DropStackOptions } from './drop.ts'
export { checkEquipItem, checkUnequipItem, equipItem, unequipItem } from './equip.ts'
export { addEquipment, getEquipment, type EquipmentOptions, type EquippedItem } from './equipment.ts'
export { InventoryChanged, ItemDropped, ItemEquipped, ItemUnequipped, PickupReturned, PickupTaken } from './events.ts'
export { checkGiveItem, giveItem, type GiveItemOptions, type GiveOutcome } from './give.ts'
export { installInventory, inventoryOf, type Inventories, type InventorySettings } from './install.ts'
export {
  checkResizeInventory,
  checkSetInventoryTraits,
  resizeInventory,
  setInventoryTraits,
  type InventoryLimits,
} from './layout.ts'
export {
  checkMergeStacks,
  checkMoveStack,
  checkSplitStack,
  mergeStacks,
  moveStack,
  splitStack,
  type MergeStacksOptions,
  type MoveStackOptions,
  type SplitStackOptions,
} from './move.ts'
export { hasItem, itemCost, itemReward } from './parts.ts'
export { pickupSystem } from './pickup-system.ts'
export { addPickup, type PickupOptions } from './pickups.ts'
export type { MoveOutcome } from './placing.ts'
export {
  countItems,
  getCarriedWeight,
  getInventory,
  getItemDefinition,
  getStacks,
  type InventoryLayout,
} from './queries.ts'
export type { InventoryReason } from './refusals.ts'
export { checkRemoveItem, removeItem } from './remove.ts'
export {
  requestDropStack,
  requestEquipItem,
  requestMergeStacks,
  requestMoveStack,
  requestSortInventory,
  requestSplitStack,
  requestSwapStacks,
  requestUnequipItem,
} from './requests.ts'
export { addInventory, defineItem, type InventoryOptions } from './setup.ts'
export { checkSortInventory, sortInventory } from './sort.ts'
export { checkSwapStacks, swapStacks } from './swap.ts'
export { checkTransferItem, transferItem, type TransferItemOptions } from './transfer.ts'
export { checkTakeWhatFits, copyInventoryLayout, moveAllStacks, takeWhatFits } from './bulk.ts'
export { moveEquipment } from './equip.ts'
export { onInventoryChange } from './events.ts'
export { getItemIds, hasStacks, itemMatchesTag } from './queries.ts'
