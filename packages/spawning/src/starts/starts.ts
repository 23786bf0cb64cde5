import {
  attach,
  batch,
  findByStableId,
  OK,
  refuse,
  setStableId,
  tagName,
  write,
  type CoreReason,
  type Position,
  type Result,
} from '@bitplay/core'
import {
  checkEntity,
  checkOptions,
  exists,
  is,
  isAuthority,
  noEntity,
  NOT_AUTHORITY,
  refuseOptions,
  setTransform,
  show,
  sortBySerial,
  type Checks,
} from '@bitplay/core/plugin'
import type { StartAccess } from '@bitplay/rules'
import type { World } from 'bitecs'
import { spawningState, type SpawningState } from '../state.ts'

/** What `setStart` can change. */
export interface StartChanges {
  /** A disabled start is never used. Default true. */
  enabled?: boolean
  /** Keeps it for this team, such as `team.red`, and with `squads` for its squads. Default `''`: open to anyone. */
  team?: string
  /** Keeps it for those whose spawn tags match all of these: `class.pilot` matches `class`. Default none. */
  requiredTags?: readonly string[]
  /** Keeps it for those who have neither used a start nor left play before. Default false. */
  firstSpawnOnly?: boolean
}

/** The options of `addStart`. */
export interface StartOptions extends StartChanges {
  /** Its stable id, by which a save or a client finds the same start. Unique in the world. Default: none. */
  id?: string
  /** Where a character's feet go. */
  position: Position
  /** The heading that a character gets, in radians about the up axis. Default 0. */
  yaw?: number
  /** Labels that your own terms and vetoes can read from `Start.tags`. Default none. */
  tags?: readonly string[]
}

const CHANGE_CHECKS: Checks<StartChanges> = {
  enabled: is.boolean,
  team: is.tagOrEmpty,
  requiredTags: is.listOf(is.tag),
  firstSpawnOnly: is.boolean,
}
const CHECKS: Checks<StartOptions> = {
  id: is.name,
  position: is.required(is.position),
  yaw: is.number,
  tags: is.listOf(is.tag),
  ...CHANGE_CHECKS,
}

/** Makes an entity a place where characters can appear. Returns `eid`. */
export function addStart(world: World, eid: number, options: StartOptions): number {
  const { installed } = spawningState(world)
  checkEntity(world, 'addStart', eid)
  checkOptions('addStart', options, CHECKS)
  const { id, position, yaw = 0, ...fields } = options
  const holder = id === undefined ? 0 : findByStableId(world, id)
  if (holder !== 0 && holder !== eid) throw new Error(`addStart: entity ${holder} has the id ${show(id)} already`)
  return batch(world, () => {
    setTransform(world, eid, position, yaw)
    attach(world, eid, installed.Start, fields)
    if (id !== undefined) setStableId(world, eid, id)
    return eid
  })
}

/** Enables or disables a start, or changes whom it is kept for. What is left out stays. `setPosition` moves one. */
export function setStart(
  world: World,
  start: number,
  changes: StartChanges,
): Result<object, CoreReason | 'spawning.no-start'> {
  const { installed, starts } = spawningState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, start)) return noEntity(start)
  if (!starts.has(start)) return refuse('spawning.no-start', `Entity ${start} is no start.`)
  const refusal = refuseOptions(changes, CHANGE_CHECKS)
  if (refusal) return refusal
  batch(world, () => write(world, start, installed.Start, { ...changes }))
  return OK
}

/** All starts, the disabled ones too, oldest first, as a new array. */
export function getStarts(world: World): number[] {
  return [...orderedStartsOf(spawningState(world))]
}

/** All starts, oldest first. It is the same array for as long as no start changes. */
export function orderedStartsOf(spawning: SpawningState): readonly number[] {
  return (spawning.orderedStarts ??= sortBySerial(spawning.world, spawning.starts.toArray()))
}

export function readAccess({ world, installed: { Start } }: SpawningState, start: number): StartAccess {
  return {
    enabled: Start.enabled[start] === 1,
    team: tagName(world, Start.team[start]),
    requiredTags: Start.requiredTags[start],
    firstSpawnOnly: Start.firstSpawnOnly[start] === 1,
  }
}
