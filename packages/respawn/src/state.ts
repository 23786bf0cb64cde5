import {
  definePlugin,
  type Channel,
  type ColumnHandle,
  type EntitySet,
  type Handle,
  type Hooks,
  type Members,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { RespawnTables } from './components.ts'
import type { Respawned, RespawnStateChanged } from './events.ts'
import type { RespawnChooser } from './points/custom-rules.ts'
import type { PointFinder } from './points/point-finder.ts'
import { CHECKS, DEFAULTS, type RespawnSettings } from './settings.ts'

/** All that respawn keeps for one world. */
export interface RespawnWorld extends RespawnTables {
  readonly world: World
  /** On `RespawnState`. */
  readonly handle: Handle
  /** Its fields that cannot be written directly. */
  readonly columns: Readonly<Record<'autoAt' | 'failure' | 'lastPoint', ColumnHandle>>
  readonly protectionHandle: Handle
  readonly lastSpawnHandle: Handle
  readonly stateChanged: Channel<typeof RespawnStateChanged>
  readonly respawned: Channel<typeof Respawned>
  /** Handles on the components of optional plugins, each from when its plugin is installed. */
  readonly optional: { health?: Handle; inventory?: Handle; trigger?: Handle; team?: Handle }
  readonly queued: Members
  /** The dead whose automatic respawn falls on the stamp that is running. Empty between stamps. */
  readonly due: EntitySet
  readonly points: Members
  /** The point with this id, or 0. */
  readonly findPoint: (id: string) => number
  readonly vetoes: Hooks<(controller: number) => string | undefined>
  finder: PointFinder | undefined
  readonly choosers: Map<string, RespawnChooser<object>>
}

export const respawnPlugin = definePlugin<RespawnWorld, RespawnSettings>({
  name: 'respawn',
  defaults: DEFAULTS,
  checks: CHECKS,
})

export const respawnState = respawnPlugin.stateOf
