import { getPlayer, tagId } from '@bitplay/core'
import { getPartner, walkOwners } from '@bitplay/core/plugin'
import type { TeamsState } from '../state.ts'
import { askHook, hookOf } from './hooks.ts'
import { NOT_CACHED } from './team-cache.ts'

/** Whether an entity holds a team itself, by component or by hook. */
export function isSource(teams: TeamsState, eid: number): boolean {
  return teams.team.has(eid) || hookOf(teams, eid) !== undefined
}

/** The entity that holds `eid`'s team, or 0: itself, then its player, then its AI partner, then its owners in turn. */
export function sourceOf(teams: TeamsState, eid: number): number {
  if (isSource(teams, eid)) return eid
  const player = getPlayer(teams.world, eid)
  return isSource(teams, player) ? player : findSourceAbove(teams, eid)
}

function findSourceAbove(teams: TeamsState, eid: number): number {
  return walkOwners(teams.world, eid, (at) => {
    if (isSource(teams, at)) return at
    const partner = getPartner(teams.world, at)
    return isSource(teams, partner) ? partner : 0
  })
}

/** The tag id of an entity's team, or 0. */
export function teamIdOf(teams: TeamsState, eid: number): number {
  const cached = teams.cache.teamIdOf(eid)
  return cached === NOT_CACHED ? lookUpTeamId(teams, eid) : cached
}

function lookUpTeamId(teams: TeamsState, eid: number): number {
  const source = sourceOf(teams, eid)
  if (source === 0) return 0
  const hook = hookOf(teams, source)
  return hook ? tagId(teams.world, askHook(hook, source)) : teams.installed.Team.team[source]
}
