import { attach, batch } from '@bitplay/core'
import { checkEntity, checkOptions, is, type Checks } from '@bitplay/core/plugin'
import { planMoveAll, type Traits } from '@bitplay/rules'
import { hasComponent, Prefab, type World } from 'bitecs'
import { recordOf, SLOTS, storedTraits, TAGS, TRAITS, WEIGHT } from '../checks.ts'
import { noHolder } from '../refusals.ts'
import { noteLimits } from '../saves/set-up.ts'
import { inventoryState } from '../state.ts'
import { filtersOf, setFilters, slotTest } from './filters.ts'
import { stacksOf } from './reading.ts'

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

const CHECKS: Checks<InventoryOptions> = {
  slots: is.required(SLOTS),
  maxWeight: is.orInfinity(WEIGHT),
  accepts: recordOf('an object of slot numbers and lists of tags', (key) => /^(0|[1-9]\d*)$/.test(key), TAGS),
  traits: TRAITS,
}

/** Gives an entity an inventory. One that has one keeps its stacks, and throws if they would not fit. Returns `eid`. */
export function addInventory(world: World, eid: number, options: InventoryOptions): number {
  const state = inventoryState(world)
  checkEntity(world, 'addInventory', eid)
  checkOptions('addInventory', options, CHECKS)
  const { slots, maxWeight = Infinity } = options
  const filters = new Map(Object.entries(options.accepts ?? {}).map(([slot, tags]) => [Number(slot), tags]))
  for (const slot of filters.keys()) {
    if (slot >= slots) throw new Error(`addInventory: accepts names slot ${slot}, but slots is ${slots}`)
  }
  const target = { slots, maxWeight, stacks: [], accepts: slotTest(state, filters) }
  if (state.stacks.first(eid) !== 0 && !planMoveAll(stacksOf(state, eid), target, state.items.named).ok) {
    const limits = `slots ${slots} and maxWeight ${maxWeight}, or accepts`
    throw new Error(`addInventory: what entity ${eid} holds does not fit ${limits}`)
  }
  return batch(world, () => {
    attach(world, eid, state.Inventory, { slots, maxWeight, traits: storedTraits(options.traits) })
    setFilters(state, eid, filters)
    noteLimits(world, eid, slots, maxWeight)
    return eid
  })
}

/**
 * Gives the entity `to` an empty inventory with the slots, limits, `accepts` and traits of `from`'s. It is set-up, like
 * `addInventory`: it throws if `from` has no inventory, or if `to` is gone, is a prefab or holds items.
 */
export function copyInventoryLayout(world: World, from: number, to: number): void {
  const state = inventoryState(world)
  const model = state.inventories.holderOf(from)
  if (model === 0) throw new Error(`copyInventoryLayout: ${noHolder(state, from).message}`)
  checkEntity(world, 'copyInventoryLayout', to)
  if (hasComponent(world, to, Prefab)) throw new Error(`copyInventoryLayout: entity ${to} is a prefab`)
  if (state.stacks.first(to) !== 0) throw new Error(`copyInventoryLayout: entity ${to} holds items already`)
  const { slots, maxWeight, traits } = state.Inventory
  batch(world, () => {
    state.inventories.add(to, [slots[model], maxWeight[model], traits[model]])
    setFilters(state, to, filtersOf(state, model))
  })
}
