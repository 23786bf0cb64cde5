import { Hooks } from '../collections/hooks.ts'
import type { CoreState } from '../core-state.ts'
import { declareComponent } from '../storage/components.ts'
import type { Component } from '../storage/declaration.ts'
import { f64, setup } from '../storage/fields.ts'
import { storeOf, type Store } from '../storage/store.ts'
import type { Positions } from './host-positions.ts'
import type { Obstacles } from './obstacles.ts'

const TRANSFORM = {
  /** In the host's unit, as are `y` and `z`. */
  x: f64(),
  y: f64(),
  z: f64(),
  /** Radians about the up axis. */
  yaw: f64(),
}
const PLACEMENT = { x: setup(f64()), y: setup(f64()), z: setup(f64()), yaw: setup(f64()) }

/** Core's component that says where things are. */
export interface SpaceComponents {
  /** The place and heading of what bitplay places, and of characters unless the host keeps their positions. */
  readonly Transform: Component<typeof TRANSFORM>
}

/** Where a world's things are, and what is in their way. */
export class Space implements SpaceComponents {
  readonly Transform: Component<typeof TRANSFORM>
  /** Where a thing with a stable id was first put. A load can then tell a level's edit from a move in play. */
  readonly Placement: Component<typeof PLACEMENT>
  readonly store: Store
  readonly host: Positions | undefined
  /** The index of the up axis in a position. */
  readonly up: 1 | 2
  readonly obstacles = new Hooks<Obstacles>()

  constructor(core: CoreState) {
    this.Transform = declareComponent(core, 'core.transform', TRANSFORM, { replicate: 'all' })
    this.Placement = declareComponent(core, 'core.placement', PLACEMENT)
    this.store = storeOf(this.Transform)
    this.host = core.settings.positions
    this.up = core.settings.up === 'y' ? 1 : 2
  }
}
