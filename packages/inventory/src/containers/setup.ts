import { attach, batch } from '@bitplay/core'
import { checkEntity, checkOptions, checkValue, is, show, type Checks } from '@bitplay/core/internal'
import { planMoveAll, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { ItemOptions } from '../items/catalogue.ts'
import { COUNT, recordOf, SLOTS, storedTraits, TAGS, TRAITS, WEIGHT } from '../checks.ts'
import { provideStats } from '../equipment/slots.ts'
import { setFilters, slotTest } from './filters.ts'
import { stacksOf } from './reading.ts'
import { inventoryState } from '../state.ts'

/** The options of `addInventory`. */
export interface InventoryOptions {
  /** How many stacks it holds, up to 65,535. Empty slots take no memory. */
  slots: number
  /** In the unit of the items' weights. Default `Infinity`. */
  maxWeight?: number
  /** By slot, the tags of which an item must answer to one: `{ 0: ['ammo'] }`. Default: every slot takes all. */
  accepts?: Readonly<Record<number, readonly string[]>>
  /** Your own data about the inventory; a death bag takes it over. Default none. */
  traits?: Traits
}

const ITEM_CHECKS: Checks<ItemOptions> = {
  name: is.name,
  maxStack: COUNT,
  weight: WEIGHT,
  tags: TAGS,
  stats: recordOf('an object of tags and finite numbers', is.tag.test, is.number),
}

const INVENTORY_CHECKS: Checks<InventoryOptions> = {
  slots: is.required(SLOTS),
  maxWeight: is.orInfinity(WEIGHT),
  accepts: recordOf('an object of slot numbers and lists of tags', (key) => /^(0|[1-9]\d*)$/.test(key), TAGS),
  traits: TRAITS,
}

/** Defines a kind of item, once for a world and alike on every machine. Its id is a tag, such as `key.cellar`. */
export function defineItem(world: World, item: string, options: ItemOptions = {}): void {
  const state = inventoryState(world)
  const { items } = state
  checkValue('defineItem', 'the item', item, is.tag)
  checkOptions('defineItem', options, ITEM_CHECKS)
  if (items.find(item)) throw new Error(`defineItem: this world has the item ${show(item)} already`)
  items.define(item, options)
  if (items.named(item).stats.size > 0) provideStats(state)
}

/** Gives an entity an inventory. One that has one keeps its stacks, and throws if they would not fit. Returns `eid`. */
export function addInventory(world: World, eid: number, options: InventoryOptions): number {
  const state = inventoryState(world)
  checkEntity(state.core, 'addInventory', eid)
  checkOptions('addInventory', options, INVENTORY_CHECKS)
  const { slots, maxWeight = Infinity } = options
  const filters = new Map(Object.entries(options.accepts ?? {}).map(([slot, tags]) => [Number(slot), tags]))
  for (const slot of filters.keys()) {
    if (slot >= slots) throw new Error(`addInventory: accepts names slot ${slot}, but slots is ${slots}`)
  }
  const target = { slots, maxWeight, stacks: [], accepts: slotTest(state, filters) }
  if (state.lists.firstOf(eid) !== 0 && !planMoveAll(stacksOf(state, eid), target, state.items.lookUp).ok) {
    const limits = `slots ${slots} and maxWeight ${maxWeight}, or accepts`
    throw new Error(`addInventory: what entity ${eid} holds does not fit ${limits}`)
  }
  return batch(world, () => {
    attach(world, eid, state.Inventory, { slots, maxWeight, traits: storedTraits(options.traits) })
    setFilters(state, eid, filters)
    return eid
  })
}
