import type { Component, Pool, Resource } from '@bitplay/core'
import {
  definePlugin,
  type Channel,
  type Handle,
  type Hooks,
  type PoolHandle,
  type SpatialIndex,
} from '@bitplay/core/plugin'
import type { StackPlanner } from '@bitplay/rules'
import type { World } from 'bitecs'
import type {
  EQUIPMENT,
  EquipmentComponent,
  EQUIPPED,
  FILTER,
  GRID,
  INVENTORY,
  InventoryComponent,
  PickupFields,
  STACK,
  STACK_IDS,
  TURNED,
} from './components.ts'
import type { InventoryAccess } from './containers/access.ts'
import type { FoundStacks } from './containers/found-stacks.ts'
import type { TurnedSlots } from './containers/grid.ts'
import type { PlacementRule } from './containers/placement-rules.ts'
import type { InventoryChanged } from './events.ts'
import type { Inventories, InventorySettings } from './install.ts'
import type { Catalogue } from './items/catalogue.ts'
import type { Nesting } from './nesting/nesting.ts'
import type { Refused } from './refusals.ts'

/** All that inventory keeps for one world. A table is capitalised, and its handle is not. */
export interface InventoryState {
  readonly world: World
  readonly installed: Inventories
  readonly items: Catalogue
  /** Holds the latest plan: see `planFit`. */
  planner: StackPlanner
  /** For a check that a placement rule makes, in the middle of another plan. */
  sparePlanner: StackPlanner | undefined
  readonly placementRules: Hooks<PlacementRule>
  /** Why the latest plan passed a lot or a place over, if that was not for lack of room. */
  objection: Refused | undefined
  readonly found: FoundStacks

  readonly Inventory: InventoryComponent
  readonly inventories: Handle<typeof INVENTORY>
  readonly Stacks: Pool<typeof STACK>
  readonly stacks: PoolHandle<typeof STACK>
  readonly StackIds: Resource<typeof STACK_IDS>
  readonly stackIds: Handle<typeof STACK_IDS>
  readonly Filters: Pool<typeof FILTER>
  readonly filters: PoolHandle<typeof FILTER>

  readonly Grid: Component<typeof GRID>
  readonly grids: Handle<typeof GRID>
  readonly Turned: Pool<typeof TURNED>
  readonly turned: PoolHandle<typeof TURNED>
  readonly turns: TurnedSlots
  readonly nesting: Nesting
  /** Holders that have gained an item which holds others, and has no inventory yet. */
  readonly unhoused: Set<number>
  /** On a wearer whose equipment is carried. */
  readonly Carried: Component
  readonly carried: Handle
  /** False until any wearer has had that. */
  hasCarried: boolean
  readonly Equipment: EquipmentComponent
  readonly wearers: Handle<typeof EQUIPMENT>
  readonly Equipped: Pool<typeof EQUIPPED>
  readonly equipped: PoolHandle<typeof EQUIPPED>
  /** Whether core asks the equipment for stats. It does not until an item has some. */
  givesStats: boolean

  readonly Pickup: Component<PickupFields>
  /** The pickups that a touch would take now. */
  readonly touchable: SpatialIndex

  readonly access: Hooks<InventoryAccess>
  readonly changed: Channel<typeof InventoryChanged>
  /** By holder: the slots changed since the last `InventoryChanged`. Kept only while that is heard. */
  readonly changedSlots: Map<number, Set<number>>
  /** Never read: see `prefetch`. */
  prefetched: boolean
}

export const inventoryPlugin = definePlugin<InventoryState, InventorySettings>({
  name: 'inventory',
  needs: ['interaction'],
})

export const { stateOf: inventoryState } = inventoryPlugin
