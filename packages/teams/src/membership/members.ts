import { coreOf, getController, getOwner, getPlayers, has, type Result } from '@bitplay/core'
import {
  checkOptions,
  exists,
  is,
  isAuthority,
  isDestroyed,
  noEntity,
  NOT_AUTHORITY,
  refuseOptions,
  refuseValue,
  sortBySerial,
  type Check,
  type Checks,
} from '@bitplay/core/plugin'
import { isWithinTeam, pickSmallestTeam } from '@bitplay/rules'
import { getAllEntities, hasComponent, Prefab, type World } from 'bitecs'
import { teamsState, type TeamsState } from '../state.ts'
import { changeTeam, checkSetTeam, type TeamReason } from './actions.ts'
import { isSource, sourceOf } from './lookup.ts'
import { getTeam } from './queries.ts'

/** Who counts as a member, for `getTeamMembers` and `joinSmallestTeam`. */
export interface TeamMemberOptions {
  /** Leaves out AIs and all else but players. Default false. */
  playersOnly?: boolean
}

const CHECKS: Checks<TeamMemberOptions> = { playersOnly: is.boolean }
const TAGS = is.listOf(is.tag)
const CHOICES: Check = {
  expected: 'a list of one or more tags',
  test: (value) => TAGS.test(value) && (value as unknown[]).length > 0,
}

/**
 * The members of this team and, with `squads`, of its squads, oldest first, dead or alive; `''` lists those without one.
 * A player or an AI stands for its character, and what is owned is left out. It looks at every entity.
 */
export function getTeamMembers(world: World, team: string, options?: TeamMemberOptions): number[] {
  const teams = teamsState(world)
  checkOptions('getTeamMembers', options, CHECKS)
  return sortBySerial(
    world,
    scanMembers(teams, options).filter((eid) =>
      isWithinTeam(getTeam(world, eid), team, teams.installed.settings.squads),
    ),
  )
}

/**
 * Puts `who` in the one of `choices` that has the fewest other members. In a tie it stays where it is, if that is one
 * of the smallest, or else joins the first listed.
 */
export function joinSmallestTeam(
  world: World,
  who: number,
  choices: readonly string[],
  options?: TeamMemberOptions,
): Result<{ team: string }, TeamReason> {
  const teams = teamsState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const chosen = checkJoinSmallestTeam(world, who, choices, options)
  if (!chosen.ok) return chosen
  const changed = changeTeam(teams, sourceOf(teams, who), chosen.team)
  return changed.ok ? chosen : changed
}

/** Answers as `joinSmallestTeam` would on the authority, and changes nothing. */
export function checkJoinSmallestTeam(
  world: World,
  who: number,
  choices: readonly string[],
  options?: TeamMemberOptions,
): Result<{ team: string }, TeamReason> {
  const teams = teamsState(world)
  if (!exists(world, who)) return noEntity(who)
  const refusal = refuseValue('choices', choices, CHOICES) ?? refuseOptions(options, CHECKS)
  if (refusal) return refusal
  const source = sourceOf(teams, who)
  const others = scanMembers(teams, options).filter((eid) => sourceOf(teams, eid) !== source)
  const team = pickSmallestTeam(
    choices,
    others.map((eid) => getTeam(world, eid)),
    getTeam(world, who),
    teams.installed.settings.squads,
  )
  const allowed = checkSetTeam(world, who, team)
  return allowed.ok ? { ok: true, team } : allowed
}

function scanMembers(teams: TeamsState, { playersOnly }: TeamMemberOptions = {}): number[] {
  const { world } = teams
  const candidates = playersOnly ? getPlayers(world) : getAllEntities(world).filter((eid) => isMember(teams, eid))
  return candidates.filter((eid) => exists(world, eid) && !isDestroyed(world, eid))
}

/** Whether an entity counts by itself, and not through its controller or its owner. */
function isMember(teams: TeamsState, eid: number): boolean {
  const { world } = teams
  const { Player, Controller, Character } = coreOf(world)
  if (has(world, eid, Player)) return true
  if (!has(world, eid, Controller) && !has(world, eid, Character) && !isSource(teams, eid)) return false
  const controller = getController(world, eid)
  return (controller === 0 || controller === eid) && getOwner(world, eid) === 0 && !hasComponent(world, eid, Prefab)
}
