import { getPlayer, tagName } from '@bitplay/core'
import { areSameTeam } from '@bitplay/rules'
import type { World } from 'bitecs'
import { findTeams } from '../state.ts'
import { hookOf } from './hooks.ts'
import { sourceOf, teamIdOf } from './lookup.ts'

/** An entity's team: its own, or else its player's, its AI partner's or its owners'. `''` for none. */
export function getTeam(world: World, eid: number): string {
  return tagName(world, getTeamId(world, eid))
}

/** `getTeam` as a `tagId`, for a hot path that keeps teams in columns. 0 for none, and in a world without teams. */
export function getTeamId(world: World, eid: number): number {
  const teams = findTeams(world)
  return teams === undefined ? 0 : teamIdOf(teams, eid)
}

/** Where an entity's team comes from. */
export interface TeamSource {
  /** The entity that holds the team. */
  readonly eid: number
  /** Whether a team hook answers for it, or its `Team`. */
  readonly kind: 'hook' | 'component'
}

/** What `getTeam` reads and `setTeam` changes, or `undefined` if nothing holds a team for this entity. */
export function getTeamSource(world: World, eid: number): TeamSource | undefined {
  const teams = findTeams(world)
  const source = teams ? sourceOf(teams, eid) : 0
  if (!teams || source === 0) return undefined
  return { eid: source, kind: hookOf(teams, source) ? 'hook' : 'component' }
}

/** Whether teams were installed with `squads`, for the rules that take that. False in a world without teams. */
export function hasSquads(world: World): boolean {
  return findTeams(world)?.installed.settings.squads ?? false
}

/** Whether both entities have a team, and it is the very same tag or, with `squads`, they are in squads of one team. */
export function isSameTeam(world: World, a: number, b: number): boolean {
  return areSameTeam(getTeam(world, a), getTeam(world, b), hasSquads(world))
}

/** For the `replicate` option: sends an entity's state to its own player and to that team, but not to allies. */
export function teamAudience(world: World, eid: number, viewer: number): boolean {
  return (viewer !== 0 && getPlayer(world, eid) === viewer) || isSameTeam(world, eid, viewer)
}
