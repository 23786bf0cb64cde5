import {
  checkCanAct,
  findNear,
  findPlayer,
  getPlayerId,
  getPlayers,
  refuse,
  coreOf,
  type Position,
  type Refusal,
} from '@bitplay/core'
import { exists, noEntity, show } from '@bitplay/core/plugin'
import { matchesTag } from '@bitplay/rules'
import { getTeam } from '@bitplay/teams'
import type { World } from 'bitecs'
import { matchState, type MatchWorld } from '../state.ts'

/** The side that an entity plays for: one of the match's teams or, without those, its player's id. `''` for none. */
export function getSide(world: World, who: number): string {
  const match = matchState(world)
  return match.settings.teams.length === 0 ? getPlayerId(world, who) : teamAbove(match, getTeam(world, who))
}

function teamAbove({ settings }: MatchWorld, team: string): string {
  return settings.teams.find((listed) => matchesTag(team, listed)) ?? ''
}

/** The teams as they were listed, or else the players' ids, oldest first. */
export function listSides({ world, settings }: MatchWorld): readonly string[] {
  return settings.teams.length > 0 ? settings.teams : getPlayers(world).map((player) => getPlayerId(world, player))
}

/** The side that a user means by a name or by an entity. */
export function findSide(
  match: MatchWorld,
  given: string | number,
): string | Refusal<'core.no-entity' | 'match.no-side'> {
  const { world, settings } = match
  if (typeof given !== 'string' && !exists(world, given)) return noEntity(given)
  const named = (name: string): string =>
    settings.teams.length > 0 ? teamAbove(match, name) : findPlayer(world, name) === 0 ? '' : name
  const side = typeof given === 'string' ? named(given) : getSide(world, given)
  return side || refuse('match.no-side', `No side of this match is or has ${show(given)}.`)
}

/** The characters near a place that can act and play for a side, nearest first. */
export function findContenders(world: World, position: Position, radius: number): number[] {
  const near = findNear(world, position, radius, { with: coreOf(world).Character })
  return near.filter((character) => checkCanAct(world, character).ok && getSide(world, character) !== '')
}
