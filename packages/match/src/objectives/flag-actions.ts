import {
  attach,
  batch,
  coreOf,
  defineRequest,
  getCharacter,
  OK,
  read,
  refuse,
  request,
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
  setTransform,
  type Checks,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { POINTS, SECONDS } from '../settings.ts'
import { matchState } from '../state.ts'
import { flagCarriedBy, putDown, sendHome } from './flags.ts'

/** The options of `addFlag`. */
export interface FlagOptions {
  /** Its base. */
  position: Position
  /** Whose it is: one of the match's `teams`. */
  team: string
  /** The seconds for which it lies before it returns by itself, or `Infinity`. Default 30. */
  returnDelay?: number
  /** How near a character's feet must come. Default 1.5 m. */
  radius?: number
  /** What a side scores for capturing it. Default 1. */
  score?: number
}

/** What `getFlagState` answers. `getPosition` says where the flag is. */
export interface FlagState {
  /** Whose it is. */
  readonly team: string
  /** At its base, with an enemy, or on the ground. */
  readonly status: 'home' | 'carried' | 'dropped'
  /** The character that carries it, or 0. */
  readonly carrier: number
  /** When it returns by itself, on the world's clock, or `Infinity`. */
  readonly returnsAt: number
}

export const DropFlag = defineRequest('match.drop-flag', {})

/** Makes an entity a team's flag, which enemies carry to their own to score. Returns `eid`. */
export function addFlag(world: World, eid: number, options: FlagOptions): number {
  const { Flag, settings } = matchState(world)
  checkEntity(world, 'addFlag', eid)
  if (settings.teams.length === 0) throw new Error('addFlag: a flag needs a match with teams')
  const checks: Checks<FlagOptions> = {
    position: is.required(is.position),
    team: is.required(is.oneOf(...settings.teams)),
    returnDelay: is.orInfinity(SECONDS),
    radius: is.positive,
    score: POINTS,
  }
  checkOptions('addFlag', options, checks)
  const { position, team, returnDelay = 30, radius = 1.5 * coreOf(world).settings.unitsPerMetre, score } = options
  const home = { homeX: position[0], homeY: position[1], homeZ: position[2] }
  return batch(world, () => {
    setTransform(world, eid, position)
    return attach(world, eid, Flag, { team, returnDelay, radius, score, ...home })
  })
}

/** Where a flag is and who has it. `undefined` for anything else. */
export function getFlagState(world: World, eid: number): FlagState | undefined {
  const { Flag, flags } = matchState(world)
  if (!flags.has(eid)) return undefined
  const { team, status, carrier, returnsAt } = read(world, eid, Flag)
  return { team, status, carrier, returnsAt }
}

/** The flag that `who` carries, or 0. */
export function getCarriedFlag(world: World, who: number): number {
  return flagCarriedBy(matchState(world), getCharacter(world, who))
}

/** What `dropFlag` would answer. It changes nothing, and works on a client. */
export function checkDropFlag(world: World, who: number): Result<{ flag: number }, CoreReason | 'match.no-flag'> {
  if (!exists(world, who)) return noEntity(who)
  const flag = getCarriedFlag(world, who)
  return flag === 0 ? refuse('match.no-flag', 'You carry no flag.') : { ok: true, flag }
}

/** Puts down the flag that `who` carries. It must step away before it can take that again. */
export function dropFlag(world: World, who: number): Result<{ flag: number }, CoreReason | 'match.no-flag'> {
  const result = isAuthority(world) ? checkDropFlag(world, who) : NOT_AUTHORITY
  if (result.ok) batch(world, () => putDown(matchState(world), result.flag))
  return result
}

/** `dropFlag` as a player's request, from any machine. */
export function requestDropFlag(world: World, player: number): Promise<Result> {
  return request(world, player, DropFlag)
}

/** What `returnFlag` would answer. It changes nothing, and works on a client. */
export function checkReturnFlag(
  world: World,
  flag: number,
): Result<object, CoreReason | 'match.no-flag' | 'match.at-home'> {
  if (!exists(world, flag)) return noEntity(flag)
  const status = getFlagState(world, flag)?.status
  if (!status) return refuse('match.no-flag', `Entity ${flag} is no flag.`)
  return status === 'home' ? refuse('match.at-home', 'The flag is at home.') : OK
}

/** Sends a flag home, from the ground or from its carrier. */
export function returnFlag(world: World, flag: number): Result<object, CoreReason | 'match.no-flag' | 'match.at-home'> {
  const result = isAuthority(world) ? checkReturnFlag(world, flag) : NOT_AUTHORITY
  if (result.ok) batch(world, () => sendHome(matchState(world), flag))
  return result
}
