import type { World } from 'bitecs'
import { checkOptions, checkValue, is, type Checks } from '../checks/checks.ts'
import type { Json } from '../checks/json.ts'
import { checkEntity } from '../entities/existence.ts'
import type { Component, Declared } from '../storage/declaration.ts'
import type { Fields, Values } from '../storage/fields.ts'
import { storeIn } from '../storage/store.ts'
import { coreState } from '../world.ts'

/** One table of a save. Entities, also in `entity` fields, are numbered from 1 in the save. */
export interface SavedRows<F extends Fields = Fields> {
  /** How many rows it has. */
  readonly count: number
  /** By row: its entity. They never fall, so an entity's rows follow each other. */
  readonly owners: ArrayLike<number>
  /** An entity's first row, or -1. */
  rowOf(entity: number): number
  /** One value of a row. */
  get<Name extends keyof F & string>(row: number, field: Name): Values<F>[Name]
}

/** A save or an export whose single values and rows have been checked. */
export interface SavedWorld {
  /** Whether it is one player's export. That holds no resources, and is added to a world, the rest of which must stay as it is. */
  readonly isExport: boolean
  /** Its clock, in seconds. */
  readonly time: number
  /** What it holds of a table: no rows if it is older than the table. */
  rows<F extends Fields>(table: Declared<F>): SavedRows<F>
  /** Names one of its entities for a message. */
  describe(entity: number): string
  /** Lists a name that this game does not know, such as that of an `item`, in the load's `unknown`. */
  reportUnknown(kind: string, name: string): void
}

/** A save, an export or a hash that is about to be taken. */
export interface Saving {
  /** Whether it is an export, which takes the rows of one player's entities, and no resources. */
  readonly isExport: boolean
  /** The `exact` option of `saveWorld`. True for an export. */
  readonly exact: boolean
  /** Whether an entity has any state that is saved. */
  readonly isSaved: (eid: number) => boolean
}

/** What two versions of a game gave `noteSetUp` for one entity and key. Each list is in the order of the calls. */
export interface SetUpChange<Value = Json> {
  /** The entity, which has loaded in place. */
  readonly eid: number
  /** In the game that saved. */
  readonly before: readonly Value[]
  /** In this game. Never empty. */
  readonly now: readonly Value[]
}

/** A load or an import that has set all state. */
export interface Loaded {
  /** What was loaded. */
  readonly saved: SavedWorld
  /**
   * The entities whose rows in a table have stamps and ids from another timeline, oldest first. After a load these are the
   * rows that did not come from the save; after an import, those that arrived.
   */
  readonly kept: (table: Declared) => number[]
  /** The rows of a table that may need fitting to this game: all after a load, and after an import those that arrived. */
  readonly list: (table: Declared) => number[]
  /** The world's time less that of the other timeline, in seconds. Deadlines have been moved by it already. */
  readonly clockShift: number
  /** Whether set-up made an entity, rather than play or a load. */
  readonly isSetUp: (eid: number) => boolean
  /** Where an update has changed what `noteSetUp` is told under a key. */
  readonly setUpChanges: <Value = Json>(key: string) => SetUpChange<Value>[]
  /** Adds a line to the load's `adapted`, or counts an equal one up. */
  readonly reportAdapted: (kind: string, name: string, message: string) => void
}

/** A plugin's part in saving and loading. Declared state needs none: it is for what spans rows, or lives elsewhere. */
export interface SaveHooks {
  /** Runs before state is copied, and is rolled back afterwards: the place to write buffers into tables. */
  readonly beforeSave?: (saving: Saving) => void
  /** Says what is impossible in a save, if anything, which refuses it. The world is not touched yet: change nothing. */
  readonly audit?: (saved: SavedWorld) => string | undefined
  /** For a save from before the game had `component`: `add` gets each loaded entity that lacks it, oldest first. */
  readonly backfill?: { readonly component: Component; readonly add: (eid: number) => void }
  /** Fits the loaded state to this game. Its events are dropped, since `onReplaced` tells of the outcome. */
  readonly adapt?: (loaded: Loaded) => void
  /** Runs after every plugin's `backfill` and `adapt`, and before `watch` and any listener. */
  readonly afterLoad?: (loaded: Loaded) => void
}

const CHECKS: Checks<SaveHooks> = {
  beforeSave: is.function,
  audit: is.function,
  backfill: is.object,
  adapt: is.function,
  afterLoad: is.function,
}

/** Gives a plugin a part in saving and loading. Parts run in the order they were added. Returns the function that removes it. */
export function joinSaves(world: World, hooks: SaveHooks): () => void {
  checkOptions('joinSaves', hooks, CHECKS)
  if (hooks.backfill) {
    storeIn(world, 'joinSaves', hooks.backfill.component, 'component')
    checkValue('joinSaves', 'backfill.add', hooks.backfill.add, is.function)
  }
  return coreState(world).saves.hooks.add(hooks)
}

/** Says that an entity with a stable id belongs to the level, though play has begun: an older save leaves it be. */
export function markSetUp(world: World, eid: number): void {
  coreState(world).setUp.add(eid)
}

/**
 * Notes what a set-up call gave an entity, so that `setUpChanges` can tell an update from what play did. The value must
 * be JSON that never changes afterwards. It does nothing once set-up is over. Of more than 256 values for one
 * entity and key, the first 255 and the last are kept.
 */
export function noteSetUp(world: World, eid: number, key: string, value: Json): void {
  const core = coreState(world)
  checkEntity(core, 'noteSetUp', eid)
  checkValue('noteSetUp', 'the key', key, is.tag)
  checkValue('noteSetUp', 'the value', value, is.json)
  core.setUp.note(eid, key, value)
}

/**
 * Runs when a load or the server has left an entity with other rows than `before`. No action has run that would tell of
 * it, so emit your state-changed events here. A resource's entity is 0. Returns the function that removes the callback.
 */
export function onReplaced<F extends Fields>(
  world: World,
  table: Declared<F>,
  callback: (eid: number, before: readonly Values<F>[]) => void,
): () => void {
  checkValue('onReplaced', 'the callback', callback, is.function)
  return storeIn(world, 'onReplaced', table).onReplaced.add((eid, before) => callback(eid, before as Values<F>[]))
}
