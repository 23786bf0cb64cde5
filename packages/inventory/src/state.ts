import type { Component, Pool, Resource } from '@bitplay/core'
import {
  notInstalled,
  type Channel,
  type CoreState,
  type EntitySet,
  type Hooks,
  type RowLists,
  type Store,
  type WorldWith,
} from '@bitplay/core/internal'
import type { World } from 'bitecs'
import type { InventoryAccess } from './containers/access.ts'
import type { Catalogue } from './items/catalogue.ts'
import type {
  EquipmentComponent,
  EQUIPPED,
  FILTER,
  InventoryComponent,
  PickupFields,
  STACK_IDS,
  StackPool,
} from './components.ts'
import type { InventoryChanged } from './events.ts'
import type { Inventories } from './install.ts'
import type { Survey } from './survey.ts'

export const $inventory = Symbol('bitplay.inventory')

/** All that inventory keeps for one world. */
export interface InventoryState {
  readonly core: CoreState
  readonly installed: Inventories
  readonly items: Catalogue

  readonly Inventory: InventoryComponent
  /** The store of `Inventory`. */
  readonly store: Store
  readonly Stacks: StackPool
  readonly stackStore: Store
  /** By holder, its rows of `Stacks`. */
  readonly lists: RowLists
  readonly StackIds: Resource<typeof STACK_IDS>
  readonly Filters: Pool<typeof FILTER>
  readonly filterLists: RowLists

  readonly Equipment: EquipmentComponent
  readonly equipmentStore: Store
  readonly Equipped: Pool<typeof EQUIPPED>
  readonly equippedLists: RowLists
  /** Whether core asks the equipment for stats. It does not until an item has some. */
  givesStats: boolean

  readonly Pickup: Component<PickupFields>
  /** The pickups that a touch would take now. */
  readonly touchable: EntitySet

  readonly access: Hooks<InventoryAccess>
  readonly changed: Channel<(typeof InventoryChanged)['fields']>

  // Scratch space. It holds nothing between actions, nor while a hook runs.
  /** Of the inventory that items are taken from. */
  readonly giving: Survey
  /** Of the inventory that they are put into. */
  readonly receiving: Survey
  /** See `preload`. */
  preloaded: boolean
  /** See `rowsBySlot`. */
  bySlot: Uint32Array
  /** By holder: the slots changed so far. Kept only while `changed` is heard. */
  readonly changedSlots: Map<number, Set<number>>
}

/** For packages to which inventory is optional. */
export function findInventory(world: World): InventoryState | undefined {
  return (world as WorldWith<typeof $inventory, InventoryState>)[$inventory]
}

export function inventoryState(world: World): InventoryState {
  return findInventory(world) ?? notInstalled('installInventory')
}
