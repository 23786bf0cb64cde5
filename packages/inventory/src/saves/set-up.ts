// What an update's set-up adds to an inventory or to equipment outlasts a load. It never takes room away.

import { write } from '@bitplay/core'
import type { Loaded, SetUpChange } from '@bitplay/core/plugin'
import { areSameTraits } from '@bitplay/rules'
import { MAX_SLOTS } from '../checks.ts'
import { EVERY_SLOT, type EquipmentSlot } from '../components.ts'
import { setFilters } from '../containers/filters.ts'
import { widthOf } from '../containers/grid.ts'
import { resizeInventory } from '../containers/layout.ts'
import type { InventoryState } from '../state.ts'
import { LIMITS, listFilters, SLOTS, type Limits } from './notes.ts'

export function followSetUp(state: InventoryState, loaded: Loaded): void {
  for (const change of loaded.setUpChanges<Limits>(LIMITS)) followLimits(state, change, loaded)
  for (const eid of loaded.kept(state.Grid)) fillLastRow(state, eid)
  for (const change of loaded.setUpChanges<EquipmentSlot[]>(SLOTS)) extendEquipment(state, change, loaded)
}

/**
 * Each call replaces the one before it, so only the last counts. Where the saving game made more calls, those may have
 * been play before its first step, and are all compared.
 */
function followLimits(state: InventoryState, { eid, before, now }: SetUpChange<Limits>, loaded: Loaded): void {
  if (before.length === 0 || !state.inventories.has(eid)) return
  const [old, today] = [before.slice(Math.min(before.length, now.length) - 1), now.at(-1)!]
  const [[, , , oldFilters = []], [, , width, filters = []]] = [old[0], today]
  const isUntouched = areSameTraits(listFilters(state, eid), oldFilters)
  if (growInventory(state, eid, old, today))
    loaded.reportAdapted('inventory', 'inventory.inventory', 'Set-up now gives an inventory more room, which stays.')
  // In a grid of another width, the same slots are other cells.
  if (!isUntouched || areSameTraits(filters, oldFilters) || width !== widthOf(state, eid)) return
  setFilters(state, eid, new Map(filters.filter(([slot]) => slot === EVERY_SLOT || slot < state.Inventory.slots[eid])))
  loaded.reportAdapted('inventory', 'inventory.filters', 'Set-up has changed what an inventory accepts, which stays.')
}

/** Adds the difference, so that what play has gained or lost still counts. Returns whether there was one. */
function growInventory(state: InventoryState, eid: number, old: readonly Limits[], today: Limits): boolean {
  const { world, Inventory } = state
  const growthOf = (limit: 0 | 1): number => {
    const [from, to] = [Math.max(...old.map((limits) => limits[limit] ?? Infinity)), today[limit] ?? Infinity]
    return to > from ? to - from : 0
  }
  if (growthOf(0) + growthOf(1) === 0) return false
  const maxWeight = Inventory.maxWeight[eid] + growthOf(1)
  const slots = Math.min(MAX_SLOTS, Inventory.slots[eid] + growthOf(0))
  const width = today[2] || widthOf(state, eid)
  // A grid that cannot be rearranged stays as it was saved. Items that have become too heavy are no reason for that.
  if (width > 0 && growthOf(0) > 0)
    resizeInventory(world, eid, { grid: [width, Math.ceil(slots / width)], maxWeight: Infinity })
  else write(world, eid, Inventory, { slots })
  write(world, eid, Inventory, { maxWeight })
  return true
}

/** Saved slots that an update has made a grid need not be whole rows of it. */
function fillLastRow(state: InventoryState, eid: number): void {
  const { world, inventories, Inventory } = state
  if (!inventories.has(eid)) return
  const width = widthOf(state, eid)
  write(world, eid, Inventory, { slots: Math.min(MAX_SLOTS, Math.ceil(Inventory.slots[eid] / width) * width) })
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
