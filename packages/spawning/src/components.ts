import {
  bool,
  createComponent,
  createResource,
  data,
  entity,
  f64,
  setup,
  tag,
  type Component,
  type Resource,
} from '@bitplay/core'
import { checked, is } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

const TAGS = checked(data<readonly string[]>([]), is.listOf(is.tag))

/** The fields of `Start`. */
const START = {
  /** A disabled start is never used. */
  enabled: bool(true),
  /** The team that it is kept for; `''` for anyone. */
  team: tag(),
  /** It is kept for those whose spawn tags match all of these. */
  requiredTags: TAGS,
  /** It is kept for those who have neither used a start nor left play. */
  firstSpawnOnly: bool(),
  /** Labels for the game's terms and vetoes. */
  tags: setup(TAGS),
}

/** A place where characters can appear. Its position and yaw are in core's `Transform`. */
export type StartComponent = Component<typeof START>

const START_USE = { time: f64(0, { min: 0 }) }
const LAST_START = { start: entity() }
const SPAWN_TAGS = { tags: TAGS }
const QUEUED = { ticket: f64(0, { min: 0 }) }
const TICKETS = { issued: f64(0, { min: 0 }) }

/** Spawning's declared state in one world. */
export interface SpawningTables {
  readonly Start: StartComponent
  /** On a character that waits for `spawnSystem`. The lowest ticket goes first. */
  readonly Queued: Component<typeof QUEUED>
  /** On a start that has been used. Apart from `Start`, so that clients are not told where the others appear. */
  readonly StartUse: Component<typeof START_USE>
  /** On a controller, to outlive its characters; on a character only if that has no controller. */
  readonly LastStart: Component<typeof LAST_START>
  /** Kept where `LastStart` is. */
  readonly SpawnTags: Component<typeof SPAWN_TAGS>
  readonly Tickets: Resource<typeof TICKETS>
}

export function createTables(world: World): SpawningTables {
  return {
    Start: createComponent(world, 'spawning.start', START, { replicate: 'all' }),
    Queued: createComponent(world, 'spawning.queued', QUEUED, { copy: false }),
    StartUse: createComponent(world, 'spawning.start-use', START_USE),
    LastStart: createComponent(world, 'spawning.last-start', LAST_START),
    SpawnTags: createComponent(world, 'spawning.tags', SPAWN_TAGS, { replicate: 'owner' }),
    Tickets: createResource(world, 'spawning.tickets', TICKETS),
  }
}
