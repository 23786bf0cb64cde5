import { batch, emit, OK, writeResource, type CoreReason, type Result } from '@bitplay/core'
import { is, isAuthority, NOT_AUTHORITY, refuseOptions, type Checks } from '@bitplay/core/plugin'
import type { Relation } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Pact } from '../components.ts'
import { TeamRelationChanged } from '../events.ts'
import { getTeamId } from '../membership/queries.ts'
import { findTeams, teamsState } from '../state.ts'
import { checkPact, isSquadPact, withPact } from './pacts.ts'

/** The options of `setTeamRelation`. */
export interface TeamRelationOptions {
  /** Leaves it as it is how `to` stands towards `from`. Default false: both ways change. */
  oneWay?: boolean
}

/** What `setTeamRelation` answers. */
type RelationResult = Result<object, CoreReason | 'teams.fixed-relation'>

const CHECKS: Checks<TeamRelationOptions> = { oneWay: is.boolean }

/** How team `from` stands towards team `to`. It is `getRelation` for tags; `''` is no team. */
export function getTeamRelation(world: World, from: string, to: string): Relation {
  return teamsState(world).relations.byTags(from, to)
}

/** How `a`'s team stands towards `b`'s. One without a team is hostile to all but neutrals. */
export function getRelation(world: World, a: number, b: number): Relation {
  return getRelationByIds(world, getTeamId(world, a), getTeamId(world, b))
}

/** `getTeamRelation` for teams as `getTeamId` gives them. In a world without teams, all are hostile. */
function getRelationByIds(world: World, from: number, to: number): Relation {
  const teams = findTeams(world)
  return teams === undefined ? 'hostile' : teams.relations.byIds(from, to)
}

/** Makes an alliance (`'friendly'`), a truce (`'neutral'`) or war (`'hostile'`) between two teams or squads. */
export function setTeamRelation(
  world: World,
  from: string,
  to: string,
  relation: Relation,
  options?: TeamRelationOptions,
): RelationResult {
  const allowed = checkSetTeamRelation(world, from, to, relation, options)
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!allowed.ok) return allowed
  batch(world, () => {
    makePact(world, { from, to, relation })
    if (!options?.oneWay) makePact(world, { from: to, to: from, relation })
  })
  return OK
}

/** Answers as `setTeamRelation` would on the authority, and changes nothing. */
export function checkSetTeamRelation(
  world: World,
  from: string,
  to: string,
  relation: Relation,
  options?: TeamRelationOptions,
): RelationResult {
  const { squads } = teamsState(world).installed.settings
  return refuseOptions(options, CHECKS) ?? checkPact({ from, to, relation }, squads)
}

function makePact(world: World, pact: Pact): void {
  const previous = getTeamRelation(world, pact.from, pact.to)
  const { Pacts, installed } = teamsState(world)
  const { squads } = installed.settings
  if (previous === pact.relation && !isSquadPact(pact, squads)) return
  writeResource(world, Pacts, { list: withPact(Pacts.list[0], pact, squads) })
  if (previous !== pact.relation) emit(world, TeamRelationChanged, { ...pact, previous })
}
