export type { ItemTraits, Stack, Traits } from '@bitplay/rules'
export { addInventoryAccess, checkInventoryAccess, maySeeInventory, type InventoryAccess } from './containers/access.ts'
export type { ItemData, ItemDefinition, ItemOptions } from './items/catalogue.ts'
export type { EquipmentSlot } from './components.ts'
export { checkDropStack, dropStack, type DropStackOptions } from './pickups/drop.ts'
export { checkEquipItem, checkUnequipItem, equipItem, unequipItem } from './equipment/equip.ts'
export { moveEquipment } from './equipment/hand-over.ts'
export {
  addEquipment,
  getEquipment,
  isEquipmentCarried,
  type EquipmentOptions,
  type EquippedItem,
} from './equipment/slots.ts'
export {
  EquippedItemChanged,
  InventoryChanged,
  ItemDropped,
  ItemEquipped,
  ItemUnequipped,
  onInventoryChanged,
  PickupReturned,
  PickupTaken,
} from './events.ts'
export { checkGiveItem, giveItem, type GiveItemOptions, type GiveOutcome } from './transfers/give.ts'
export { installInventory, inventoryOf, type Inventories, type InventorySettings } from './install.ts'
export {
  checkResizeInventory,
  checkSetInventoryTraits,
  resizeInventory,
  setInventoryTraits,
  type InventoryLimits,
} from './containers/layout.ts'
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
} from './transfers/move.ts'
export { hasItem, itemCost, itemReward } from './transfers/parts.ts'
export { pickupSystem } from './pickups/system.ts'
export { addPickup, type PickupOptions } from './pickups/pickups.ts'
export type { MoveOutcome } from './containers/placing.ts'
export {
  countItems,
  findStack,
  getCarriedWeight,
  getHolder,
  getInventory,
  getStacks,
  hasStacks,
  type InventoryLayout,
} from './containers/queries.ts'
export type { InventoryReason } from './refusals.ts'
export { checkRemoveItem, checkRemoveStack, removeItem, removeStack } from './transfers/remove.ts'
export {
  requestDropStack,
  requestEquipItem,
  requestMergeStacks,
  requestMoveStack,
  requestPlaceStack,
  requestSortInventory,
  requestSplitStack,
  requestSwapStacks,
  requestTakeWhatFits,
  requestUnequipItem,
} from './requests.ts'
export { addInventory, copyInventoryLayout } from './containers/setup.ts'
export type { GridOptions, InventoryOptions } from './containers/options.ts'
export { addPlacementRule, type Placement, type PlacementRule } from './containers/placement-rules.ts'
export { checkPlaceStack, placeStack, type PlaceOutcome, type PlaceStackOptions } from './transfers/place.ts'
export { checkSetStackTraits, setStackTraits } from './transfers/traits.ts'
export { checkSortInventory, sortInventory } from './containers/sort.ts'
export { checkSwapStacks, swapStacks } from './transfers/swap.ts'
export { checkTransferItem, transferItem, type TransferItemOptions } from './transfers/transfer.ts'
export { checkTakeWhatFits, moveAllStacks, takeWhatFits } from './transfers/bulk.ts'
export { defineItem, getItemDefinition, getItemIds, itemMatchesTag } from './items/define.ts'
