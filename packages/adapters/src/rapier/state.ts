import type { CoreSettings } from '@bitplay/core'
import { definePlugin, type Stance } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { RapierBody, RapierCollider, RapierModule, RapierWorld } from './engine.ts'
import type { Panel } from './panel.ts'
import type { Space } from './space.ts'

/** A door's part of the physics. */
export interface DoorBody {
  readonly door: number
  /** Tells the door from a later entity with its id. */
  readonly epoch: number
  readonly body: RapierBody
  readonly handle: number
  panel: Panel
  /** Whether the door's row was written since the body was last posed. */
  changed: boolean
  /** False while the panel has left the plane of a 2D world. */
  isHeld: boolean
}

/** All that the adapter keeps for one world. */
export interface RapierState {
  readonly world: World
  readonly settings: CoreSettings
  readonly rapier: RapierModule
  readonly physics: RapierWorld
  readonly space: Space
  readonly filter: (collider: RapierCollider) => unknown
  readonly stance: Stance
  readonly byDoor: Map<number, DoorBody>
  readonly byHandle: Map<number, DoorBody>
  /** The bodies to pose in the next step. */
  readonly active: Set<DoorBody>
  followsDoors: boolean
}

export const rapierPlugin = definePlugin<RapierState>({ name: 'rapier' })

export const { stateOf: rapierState, findState: findRapier } = rapierPlugin
