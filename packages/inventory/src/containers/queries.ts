import { weightUnits, type Stack, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import { EVERY_SLOT } from '../components.ts'
import { countInner, innerLoadOf } from '../nesting/limits.ts'
import { inventoryState } from '../state.ts'
import { filtersOf } from './filters.ts'
import { widthOf } from './grid.ts'
import { findHeld } from './held.ts'
import { countTagged, loadOf, stacksOf } from './reading.ts'

/** A copy of the stacks, in slot order. Empty without an inventory. */
export function getStacks(world: World, who: number): Stack[] {
  const state = inventoryState(world)
  return stacksOf(state, state.inventories.holderOf(who))
}

/** The stack with this id among all that `who` carries or wears, also inside containers, and the `holder` that has it. */
export function findStack(
  world: World,
  who: number,
  id: number,
): (Pick<Stack, 'id' | 'item' | 'count' | 'traits'> & { readonly holder: number }) | undefined {
  const held = findHeld(inventoryState(world), who, id)
  return held.ok ? { id, item: held.item.name, count: held.count, traits: held.traits, holder: held.holder } : undefined
}

/**
 * How many items match a tag, through their id or their `tags`: `key` counts `key.cellar`. It looks inside containers,
 * and at carried equipment. 0 without an inventory.
 */
export function countItems(world: World, who: number, tag: string): number {
  const state = inventoryState(world)
  const holder = state.inventories.holderOf(who)
  return countTagged(state, holder, tag) + countInner(state, holder, tag)
}

/** What the items weigh together, with those in containers and carried equipment. 0 without an inventory. */
export function getCarriedWeight(world: World, who: number): number {
  const state = inventoryState(world)
  const holder = state.inventories.holderOf(who)
  return (loadOf(state, holder) + innerLoadOf(state, holder)) / weightUnits(1)
}

/** For a stack's `contents`: the entity that carries or wears the item, or the pickup that it is. 0 for any other. */
export function getHolder(world: World, contents: number): number {
  return typeof contents === 'number' ? inventoryState(world).nesting.holderOf(contents) : 0
}

/** An inventory apart from its stacks, in the form that `addInventory` takes. */
export interface InventoryLayout {
  /** How many stacks it holds. */
  readonly slots: number
  /** `Infinity` for no limit. */
  readonly maxWeight: number
  /** The tags of the slots that take only some items. */
  readonly accepts: Readonly<Record<number, readonly string[]>>
  /** Only if it takes some items alone: their tags. */
  readonly acceptsOnly?: readonly string[]
  /** Only for a grid: its width and height. */
  readonly grid?: readonly [number, number]
  /** `{}` for none. */
  readonly traits: Traits
}

/** The limits and traits of an inventory, or `undefined` without one. */
export function getInventory(world: World, who: number): InventoryLayout | undefined {
  const state = inventoryState(world)
  const holder = state.inventories.holderOf(who)
  if (holder === 0) return undefined
  const { slots, maxWeight, traits } = state.Inventory
  const { [EVERY_SLOT]: acceptsOnly, ...accepts } = Object.fromEntries(filtersOf(state, holder))
  const width = widthOf(state, holder)
  return {
    slots: slots[holder],
    maxWeight: maxWeight[holder],
    accepts,
    traits: traits[holder],
    ...(acceptsOnly && { acceptsOnly }),
    ...(width > 0 && { grid: [width, Math.ceil(slots[holder] / width)] }),
  }
}

/** Whether `who` has an inventory that holds anything. It copies nothing, unlike `getStacks`. */
export function hasStacks(world: World, who: number): boolean {
  const { inventories, stacks } = inventoryState(world)
  return stacks.first(inventories.holderOf(who)) !== 0
}
