import { weightUnits, type Stack, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { inventoryState } from '../state.ts'
import { filtersOf } from './filters.ts'
import { countTagged, loadOf, stacksOf } from './reading.ts'

/** A copy of the stacks, in slot order. Empty without an inventory. */
export function getStacks(world: World, who: number): Stack[] {
  const state = inventoryState(world)
  return stacksOf(state, state.inventories.holderOf(who))
}

/** How many items match a tag, through their id or their `tags`: `key` counts `key.cellar`. 0 without an inventory. */
export function countItems(world: World, who: number, tag: string): number {
  const state = inventoryState(world)
  return countTagged(state, state.inventories.holderOf(who), tag)
}

/** What the items weigh together. 0 without an inventory. */
export function getCarriedWeight(world: World, who: number): number {
  const state = inventoryState(world)
  return loadOf(state, state.inventories.holderOf(who)) / weightUnits(1)
}

/** An inventory apart from its stacks, in the form that `addInventory` takes. */
export interface InventoryLayout {
  /** How many stacks it holds. */
  readonly slots: number
  /** `Infinity` for no limit. */
  readonly maxWeight: number
  /** The tags of the slots that take only some items. */
  readonly accepts: Readonly<Record<number, readonly string[]>>
  /** `{}` for none. */
  readonly traits: Traits
}

/** The limits and traits of an inventory, or `undefined` without one. */
export function getInventory(world: World, who: number): InventoryLayout | undefined {
  const state = inventoryState(world)
  const holder = state.inventories.holderOf(who)
  if (holder === 0) return undefined
  const { slots, maxWeight, traits } = state.Inventory
  const accepts = Object.fromEntries(filtersOf(state, holder))
  return { slots: slots[holder], maxWeight: maxWeight[holder], accepts, traits: traits[holder] }
}

/** Whether `who` has an inventory that holds anything. It copies nothing, unlike `getStacks`. */
export function hasStacks(world: World, who: number): boolean {
  const { inventories, stacks } = inventoryState(world)
  return stacks.first(inventories.holderOf(who)) !== 0
}
