export {
  distanceBetween,
  OK,
  refuse,
  type Position,
  type Reason,
  type Refusal,
  type Result,
  type Success,
  type Vec3,
} from '@bitplay/rules'
export { coreOf, installCore, type Core, type CoreOptions, type CoreSettings } from './install.ts'
export type { CoreReason } from './checks/refusals.ts'

export { edit, read, write } from './storage/access.ts'
export { attach, createComponent, detach, has } from './storage/components.ts'
export type { Audience, Component, Pool, Resource, TableOptions } from './storage/declaration.ts'
export { cloneEntity, type CloneOptions } from './entities/clone.ts'
export { destroy } from './entities/destroy.ts'
export {
  bool,
  data,
  deadline,
  entity,
  f32,
  f64,
  i16,
  i32,
  i8,
  local,
  oneOf,
  setup,
  tag,
  text,
  u16,
  u32,
  u8,
  type Field,
  type Fields,
  type NumberRange,
  type Values,
} from './storage/fields.ts'
export { dryRun, onRollback, transact } from './transactions/journal.ts'
export type { Json } from './checks/json.ts'
export { addRow, createPool, getRowOwner, getRows, removeRow, type PoolOptions } from './storage/pools.ts'
export { createResource, readResource, writeResource } from './storage/resources.ts'
export { refreshAudiences } from './engine/replication.ts'
export { tagId, tagName } from './storage/tags.ts'
export { watch, type Watcher } from './storage/watch.ts'

export { getDelta, getTime } from './time/clock.ts'
export { advanceClock, step } from './time/step.ts'
export { addSystem, type System, type SystemOrder } from './time/systems.ts'

export {
  batch,
  defineEvent,
  emit,
  on,
  replicateEvent,
  type GameEvent,
  type ListenOptions,
  type Payload,
  type ReplicateEventOptions,
} from './events/events.ts'

export {
  addCharacter,
  getCharacter,
  getController,
  getLeftPlayPosition,
  isInPlay,
  setInPlay,
  type CharacterOptions,
} from './players/characters.ts'
export { addActionVeto, checkCanAct } from './players/acting.ts'
export type { ScopeOptions } from './stats/scoped-hooks.ts'
export type { StatAnswer, StatModifier, StatModifiers, StatTerm } from './stats/modifiers.ts'
export {
  addStatSource,
  explainStat,
  getStat,
  refreshStats,
  type StatExplanation,
  type StatSource,
} from './stats/stats.ts'
export { getOwner, setCharacter, setOwner } from './players/ownership.ts'
export {
  addPlayer,
  findByStableId,
  findPlayer,
  getLocalPlayer,
  getPlayer,
  getPlayerId,
  getPlayers,
  getStableId,
  setLocalPlayer,
  setStableId,
  type PlayerOptions,
} from './players/players.ts'
export { removePlayer } from './players/remove.ts'

export { columnPositions, type PositionColumns, type Positions } from './space/host-positions.ts'
export { addObstacles, findGround, hasRoom, isVisible, type Obstacles } from './space/obstacles.ts'
export { findNear, isFree, syncPositions, type FindNearOptions } from './space/queries.ts'
export { castRay, type RayHit, type RayOptions } from './space/cast-ray.ts'
export { getEyePosition, getPosition, getYaw, setPosition } from './space/positions.ts'

export { checkExchange, runExchange, type Exchange } from './exchanges/exchange.ts'
export {
  allOf,
  anyOf,
  defineCondition,
  defineCost,
  definePart,
  defineReward,
  not,
  type ChangeHandler,
  type ConditionHandler,
  type Part,
  type PartMaker,
} from './exchanges/parts.ts'
export {
  defineRequest,
  registerRequest,
  request,
  RequestFailed,
  type GameRequest,
  type RequestDefinitionOptions,
  type RequestOptions,
} from './requests/requests.ts'

export { getDrawPosition } from './prediction/drawing.ts'
export {
  defineInput,
  registerInput,
  setInput,
  type GameInput,
  type InputDefinitionOptions,
  type InputOptions,
} from './prediction/inputs.ts'
export { getPredictedTime, isPredicting, predictRequests } from './prediction/predicting.ts'
export { rewind } from './prediction/rewind.ts'

export { atan2, cos, sin } from './determinism/angles.ts'
export { random, randomInt } from './determinism/random.ts'
export { getSerial } from './determinism/serials.ts'
