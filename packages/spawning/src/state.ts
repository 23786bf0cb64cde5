import type { Component, Resource } from '@bitplay/core'
import { notInstalled, type CoreState, type EntitySet, type Hooks, type WorldWith } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import type { LAST_START, QUEUED, SPAWN_TAGS, START_USE, TICKETS } from './components.ts'
import type { Spawning } from './install.ts'
import type { CharacterGrid } from './selection/character-grid.ts'
import type { Named, SpawnTerm, SpawnVeto } from './selection/terms.ts'

export const $spawning = Symbol('bitplay.spawning')

/** All that spawning keeps for one world. */
export interface SpawningState {
  readonly core: CoreState
  readonly installed: Spawning
  readonly StartUse: Component<typeof START_USE>
  readonly LastStart: Component<typeof LAST_START>
  readonly SpawnTags: Component<typeof SPAWN_TAGS>
  readonly Queued: Component<typeof QUEUED>
  readonly Tickets: Resource<typeof TICKETS>
  readonly starts: EntitySet
  /** `starts`, oldest first. Dropped whenever a start comes, goes or is written. */
  orderedStarts: readonly number[] | undefined
  readonly queued: EntitySet
  readonly grid: CharacterGrid
  readonly terms: Hooks<Named<SpawnTerm>>
  readonly vetoes: Hooks<Named<SpawnVeto>>
}

/** For packages to which spawning is optional. */
export function findSpawning(world: World): SpawningState | undefined {
  return (world as WorldWith<typeof $spawning, SpawningState>)[$spawning]
}

export function spawningState(world: World): SpawningState {
  return findSpawning(world) ?? notInstalled('installSpawning')
}
