import { batch } from '@bitplay/core'
import { checkEntity } from '@bitplay/core/plugin'
import { planMoveAll, weightUnits } from '@bitplay/rules'
import { hasComponent, Prefab, type World } from 'bitecs'
import { innerLoadOf } from '../nesting/limits.ts'
import { noHolder } from '../refusals.ts'
import { noteLimits } from '../saves/notes.ts'
import { inventoryState, type InventoryState } from '../state.ts'
import { partitionFitting } from './arranging.ts'
import { targetOf } from './contents.ts'
import { filtersOf, setFilters, slotTest } from './filters.ts'
import { widthOf } from './grid.ts'
import { applyLayout, setWidth, toLayout, type GridOptions, type InventoryOptions, type Layout } from './options.ts'
import { loadOf, stacksOf } from './reading.ts'

/** Gives an entity an inventory. One that has one keeps its stacks, and throws if they would not fit. Returns `eid`. */
export function addInventory(world: World, eid: number, options: InventoryOptions | GridOptions): number {
  const state = inventoryState(world)
  checkEntity(world, 'addInventory', eid)
  const layout = toLayout('addInventory', options)
  if (state.stacks.first(eid) !== 0 && !fitsAsItIs(state, eid, layout)) {
    const limits = `slots ${layout.slots} and maxWeight ${layout.maxWeight}, or accepts`
    throw new Error(`addInventory: what entity ${eid} holds does not fit ${limits}`)
  }
  return batch(world, () => {
    applyLayout(state, eid, layout)
    noteLimits(state, eid)
    return eid
  })
}

function fitsAsItIs(state: InventoryState, holder: number, { slots, width, maxWeight, filters }: Layout): boolean {
  const stacks = stacksOf(state, holder)
  const empty = { slots, maxWeight: Infinity, stacks: [], accepts: slotTest(state, filters) }
  return (
    planMoveAll(stacks, empty, state.items.named).ok &&
    loadOf(state, holder) + innerLoadOf(state, holder) <= weightUnits(maxWeight) &&
    partitionFitting(state, stacks, { ...targetOf(state, holder), slots, width })[1].length === 0
  )
}

/**
 * Gives the entity `to` an empty inventory with the slots or grid, limits, `accepts` and traits of `from`'s. It is set-up, like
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
    setWidth(state, to, widthOf(state, model))
    setFilters(state, to, filtersOf(state, model))
  })
}
