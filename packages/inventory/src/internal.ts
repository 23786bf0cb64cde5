// For bitplay's own packages. Not published.

export { checkTakeWhatFits, copyInventoryLayout, moveAllStacks, takeWhatFits } from './bulk.ts'
export { moveEquipment } from './equip.ts'
export { findInventory, inventoryState, type InventoryState } from './state.ts'
