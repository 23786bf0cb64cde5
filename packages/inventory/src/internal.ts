// For bitplay's own packages. Not published.

export { checkTakeWhatFits, copyInventoryLayout, moveAllStacks, takeWhatFits } from './transfers/bulk.ts'
export { moveEquipment } from './equipment/equip.ts'
export { findInventory, inventoryState, type InventoryState } from './state.ts'
