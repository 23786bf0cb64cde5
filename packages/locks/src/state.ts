import type { Component, Pool } from '@bitplay/core'
import {
  definePlugin,
  is,
  type Channel,
  type ColumnHandle,
  type Handle,
  type Hooks,
  type SpatialIndex,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { DoorFields, GuessFields, LOCK } from './components.ts'
import type { Moves } from './doors/moves.ts'
import type { Doorways } from './geometry/doorways.ts'
import type { Locks, LocksOptions } from './install.ts'

/** All that locks keep for one world. */
export interface LocksState {
  readonly world: World
  readonly installed: Locks
  /** With the fields that users do not see. */
  readonly Door: Component<DoorFields>
  readonly Lock: Component<typeof LOCK>
  readonly Guesses: Pool<GuessFields>
  readonly doorTable: Handle
  readonly lockTable: Handle
  /** `Door`'s deadlines. */
  readonly deadlines: Readonly<Record<'arrivesAt' | 'autoCloseAt' | 'lookAt', ColumnHandle>>
  /** The events of every move, whose payloads are built only for listeners. */
  readonly channels: Readonly<Record<'opened' | 'closed' | 'changed' | 'stateChanged', Pick<Channel, 'heard'>>>
  readonly moving: Moves
  /** The doors that open for those who come near, and are not open. */
  readonly proximityDoors: SpatialIndex
  /** Whether the triggers' index has caught up at the stamp whose deadlines are running. */
  hasCaughtUp: boolean
  readonly blockers: Hooks<(door: number) => boolean>
  /** Only a game that calls `isDoorwayOccupied` pays for keeping it. */
  doorways?: Doorways
  /** With `doorsBlock`: all doors, by the reach of their panels. */
  panels?: SpatialIndex
}

export const locksPlugin = definePlugin<LocksState, Required<LocksOptions>>({
  name: 'locks',
  // The default key is an item.
  needs: ['inventory'],
  defaults: { texts: {}, sendRate: 10, maxGuesses: 5, guessLockout: 60, doorsBlock: false },
  checks: {
    texts: is.object,
    sendRate: is.positive,
    maxGuesses: is.integer(1, 255),
    guessLockout: is.between(0, 1e9),
    doorsBlock: is.boolean,
  },
})

export const locksState = locksPlugin.stateOf
