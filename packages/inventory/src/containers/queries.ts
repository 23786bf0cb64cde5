import { resolveWho } from '@bitplay/core/internal'
import { weightUnits, type Stack, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { ItemDefinition } from '../items/catalogue.ts'
import { filtersOf } from './filters.ts'
import { countTagged, loadOf, stacksOf } from './reading.ts'
import { inventoryState } from '../state.ts'

/** What `defineItem` was given for an item, frozen, or `undefined` if the item is not defined. */
export function getItemDefinition(world: World, item: string): ItemDefinition | undefined {
  return inventoryState(world).items.find(item)?.definition
}

/** A copy of the stacks, in slot order. Empty without an inventory. */
export function getStacks(world: World, who: number): Stack[] {
  const state = inventoryState(world)
  return stacksOf(state, resolveWho(state.store, who))
}

/** How many items match a tag, through their id or their `tags`: `key` counts `key.cellar`. 0 without an inventory. */
export function countItems(world: World, who: number, tag: string): number {
  const state = inventoryState(world)
  return countTagged(state, resolveWho(state.store, who), tag)
}

/** What the items weigh together. 0 without an inventory. */
export function getCarriedWeight(world: World, who: number): number {
  const state = inventoryState(world)
  return loadOf(state, resolveWho(state.store, who)) / weightUnits(1)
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
  const holder = resolveWho(state.store, who)
  if (holder === 0) return undefined
  const { slots, maxWeight, traits } = state.Inventory
  const accepts = Object.fromEntries(filtersOf(state, holder))
  return { slots: slots[holder], maxWeight: maxWeight[holder], accepts, traits: traits[holder] }
}

/** Whether `who` has an inventory that holds anything. */
export function hasStacks(world: World, who: number): boolean {
  const { store, lists } = inventoryState(world)
  return lists.firstOf(resolveWho(store, who)) !== 0
}

/** Whether an item answers to a tag: its id or one of its tags is that tag, or lies below it. */
export function itemMatchesTag(world: World, item: string, tag: string): boolean {
  return inventoryState(world).items.named(item).answersTo.has(tag)
}

/** The ids of the defined items, in the order they were defined. */
export function getItemIds(world: World): string[] {
  return inventoryState(world).items.names()
}
