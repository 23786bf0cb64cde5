import { addSystem, createComponent, createPool, createResource } from '@bitplay/core'
import { channelOf, createSpatialIndex, follow, handleOf, Hooks, mustBe } from '@bitplay/core/plugin'
import { StackPlanner } from '@bitplay/rules'
import type { World } from 'bitecs'
import { TAGS, validateItems, validateTraits } from './checks.ts'
import {
  CONTENTS,
  EQUIPMENT,
  EQUIPPED,
  FILTER,
  GRID,
  INVENTORY,
  pickupFields,
  STACK,
  STACK_IDS,
  TOUCH,
  TURNED,
  type EquipmentComponent,
  type InventoryComponent,
  type PickupComponent,
} from './components.ts'
import { isSentTo } from './containers/access.ts'
import { noteTraits } from './containers/contents.ts'
import { FoundStacks } from './containers/found-stacks.ts'
import { TurnedSlots } from './containers/grid.ts'
import { validateSlots } from './equipment/slots.ts'
import { InventoryChanged } from './events.ts'
import { Catalogue } from './items/catalogue.ts'
import { followContainers, followHolders } from './nesting/housing.ts'
import { Nesting } from './nesting/nesting.ts'
import { addPickupBehaviour, returnPickup } from './pickups/pickups.ts'
import { pickupSystem } from './pickups/system.ts'
import { registerInventoryRequests } from './requests.ts'
import { joinInventorySaves } from './saves/hooks.ts'
import { inventoryPlugin, inventoryState, type InventoryState } from './state.ts'
import { defineItemParts } from './transfers/parts.ts'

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
  return inventoryPlugin.install(world, options, () => createState(world), connect).installed
}

function connect(world: World, state: InventoryState): void {
  follow(world, state.Stacks, (row) => noteTraits(state, row))
  follow(world, state.Carried, () => void (state.hasCarried = true))
  followHolders(state)
  followContainers(state)
  defineItemParts(world)
  addPickupBehaviour(world)
  registerInventoryRequests(world)
  addSystem(world, pickupSystem)
  joinInventorySaves(state)
}

/** What `installInventory` returned. */
export function inventoryOf(world: World): Inventories {
  return inventoryState(world).installed
}

function createState(world: World): InventoryState {
  const Inventory = createComponent(world, 'inventory.inventory', INVENTORY, {
    replicate: isSentTo,
    validate: validateTraits,
  })
  const Stacks = createPool(world, 'inventory.stacks', STACK, {
    partOf: Inventory,
    blockSize: 4,
    replicate: isSentTo,
    validate: validateItems,
  })
  const Filters = createPool(world, 'inventory.filters', FILTER, {
    partOf: Inventory,
    blockSize: 2,
    replicate: isSentTo,
    validate: ({ accepts }) => (TAGS.test(accepts) ? undefined : mustBe('accepts', TAGS.expected, accepts)),
  })
  const Grid = createComponent(world, 'inventory.grid', GRID, { replicate: isSentTo })
  const Turned = createPool(world, 'inventory.turned', TURNED, { partOf: Inventory, replicate: isSentTo })
  const Contents = createComponent(world, 'inventory.contents', CONTENTS, { replicate: isSentTo, copy: false })
  const Carried = createComponent(world, 'inventory.carried', {}, { replicate: 'all' })
  const Equipment = createComponent(world, 'inventory.equipment', EQUIPMENT, {
    replicate: 'all',
    validate: validateSlots,
  })
  const Equipped = createPool(world, 'inventory.equipped', EQUIPPED, {
    partOf: Equipment,
    replicate: 'all',
    validate: validateItems,
  })
  const Pickup = createComponent(world, 'inventory.pickup', pickupFields(returnPickup), {
    replicate: 'all',
    validate: validateItems,
  })
  const StackIds = createResource(world, 'inventory.stack-ids', STACK_IDS)
  const items = new Catalogue(world)
  return {
    world,
    installed: Object.freeze({ Inventory, Equipment, Pickup, settings: Object.freeze({}) }),
    items,
    planner: new StackPlanner(),
    sparePlanner: undefined,
    placementRules: new Hooks(),
    objection: undefined,
    found: new FoundStacks(),
    Inventory,
    inventories: handleOf(world, Inventory),
    Stacks,
    stacks: handleOf(world, Stacks),
    StackIds,
    stackIds: handleOf(world, StackIds),
    Filters,
    filters: handleOf(world, Filters),
    Grid,
    grids: handleOf(world, Grid),
    Turned,
    turned: handleOf(world, Turned),
    turns: new TurnedSlots(),
    nesting: new Nesting(world, Contents, Stacks, items),
    unhoused: new Set(),
    Carried,
    carried: handleOf(world, Carried),
    hasCarried: false,
    Equipment,
    wearers: handleOf(world, Equipment),
    Equipped,
    equipped: handleOf(world, Equipped),
    givesStats: false,
    Pickup,
    touchable: createSpatialIndex(world, Pickup, {
      filter: (eid) => Pickup.mode[eid] === TOUCH && Pickup.left[eid] > 0,
      radius: 'radius',
    }),
    access: new Hooks(),
    changed: channelOf(world, InventoryChanged),
    changedSlots: new Map(),
    prefetched: false,
  }
}
