import {
  attach,
  batch,
  emit,
  OK,
  refreshAudiences,
  refuse,
  transact,
  write,
  type CoreReason,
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
  refuseValue,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { TeamChanged } from '../events.ts'
import { teamsState, type TeamsState } from '../state.ts'
import { askHook, checkHookAccepts, hookOf, type BoundHook } from './hooks.ts'
import { sourceOf } from './lookup.ts'
import { getTeam } from './queries.ts'

/** Why a change of team can be refused. */
export type TeamReason = CoreReason | 'core.bad-answer' | 'teams.no-source' | 'teams.declined'

/** The options of `addTeam`. */
export interface TeamOptions {
  /** A tag such as `team.red`. Default `''`: no team, whatever its player or owner has. */
  team?: string
}

/** Gives an entity a team of its own, ahead of its player's or owner's. Returns `eid`. */
export function addTeam(world: World, eid: number, options: TeamOptions = {}): number {
  const { installed } = teamsState(world)
  checkEntity(world, 'addTeam', eid)
  checkOptions('addTeam', options, { team: is.tagOrEmpty })
  return attach(world, eid, installed.Team, options)
}

/** Changes the team where it is held: on a player's character, that changes the player's. `''` leaves it with none. */
export function setTeam(world: World, eid: number, team: string): Result<object, TeamReason> {
  const teams = teamsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const allowed = checkSetTeam(world, eid, team)
  return allowed.ok ? changeTeam(teams, sourceOf(teams, eid), team) : allowed
}

/** Answers as `setTeam` would on the authority, and changes nothing. */
export function checkSetTeam(world: World, eid: number, team: string): Result<object, TeamReason> {
  const teams = teamsState(world)
  if (!exists(world, eid)) return noEntity(eid)
  const refusal = refuseValue('team', team, is.tagOrEmpty)
  if (refusal) return refusal
  const source = sourceOf(teams, eid)
  if (source === 0) return refuse('teams.no-source', `Nothing holds a team for entity ${eid}: call addTeam first.`)
  const hook = hookOf(teams, source)
  return hook && askHook(hook, source) !== team ? checkHookAccepts(hook, source, team) : OK
}

/** Makes a change that `checkSetTeam` has allowed. */
export function changeTeam(teams: TeamsState, source: number, team: string): Result<object, 'core.bad-answer'> {
  const { world } = teams
  const previous = getTeam(world, source)
  if (previous === team) return OK
  // A hook keeps the team where no write of ours shows it, and a predicate may read anybody's team.
  refreshAudiences(world)
  const hook = hookOf(teams, source)
  const announce = (): void => emit(world, TeamChanged, { source, team, previous })
  if (hook) {
    return transact(world, () => {
      // Queued first, so that it comes before the events of whatever the hook goes on to do.
      announce()
      return handToHook(teams, hook, source, team)
    })
  }
  batch(world, () => {
    write(world, source, teams.installed.Team, { team })
    announce()
  })
  return OK
}

function handToHook(
  { world }: TeamsState,
  { hook }: BoundHook,
  source: number,
  team: string,
): Result<object, 'core.bad-answer'> {
  hook.set?.(source, team)
  // Asked afresh, since leaving a team may well mean losing the hook's component.
  if (getTeam(world, source) === team) return OK
  return refuse(
    'core.bad-answer',
    `A team hook's set did not give entity ${source} the team "${team}". To decline, use canSet.`,
  )
}
