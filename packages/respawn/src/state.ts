import type { Component } from '@bitplay/core'
import {
  notInstalled,
  type CoreState,
  type EntitySet,
  type Hooks,
  type NameIndex,
  type Store,
  type WorldWith,
} from '@bitplay/core/internal'
import type { World } from 'bitecs'
import type { LAST_SPAWN, POINT_LABEL, QUEUED } from './components.ts'
import type { Respawn } from './install.ts'
import type { RespawnChooser } from './points/custom-rules.ts'

export const $respawn = Symbol('bitplay.respawn')

/** All that respawn keeps for one world. */
export interface RespawnWorld {
  readonly core: CoreState
  readonly installed: Respawn
  /** Behind `RespawnState`. */
  readonly store: Store
  /** Behind `SpawnProtection`. */
  readonly protectionStore: Store
  /** Where a controller last entered the world, by a spawn or a respawn. */
  readonly LastSpawn: Component<typeof LAST_SPAWN>
  /** What `queueRespawn` asked for. */
  readonly Queued: Component<typeof QUEUED>
  readonly queued: EntitySet
  /** The dead whose automatic respawn falls on the stamp that is running. Empty between stamps. */
  readonly due: EntitySet
  readonly points: EntitySet
  readonly pointsById: NameIndex
  readonly PointLabel: Component<typeof POINT_LABEL>
  readonly choosers: Map<string, RespawnChooser<object>>
  /** Runs inside the action that killed, once the controller's state says dead. */
  readonly onDeath: Hooks<(controller: number) => void>
}

export function respawnState(world: World): RespawnWorld {
  return (world as WorldWith<typeof $respawn, RespawnWorld>)[$respawn] ?? notInstalled('installRespawn')
}
