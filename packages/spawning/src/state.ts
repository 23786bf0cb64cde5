import { definePlugin, type Channel, type Handle, type Hooks, type Members, type Spares } from '@bitplay/core/plugin'
import type { TeamHandle } from '@bitplay/teams'
import type { World } from 'bitecs'
import type { SpawningTables } from './components.ts'
import type { Spawned } from './events.ts'
import type { Spawning } from './install.ts'
import type { Neighbours } from './selection/neighbours.ts'
import type { Named, SpawnDanger, SpawnTerm, SpawnVeto } from './selection/terms.ts'
import { CHECKS, DEFAULTS, type SpawningOptions } from './settings.ts'

/** All that spawning keeps for one world. */
export interface SpawningState extends SpawningTables {
  readonly world: World
  readonly installed: Spawning
  readonly handles: Readonly<Record<'startUse' | 'lastStart' | 'spawnTags', Handle>>
  readonly starts: Members
  /** `starts`, oldest first. Dropped whenever a start comes, goes or is written. */
  orderedStarts: readonly number[] | undefined
  readonly queued: Members
  readonly teams: TeamHandle
  readonly neighbours: Spares<Neighbours>
  readonly terms: Hooks<Named<SpawnTerm>>
  readonly vetoes: Hooks<Named<SpawnVeto>>
  readonly dangers: Hooks<Named<SpawnDanger>>
  readonly spawned: Channel<typeof Spawned>
}

export const spawningPlugin = definePlugin<SpawningState, Required<SpawningOptions>>({
  name: 'spawning',
  defaults: DEFAULTS,
  checks: CHECKS,
})

export const spawningState = spawningPlugin.stateOf
