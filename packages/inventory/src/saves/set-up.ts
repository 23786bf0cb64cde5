// What an update's set-up adds to an inventory or to equipment outlasts a load. It never takes room away.

import { write } from '@bitplay/core'
import { noteSetUp, type Loaded, type SetUpChange } from '@bitplay/core/plugin'
import { areSameTraits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { MAX_SLOTS } from '../checks.ts'
import type { EquipmentSlot } from '../components.ts'
import { widthOf } from '../containers/grid.ts'
import { resizeInventory } from '../containers/layout.ts'
import type { Layout } from '../containers/options.ts'
import type { InventoryState } from '../state.ts'

const LIMITS = 'inventory.limits'
const SLOTS = 'inventory.equipment'

/** JSON has no `Infinity`. */
type Limits = [slots: number, maxWeight: number | null, width: number]

export function noteLimits(world: World, eid: number, { slots, maxWeight, width }: Layout): void {
  noteSetUp(world, eid, LIMITS, [slots, maxWeight === Infinity ? null : maxWeight, width])
}

export function noteEquipment(world: World, eid: number, slots: readonly EquipmentSlot[]): void {
  noteSetUp(
    world,
    eid,
    SLOTS,
    slots.map(({ name, accepts }) => ({ name, accepts: [...accepts] })),
  )
}

export function followSetUp(state: InventoryState, loaded: Loaded): void {
  for (const change of loaded.setUpChanges<Limits>(LIMITS)) growInventory(state, change, loaded)
  for (const change of loaded.setUpChanges<EquipmentSlot[]>(SLOTS)) extendEquipment(state, change, loaded)
}

/** Adds the difference, so that what play has gained or lost still counts. */
function growInventory(state: InventoryState, { eid, before, now }: SetUpChange<Limits>, loaded: Loaded): void {
  const { world, inventories, Inventory } = state
  if (before.length === 0 || !inventories.has(eid)) return
  const growthOf = (limit: 0 | 1): number => {
    const old = before.reduce((most, limits) => Math.max(most, limits[limit] ?? Infinity), 0)
    const today = now.at(-1)![limit] ?? Infinity
    return today > old ? today - old : 0
  }
  if (growthOf(0) + growthOf(1) === 0) return
  write(world, eid, Inventory, { maxWeight: Inventory.maxWeight[eid] + growthOf(1) })
  const slots = Math.min(MAX_SLOTS, Inventory.slots[eid] + growthOf(0))
  const width = now.at(-1)![2] || widthOf(state, eid)
  // A grid that cannot be rearranged stays as it was saved.
  if (width > 0 && growthOf(0) > 0) resizeInventory(world, eid, { grid: [width, Math.ceil(slots / width)] })
  else write(world, eid, Inventory, { slots })
  loaded.reportAdapted('inventory', 'inventory.inventory', 'Set-up now gives an inventory more room, which stays.')
}

function extendEquipment(state: InventoryState, change: SetUpChange<EquipmentSlot[]>, loaded: Loaded): void {
  const { world, wearers, Equipment } = state
  const { eid, before, now } = change
  if (before.length === 0 || !wearers.has(eid)) return
  const old = new Map(before.flat().map(({ name, accepts }) => [name, accepts]))
  const slots = new Map(Equipment.slots[eid].map(({ name, accepts }) => [name, accepts]))
  for (const { name, accepts } of now.at(-1)!) {
    // Both are `undefined` for a new slot. One that play has changed or taken off stays as saved.
    const isUntouched = areSameTraits(slots.get(name) ?? null, old.get(name) ?? null)
    if (!isUntouched || areSameTraits(accepts, old.get(name) ?? null)) continue
    slots.set(name, accepts)
    loaded.reportAdapted('equipment slot', name, `Set-up has added or changed the equipment slot ${name}, which stays.`)
  }
  write(world, eid, Equipment, { slots: Array.from(slots, ([name, accepts]) => ({ name, accepts })) })
}
