import { addSystem, coreOf } from '@bitplay/core'
import { channelOf, follow, handleOf, Hooks, Spares } from '@bitplay/core/plugin'
import { teamHandleOf } from '@bitplay/teams'
import type { World } from 'bitecs'
import { createTables, type StartComponent } from './components.ts'
import { Spawned } from './events.ts'
import { Neighbours } from './selection/neighbours.ts'
import { toSettings, type SpawningOptions, type SpawningSettings } from './settings.ts'
import { spawnSystem } from './spawn-system.ts'
import { joinLoading } from './starts/history.ts'
import { spawningPlugin, spawningState, type SpawningState } from './state.ts'

/** The component and settings of spawning in one world. */
export interface Spawning {
  /** On each start. */
  readonly Start: StartComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: SpawningSettings
}

/** Sets up spawning, and adds `spawnSystem` to the step. Needs `installCore`; without teams, all are enemies. */
export function installSpawning(world: World, options?: SpawningOptions): Spawning {
  return spawningPlugin.install(world, options, (given) => createState(world, given), connect).installed
}

function connect(world: World, spawning: SpawningState): void {
  follow(world, spawning.installed.Start, () => (spawning.orderedStarts = undefined))
  joinLoading(spawning)
  addSystem(world, spawnSystem)
}

function createState(world: World, options: Required<SpawningOptions>): SpawningState {
  const settings = toSettings(options, coreOf(world).settings.unitsPerMetre)
  const tables = createTables(world)
  const teams = teamHandleOf(world)
  const { Start, Queued, StartUse, LastStart, SpawnTags } = tables
  return {
    ...tables,
    world,
    installed: Object.freeze({ Start, settings }),
    handles: {
      startUse: handleOf(world, StartUse),
      lastStart: handleOf(world, LastStart),
      spawnTags: handleOf(world, SpawnTags),
    },
    starts: handleOf(world, Start).members(),
    orderedStarts: undefined,
    queued: handleOf(world, Queued).members(),
    teams,
    neighbours: new Spares(() => new Neighbours(world, settings, teams)),
    terms: new Hooks(),
    vetoes: new Hooks(),
    dangers: new Hooks(),
    spawned: channelOf(world, Spawned),
  }
}

/** What `installSpawning` returned. */
export function spawningOf(world: World): Spawning {
  return spawningState(world).installed
}
