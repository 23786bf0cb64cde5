import {
  attach,
  batch,
  detach,
  findByStableId,
  getPosition,
  getStableId,
  getYaw,
  has,
  OK,
  refuse,
  setStableId,
  tagName,
  write,
  type CoreReason,
  type Position,
  type Result,
  type Vec3,
} from '@bitplay/core'
import {
  checkEntity,
  checkOptions,
  is,
  isAuthority,
  NOT_AUTHORITY,
  readPosition,
  refuseOptions,
  refuseValue,
  setTransform,
  show,
  sortBySerial,
  type Checks,
} from '@bitplay/core/plugin'
import type { RespawnPlace } from '@bitplay/rules'
import type { World } from 'bitecs'
import { TAGS } from '../components.ts'
import { respawnState, type RespawnWorld } from '../state.ts'

/** The tag for a point at a team's base. */
export const RESPAWN_BASE = 'respawn.point.base'
/** The tag for a point along the way. */
export const RESPAWN_CHECKPOINT = 'respawn.point.checkpoint'
/** The tag for a point that a player set up. */
export const RESPAWN_BED = 'respawn.point.bed'

/** What `setRespawnPoint` can change. What is left out stays. */
export interface RespawnPointChanges {
  /** Where a character's feet go. */
  position?: Position
  /** The way that it faces, in radians about the up axis. At first 0. */
  yaw?: number
  /** The only team that the point serves. At first `''`: everybody. */
  team?: string
  /** Whether anyone can use it. At first true. */
  enabled?: boolean
  /** Whether a player can ask for it; a rule may pick it either way. At first true. */
  selectable?: boolean
  /** What a death screen shows. At first, and for `''`, the id. */
  name?: string
  /** For rules to read, such as `RESPAWN_BED`. At first none. */
  tags?: readonly string[]
}

/** The options of `addRespawnPoint`. */
export interface RespawnPointOptions extends RespawnPointChanges {
  /** Names the point in requests and saves. Unique among the world's points. */
  id: string
  /** Where a character's feet go. */
  position: Position
}

/** A copy of a point, with the entity that it is on. */
export interface RespawnPointInfo extends RespawnPlace {
  /** The entity of the point. */
  readonly eid: number
}

const CHANGES: Checks<RespawnPointChanges> = {
  position: is.position,
  yaw: is.number,
  team: is.tagOrEmpty,
  enabled: is.boolean,
  selectable: is.boolean,
  name: is.string,
  tags: TAGS,
}

const CHECKS: Checks<RespawnPointOptions> = {
  ...CHANGES,
  id: is.required(is.name),
  position: is.required(is.position),
}

/**
 * Makes an entity a respawn point, or describes it afresh. An entity without a stable id gets one from the point's,
 * so that a save or a client finds the same point. Returns `eid`.
 */
export function addRespawnPoint(world: World, eid: number, options: RespawnPointOptions): number {
  const { installed, PointLabel, findPoint } = respawnState(world)
  checkEntity(world, 'addRespawnPoint', eid)
  checkOptions('addRespawnPoint', options, CHECKS)
  const { id, name, position, yaw = 0, ...rest } = options
  const holder = findPoint(id)
  if (holder !== 0 && holder !== eid) {
    throw new Error(`addRespawnPoint: entity ${holder} has the id ${show(id)} already; change it with setRespawnPoint`)
  }
  const stableId = `respawn.point/${id}`
  batch(world, () => {
    setTransform(world, eid, position, yaw)
    attach(world, eid, installed.RespawnPoint, { ...rest, id, name: name || id })
    if (has(world, eid, PointLabel)) detach(world, eid, PointLabel)
    if (getStableId(world, eid) === '' && findByStableId(world, stableId) === 0) setStableId(world, eid, stableId)
  })
  return eid
}

/** Changes the point with this id during play. The next choice respects it. */
export function setRespawnPoint(
  world: World,
  id: string,
  changes: RespawnPointChanges,
): Result<object, CoreReason | 'respawn.unknown-point'> {
  const state = respawnState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const refusal = refuseValue('the changes', changes, is.object) ?? refuseOptions(changes, CHANGES)
  if (refusal) return refusal
  const point = state.findPoint(id)
  if (point === 0) return refuse('respawn.unknown-point', `No respawn point has the id ${show(id)}.`)
  const { position = getPosition(world, point), yaw, name, tags, ...flags } = changes
  batch(world, () => {
    if (position) setTransform(world, point, position, yaw)
    write(world, point, state.installed.RespawnPoint, flags)
    if (name === undefined && tags === undefined) return
    const put = has(world, point, state.PointLabel) ? write : attach
    put(world, point, state.PointLabel, { name: name === '' ? id : name, tags })
  })
  return OK
}

/** A point as plain data, or `undefined` for 0 and for one that has lost its position. */
export function describePoint(
  { world, installed, points, PointLabel }: RespawnWorld,
  eid: number,
): RespawnPointInfo | undefined {
  const position: Vec3 = [0, 0, 0]
  if (!points.has(eid) || !readPosition(world, eid, position)) return undefined
  const { id, name, team, tags, enabled, selectable } = installed.RespawnPoint
  const hasLabel = has(world, eid, PointLabel)
  return {
    eid,
    id: tagName(world, id[eid]),
    name: (hasLabel && tagName(world, PointLabel.name[eid])) || tagName(world, name[eid]),
    position,
    yaw: getYaw(world, eid),
    team: tagName(world, team[eid]),
    tags: (hasLabel && PointLabel.tags[eid]) || tags[eid],
    enabled: enabled[eid] === 1,
    selectable: selectable[eid] === 1,
  }
}

/** All of the world's points, oldest first, usable or not. */
export function getRespawnPoints(world: World): RespawnPointInfo[] {
  const state = respawnState(world)
  return sortBySerial(world, state.points.toArray())
    .map((eid) => describePoint(state, eid))
    .filter((point) => point !== undefined)
}
