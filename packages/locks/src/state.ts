import type { Component, Vec3 } from '@bitplay/core'
import {
  notInstalled,
  type Channel,
  type Column,
  type CoreState,
  type EntitySet,
  type Hooks,
  type Store,
  type WorldWith,
} from '@bitplay/core/internal'
import type { World } from 'bitecs'
import type { DoorFields } from './components.ts'
import type { Locks } from './install.ts'
import type { Moves } from './doors/moves.ts'

export const $locks = Symbol('bitplay.locks')

/** All that locks keep for one world. */
export interface LocksState {
  readonly core: CoreState
  /** With the fields of `Door` that users do not see. */
  readonly installed: Omit<Locks, 'Door'> & { readonly Door: Component<DoorFields> }
  readonly doorStore: Store
  readonly lockStore: Store
  /** `Door`'s deadlines. */
  readonly deadlines: Readonly<Record<'arrivesAt' | 'autoCloseAt' | 'lookAt', Column>>
  /** The events of every move, whose payloads are built only for listeners. */
  readonly channels: Readonly<Record<'opened' | 'closed' | 'changed' | 'stateChanged', Pick<Channel, 'heard'>>>
  readonly doors: EntitySet
  readonly moving: Moves
  /** The doors that open for those who come near, and are not open. */
  readonly sensing: EntitySet
  /** Room for one position, so that a pose allocates nothing. */
  readonly scratch: Vec3
  readonly blockers: Hooks<(door: number) => boolean>
}

export function locksState(world: World): LocksState {
  return (world as WorldWith<typeof $locks, LocksState>)[$locks] ?? notInstalled('installLocks')
}
