import { addSystem, createComponent, createPool, createResource } from '@bitplay/core'
import {
  channelOf,
  checkOptions,
  Hooks,
  installPackage,
  listsOf,
  membersOf,
  mustBe,
  NO_IDS,
  storeOf,
  type CoreState,
} from '@bitplay/core/internal'
import { interactionOf } from '@bitplay/interaction'
import type { World } from 'bitecs'
import { isSentTo } from './containers/access.ts'
import { Catalogue } from './items/catalogue.ts'
import { findItemsFault, findTraitsFault, TAGS } from './checks.ts'
import {
  EQUIPMENT,
  EQUIPPED,
  FILTER,
  INVENTORY,
  pickupFields,
  STACK,
  STACK_IDS,
  TOUCH,
  type EquipmentComponent,
  type InventoryComponent,
  type PickupComponent,
} from './components.ts'
import { findSlotsFault } from './equipment/slots.ts'
import { InventoryChanged } from './events.ts'
import { defineItemParts } from './transfers/parts.ts'
import { pickupSystem } from './pickups/system.ts'
import { addPickupBehaviour, returnPickup } from './pickups/pickups.ts'
import { registerInventoryRequests } from './requests.ts'
import { takePartInSaves } from './saving.ts'
import { $inventory, inventoryState, type InventoryState } from './state.ts'
import { noteTraits, Survey } from './survey.ts'

/** The settings of `installInventory`. It has none. */
export type InventorySettings = Readonly<Record<string, never>>

/** The components and settings of inventory in one world. */
export interface Inventories {
  /** An inventory's limits and traits. Its contents are read with `getStacks`. */
  readonly Inventory: InventoryComponent
  /** An entity's equipment slots. What is in them is read with `getEquipment`. */
  readonly Equipment: EquipmentComponent
  /** Items that lie in the world. */
  readonly Pickup: PickupComponent
  /** Empty. */
  readonly settings: InventorySettings
}

/** Sets up items, inventories, equipment and pickups, and adds `pickupSystem` to the step. Needs `installInteraction`. */
export function installInventory(world: World, options?: Partial<InventorySettings>): Inventories {
  checkOptions('installInventory', options, {})
  const state = installPackage(world, $inventory, 'installInventory', createState)
  state.stackStore.followers.add((row) => noteTraits(state, row))
  defineItemParts(world)
  addPickupBehaviour(world)
  registerInventoryRequests(world)
  addSystem(world, pickupSystem)
  takePartInSaves(state)
  return state.installed
}

/** What `installInventory` returned. */
export function inventoryOf(world: World): Inventories {
  return inventoryState(world).installed
}

function createState(core: CoreState): InventoryState {
  const { world } = core
  // Throws, before anything is declared, if interaction is missing.
  interactionOf(world)
  const Inventory = createComponent(world, 'inventory.inventory', INVENTORY, {
    replicate: isSentTo,
    validate: findTraitsFault,
  })
  const Stacks = createPool(world, 'inventory.stacks', STACK, {
    partOf: Inventory,
    blockSize: 4,
    replicate: isSentTo,
    validate: findItemsFault,
  })
  const Filters = createPool(world, 'inventory.filters', FILTER, {
    partOf: Inventory,
    blockSize: 2,
    replicate: isSentTo,
    validate: ({ accepts }) => (TAGS.test(accepts) ? undefined : mustBe('accepts', TAGS.expected, accepts)),
  })
  const Equipment = createComponent(world, 'inventory.equipment', EQUIPMENT, {
    replicate: 'all',
    validate: findSlotsFault,
  })
  const Equipped = createPool(world, 'inventory.equipped', EQUIPPED, {
    partOf: Equipment,
    replicate: 'all',
    validate: findItemsFault,
  })
  const Pickup = createComponent(world, 'inventory.pickup', pickupFields(returnPickup), {
    replicate: 'all',
    validate: findItemsFault,
  })
  return {
    core,
    installed: Object.freeze({ Inventory, Equipment, Pickup, settings: Object.freeze({}) }),
    items: new Catalogue(core.tags),
    Inventory,
    store: storeOf(Inventory),
    Stacks,
    stackStore: storeOf(Stacks),
    lists: listsOf(Stacks),
    StackIds: createResource(world, 'inventory.stack-ids', STACK_IDS),
    Filters,
    filterLists: listsOf(Filters),
    Equipment,
    equipmentStore: storeOf(Equipment),
    Equipped,
    equippedLists: listsOf(Equipped),
    givesStats: false,
    Pickup,
    touchable: membersOf(Pickup, (eid) => Pickup.mode[eid] === TOUCH && Pickup.left[eid] > 0),
    access: new Hooks(),
    changed: channelOf(core, InventoryChanged),
    giving: new Survey(),
    receiving: new Survey(),
    preloaded: false,
    bySlot: NO_IDS,
    changedSlots: new Map(),
  }
}
