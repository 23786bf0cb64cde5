import { addSystem, createComponent, createResource } from '@bitplay/core'
import { Hooks, installPackage, membersOf, storeOf, type CoreState } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { LAST_START, QUEUED, SPAWN_TAGS, START, START_USE, TICKETS, type StartComponent } from './components.ts'
import { joinLoading } from './loading.ts'
import { CharacterGrid } from './selection/character-grid.ts'
import { toSettings, type SpawningOptions, type SpawningSettings } from './settings.ts'
import { spawnSystem } from './spawn-system.ts'
import { $spawning, spawningState, type SpawningState } from './state.ts'

/** The component and settings of spawning in one world. */
export interface Spawning {
  /** On each start. */
  readonly Start: StartComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: SpawningSettings
}

/** Sets up spawning, and adds `spawnSystem` to the step. Needs `installCore`; without teams, all are enemies. */
export function installSpawning(world: World, options?: SpawningOptions): Spawning {
  const { installed } = installPackage(world, $spawning, 'installSpawning', (core) =>
    createState(core, toSettings(options, core.settings.unitsPerMetre)),
  )
  addSystem(world, spawnSystem)
  return installed
}

function createState(core: CoreState, settings: SpawningSettings): SpawningState {
  const { world } = core
  const Start = createComponent(world, 'spawning.start', START, { replicate: 'all' })
  const Queued = createComponent(world, 'spawning.queued', QUEUED)
  const state: SpawningState = {
    core,
    installed: Object.freeze({ Start, settings }),
    StartUse: createComponent(world, 'spawning.start-use', START_USE),
    LastStart: createComponent(world, 'spawning.last-start', LAST_START),
    SpawnTags: createComponent(world, 'spawning.tags', SPAWN_TAGS, { replicate: 'owner' }),
    Queued,
    Tickets: createResource(world, 'spawning.tickets', TICKETS),
    starts: membersOf(Start),
    orderedStarts: undefined,
    queued: membersOf(Queued),
    grid: new CharacterGrid(core, settings),
    terms: new Hooks(),
    vetoes: new Hooks(),
  }
  storeOf(Start).followers.add(() => (state.orderedStarts = undefined))
  joinLoading(state)
  return state
}

/** What `installSpawning` returned. */
export function spawningOf(world: World): Spawning {
  return spawningState(world).installed
}
