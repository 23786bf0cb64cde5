import type { World } from 'bitecs'
import type { CoreState } from '../core-state.ts'
import { coreState } from '../world.ts'

/** What a hot path asks of a world for every entity, always current, and without the look-up that each call begins with. */
export interface WorldView {
  /** `getTime`. */
  readonly time: number
  /** `isAuthority`. */
  readonly isAuthority: boolean
  /** `isPredicting`. */
  readonly isPredicting: boolean
  /** `inTransaction`. */
  readonly inTransaction: boolean
  /** By `tagId`: its string. */
  readonly tagNames: readonly string[]
  /** If none concerns an entity, all its stats are 0. */
  readonly statSources: { concerns(eid: number): boolean }
}

class CoreView implements WorldView {
  readonly tagNames: readonly string[]
  readonly statSources: WorldView['statSources']

  constructor(private readonly core: CoreState) {
    this.tagNames = core.tags.names
    this.statSources = core.statSources
  }

  get time(): number {
    return this.core.clock.time
  }

  get isAuthority(): boolean {
    return this.core.authority
  }

  get isPredicting(): boolean {
    return this.core.prediction.layer !== undefined
  }

  get inTransaction(): boolean {
    return this.core.journal !== undefined
  }
}

/** A quick view of a world. Keep it in your plugin's state. */
export function viewOf(world: World): WorldView {
  return new CoreView(coreState(world))
}
