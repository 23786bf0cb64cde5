import { kill } from '@bitplay/combat'
import { batch, dryRun, emit, OK, refuse, transact, type CoreReason, type Refusal, type Result } from '@bitplay/core'
import {
  changePlay,
  characterOf,
  exists,
  findFault,
  is,
  movePosition,
  noCharacter,
  noEntity,
  NOT_AUTHORITY,
  playerIdOf,
  resolveWho,
  type Checks,
} from '@bitplay/core/internal'
import { checkRespawnChoice, type RespawnChoiceReason } from '@bitplay/rules'
import { getTeam } from '@bitplay/teams'
import type { World } from 'bitecs'
import { bringToLife, hasHealth, isCorpse, keptCharacterOf, replaceCharacter, type BodyReason } from './characters.ts'
import {
  RespawnGroup,
  describePlayer,
  findDestination,
  type DestinationReason,
  type RespawnDestination,
} from '../points/destination.ts'
import { Respawned } from '../events.ts'
import { respawnState, type RespawnWorld } from '../state.ts'
import { beginWait, endWait, isWaiting, noteSpawn, readStatus } from './status.ts'

/** The options of `respawn`, `checkRespawn` and `queueRespawn`. */
export interface RespawnChoice {
  /** The id of a point. Default: the rule picks. */
  point?: string
  /** Skips the wait, and allows a point that is not selectable. It gives no life. Default false. */
  force?: boolean
}

/** Why a respawn can be refused. */
export type RespawnReason =
  | CoreReason
  | RespawnChoiceReason
  | DestinationReason
  | BodyReason
  | 'core.no-character'
  | 'respawn.no-state'

/** Where a respawn put which character. */
export interface RespawnOutcome extends RespawnDestination {
  /** In restart mode, the new one. */
  readonly character: number
}

const CHECKS: Checks<RespawnChoice> = { point: is.string, force: is.boolean }

/** The controller that an action is about, or what is wrong with its arguments. */
export function findRespawner(
  { core, store }: RespawnWorld,
  who: number,
  choice?: RespawnChoice,
): number | Refusal<CoreReason | 'respawn.no-state'> {
  if (!core.authority) return NOT_AUTHORITY
  if (!exists(core, who)) return noEntity(who)
  const fault = findFault(choice, CHECKS)
  if (fault !== undefined) return refuse('core.bad-argument', fault)
  return resolveWho(store, who) || refuse('respawn.no-state', `Entity ${who} does not respawn: call addRespawn first.`)
}

/** Checks and chooses. It changes nothing but the random state. */
function plan(
  state: RespawnWorld,
  group: RespawnGroup,
  controller: number,
  choice: RespawnChoice,
): Result<RespawnDestination, RespawnReason> {
  const { core, installed } = state
  const status = readStatus(state, controller)
  const team = getTeam(core.world, controller)
  const allowed = checkRespawnChoice(status, core.clock.time, team, choice.point ? group.points : [], choice)
  if (!allowed.ok) return allowed
  if (!installed.settings.createCharacter && keptCharacterOf(state, controller) === 0) return noCharacter(controller)
  return findDestination(state, group, describePlayer(state, controller, team, status), choice.point)
}

/** One respawn, alone or in a crowd. It is a transaction because the host's hooks run in the middle of it. */
export function performRespawn(
  state: RespawnWorld,
  group: RespawnGroup,
  controller: number,
  choice: RespawnChoice,
): Result<RespawnOutcome, RespawnReason> {
  const { core } = state
  return transact(core.world, (): Result<RespawnOutcome, RespawnReason> => {
    const destination = plan(state, group, controller, choice)
    if (!destination.ok) return destination
    const { point, start, position, yaw } = destination
    // First, so that the revival below does not pass for somebody else's.
    endWait(state, controller, point)
    const kept = keptCharacterOf(state, controller)
    const body = kept === 0 ? replaceCharacter(state, controller) : { ok: true as const, character: kept }
    if (!body.ok) return body
    const { character } = body
    movePosition(core, character, position, yaw)
    bringToLife(state, character)
    noteSpawn(state, controller, position)
    group.note(controller, character, start)
    const playerId = playerIdOf(core, controller)
    emit(core.world, Respawned, {
      player: controller,
      playerId,
      character,
      point,
      start,
      position,
      chosen: !!choice.point,
    })
    return { ...destination, character }
  })
}

/** Brings a dead player or AI back now: at the point named, or else the rule's, or else the best start. */
export function respawn(world: World, who: number, choice: RespawnChoice = {}): Result<RespawnOutcome, RespawnReason> {
  const state = respawnState(world)
  const controller = findRespawner(state, who, choice)
  return typeof controller === 'number'
    ? performRespawn(state, new RespawnGroup(world), controller, choice)
    : controller
}

/**
 * Where `respawn` would go now, or why it would refuse. It does not call `createCharacter`. A client lacks the
 * world's seed, so there the place is a guess wherever chance has a say.
 */
export function checkRespawn(
  world: World,
  who: number,
  choice: RespawnChoice = {},
): Result<RespawnDestination, RespawnReason> {
  const state = respawnState(world)
  return dryRun(world, () => {
    const controller = findRespawner(state, who, choice)
    return typeof controller === 'number' ? plan(state, new RespawnGroup(world), controller, choice) : controller
  })
}

/**
 * Says that a player or an AI has died, for a life model of your own: its character leaves play, and the wait and
 * the bag follow. A character that has health is killed, so that combat agrees.
 */
export function reportDeath(
  world: World,
  who: number,
): Result<object, CoreReason | 'respawn.no-state' | 'respawn.dead'> {
  const state = respawnState(world)
  const controller = findRespawner(state, who)
  if (typeof controller !== 'number') return controller
  if (isWaiting(state, controller)) return refuse('respawn.dead', `Entity ${who} is dead already.`)
  const character = characterOf(state.core, controller)
  return batch(world, () => {
    if (hasHealth(world, character) && !isCorpse(world, character)) kill(world, character)
    changePlay(state.core, character, false)
    beginWait(state, controller)
    return OK
  })
}
