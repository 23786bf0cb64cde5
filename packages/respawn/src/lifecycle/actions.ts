import { dryRun, getTime, refuse, transact, type CoreReason, type Refusal, type Result, type Vec3 } from '@bitplay/core'
import {
  exists,
  is,
  isAuthority,
  noCharacter,
  noEntity,
  NOT_AUTHORITY,
  refuseOptions,
  type Checks,
} from '@bitplay/core/plugin'
import { checkRespawnChoice, type RespawnChoiceReason } from '@bitplay/rules'
import { getTeam, hasSquads } from '@bitplay/teams'
import type { World } from 'bitecs'
import { ownPlayerId } from '../player-id.ts'
import {
  findDestination,
  RespawnGroup,
  type DestinationReason,
  type RespawnDestination,
} from '../points/destination.ts'
import { describePoint } from '../points/respawn-points.ts'
import { respawnState, type RespawnWorld } from '../state.ts'
import { bringToLife, keptCharacterOf, replaceCharacter, type BodyReason } from './characters.ts'
import { endWait, noteSpawn, readStatus } from './status.ts'
import { askVetoes } from './vetoes.ts'

/** The options of `respawn`, `checkRespawn` and `queueRespawn`. */
export interface RespawnChoice {
  /** The id of a point. Default: the rule picks. */
  point?: string
  /** Skips the wait and any veto, and allows a point that is not selectable. It gives no life. Default false. */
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
  | 'respawn.held'

/** Where a respawn put which character. */
export interface RespawnOutcome extends RespawnDestination {
  /** In restart mode, the new one. */
  readonly character: number
}

const CHECKS: Checks<RespawnChoice> = { point: is.string, force: is.boolean }

/** The controller that an action is about, or what is wrong with its arguments. */
export function findRespawner(
  { world, handle }: RespawnWorld,
  who: number,
  choice?: RespawnChoice,
): number | Refusal<CoreReason | 'respawn.no-state'> {
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, who)) return noEntity(who)
  const refusal = refuseOptions(choice, CHECKS)
  if (refusal) return refusal
  return handle.holderOf(who) || refuse('respawn.no-state', `Entity ${who} does not respawn: call addRespawn first.`)
}

/** Checks and chooses. It changes nothing but the random state. */
function plan(
  state: RespawnWorld,
  group: RespawnGroup,
  controller: number,
  choice: RespawnChoice,
): Result<RespawnDestination, RespawnReason> {
  const { world, installed } = state
  const status = readStatus(state, controller)
  const team = getTeam(world, controller)
  const named = choice.point ? describePoint(state, state.findPoint(choice.point)) : undefined
  const allowed =
    askVetoes(state, controller, choice.force) ??
    checkRespawnChoice(status, getTime(world), team, named ? [named] : [], choice, hasSquads(world))
  if (!allowed.ok) return allowed
  if (!installed.settings.createCharacter && keptCharacterOf(state, controller) === 0) return noCharacter(controller)
  return findDestination(state, group, controller, named)
}

/** One respawn, alone or in a crowd. It is a transaction because the host's hooks run in the middle of it. */
export function performRespawn(
  state: RespawnWorld,
  group: RespawnGroup,
  controller: number,
  choice: RespawnChoice,
): Result<RespawnOutcome, RespawnReason> {
  const { world, respawned } = state
  return transact(world, (): Result<RespawnOutcome, RespawnReason> => {
    const destination = plan(state, group, controller, choice)
    if (!destination.ok) return destination
    const { point, start, position, yaw, blocked } = destination
    // First, or the revival below would end the wait without recording the point.
    endWait(state, controller, point)
    const kept = keptCharacterOf(state, controller)
    const body = kept === 0 ? replaceCharacter(state, controller) : { ok: true as const, character: kept }
    if (!body.ok) return body
    const { character } = body
    bringToLife(state, character, position, yaw)
    noteSpawn(state, controller, position)
    group.notePlaced(character, start)
    const playerId = ownPlayerId(world, controller)
    const chosen = !!choice.point
    if (respawned.heard) {
      const at = Object.freeze<Vec3>([position[0], position[1], position[2]])
      respawned.publish({ player: controller, playerId, character, point, start, position: at, chosen })
    }
    return { ok: true, point, start, position, yaw, blocked, character }
  })
}

/** Brings a dead player or AI back now: at the point named, or else the rule's, or else the best start. */
export function respawn(world: World, who: number, choice: RespawnChoice = {}): Result<RespawnOutcome, RespawnReason> {
  const state = respawnState(world)
  const controller = findRespawner(state, who, choice)
  return typeof controller === 'number'
    ? performRespawn(state, new RespawnGroup(state), controller, choice)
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
    return typeof controller === 'number' ? plan(state, new RespawnGroup(state), controller, choice) : controller
  })
}
