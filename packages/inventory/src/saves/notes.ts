// What set-up gave an inventory or equipment, for a later game to compare its own with.

import { noteSetUp } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { EquipmentSlot } from '../components.ts'
import { filtersOf } from '../containers/filters.ts'
import { widthOf } from '../containers/grid.ts'
import type { InventoryState } from '../state.ts'

export const LIMITS = 'inventory.limits'
export const SLOTS = 'inventory.equipment'

type FilterList = [slot: number, accepts: string[]][]

/** JSON has no `Infinity`. */
export type Limits = [slots: number, maxWeight: number | null, width: number, filters?: FilterList]

/** Notes the layout that an inventory has now. */
export function noteLimits(state: InventoryState, eid: number): void {
  // A prefab has no row.
  if (!state.inventories.has(eid)) return
  const { slots, maxWeight } = state.Inventory
  const weight = Number.isFinite(maxWeight[eid]) ? maxWeight[eid] : null
  noteSetUp(state.world, eid, LIMITS, [slots[eid], weight, widthOf(state, eid), listFilters(state, eid)])
}

export function listFilters(state: InventoryState, eid: number): FilterList {
  return Array.from(filtersOf(state, eid), ([slot, tags]): FilterList[0] => [slot, [...tags]]).sort(([a], [b]) => a - b)
}

export function noteEquipment(world: World, eid: number, slots: readonly EquipmentSlot[]): void {
  noteSetUp(
    world,
    eid,
    SLOTS,
    slots.map(({ name, accepts }) => ({ name, accepts: [...accepts] })),
  )
}
