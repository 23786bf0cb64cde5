// `bitplay/plugin`: what a feature needs beyond `bitplay/core`.

export type { Reasons } from '@bitplay/rules'
export { definePlugin, isInstalled, whenInstalled, type Plugin, type PluginDefinition } from './define.ts'

export { checkOptions, checkValue, is, withDefaults, type Check, type Checks } from '../checks/checks.ts'
export { freezeJson } from '../checks/json.ts'
export { noCharacter, noEntity, NOT_AUTHORITY, refuseOptions, refuseValue } from '../checks/refusals.ts'
export { mustBe, show } from '../checks/values.ts'

export { isDeclared, type Declared } from '../storage/declaration.ts'
export { checked, packed, parent, reason, type Unpacked } from '../storage/fields.ts'
export { follow, type FollowOptions } from './follow.ts'
export { handleOf, type ColumnHandle, type Handle, type PoolHandle } from './handle.ts'

export { onLevelReset, rememberLevel, resetLevel, type ResetLevelOptions } from '../level/reset.ts'

export { onCloned } from '../entities/clone.ts'
export { onRemoving } from '../entities/existence.ts'
export { defineReaction, reactionsOf, runReactions, type Reaction } from '../events/reactions.ts'
export { onCharacterChanged, onPlayChanged, onPlayerAdded } from '../players/reactions.ts'
export { onDeadlinesRun, RETRY_SECONDS } from '../time/deadlines.ts'

export {
  beforeListeners,
  beginBatch,
  channelOf,
  deferError,
  endBatch,
  getSeed,
  guard,
  inTransaction,
  isAuthority,
  reportFinding,
  type Channel,
} from './actions.ts'
export { viewOf, type WorldView } from './view.ts'

export { createEntity } from '../entities/create.ts'
export { addPlayVeto } from '../players/characters.ts'
export { hasSightBlockers } from '../space/obstacles.ts'
export {
  checkEntity,
  exists,
  getEpoch,
  getPartner,
  isDestroyed,
  isOutOfPlay,
  readPosition,
  setTransform,
  sortBySerial,
  walkOwners,
  writePosition,
} from './entities.ts'

export {
  joinSaves,
  markSetUp,
  noteSetUp,
  onReplaced,
  type Loaded,
  type SavedRows,
  type SavedWorld,
  type SaveHooks,
  type Saving,
  type SetUpChange,
} from './saves.ts'

export { listTables, onAnyEvent, timeSteps, type TableInfo } from './inspect.ts'
export { abandonPrediction, keepPositionHistory, provisionalId } from '../prediction/predicting.ts'

export { withRoom } from '../collections/arrays.ts'
export { EntitySet, type Members } from '../collections/entity-set.ts'
export { Hooks } from '../collections/hooks.ts'
export { Spares } from '../collections/spares.ts'
export { STAT_MODIFIERS, toStatTerm } from '../stats/modifiers.ts'
export { ScopedHooks } from '../stats/scoped-hooks.ts'
export { followStats } from '../stats/stats.ts'

export { Nearby } from '../space/nearby.ts'
export { getCharacterIndex, makeFindable } from '../space/queries.ts'
export { Ray } from '../space/ray.ts'
export { createSpatialIndex, type SpatialIndex, type SpatialIndexOptions } from '../space/spatial-index.ts'
export { Stance } from '../space/stance.ts'
