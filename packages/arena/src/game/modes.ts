// What the teams play for.

import { Died, getTeam, getTime, on, writeResource } from '@bitplay/gameplay'
import type { Level, LevelFlag } from '@bitplay/levels'
import { addScore, installMatch, MatchEnded, type MatchSettings } from '@bitplay/match'
import { distanceBetween } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Arena } from './arena.ts'

export const RED = 'team.red'
export const BLUE = 'team.blue'
const TEAMS = [RED, BLUE]

/** Team deathmatch, and capture the flag. */
export const MODES = ['tdm', 'ctf'] as const
export type Mode = (typeof MODES)[number]

const SETTINGS: Record<Mode, Partial<MatchSettings>> = {
  tdm: { scoreLimit: 50 },
  ctf: { scoreLimit: 3, killScore: 0 },
}
const REMATCH_SECONDS = 8

/** The mode that a person has typed. `fail` makes the error for any other word. */
export function parseMode(text: string, fail = (message: string) => new Error(message)): Mode {
  const mode = MODES.find((known) => known === text.trim().toLowerCase())
  if (mode) return mode
  throw fail(`mode must be tdm (team deathmatch) or ctf (capture the flag), got "${text}"`)
}

export function installMode(world: World, mode: Mode, endless: boolean): void {
  installMatch(world, { teams: TEAMS, ...SETTINGS[mode], ...(endless && { scoreLimit: Infinity }) })
}

/** The arena's own rules of a match, for the authority. */
export function runMode({ world, Match }: Arena, mode: Mode): void {
  // A death that no enemy caused counts for the enemy too, or dying first would deny it the point.
  on(world, Died, ({ victim, victimPlayerId, killerPlayerId }) => {
    const isOwnDoing = killerPlayerId === '' || killerPlayerId === victimPlayerId
    if (mode === 'tdm' && isOwnDoing) addScore(world, getTeam(world, victim) === RED ? BLUE : RED, 1)
  })
  on(world, MatchEnded, () => writeResource(world, Match, { rematchAt: getTime(world) + REMATCH_SECONDS }))
}

/** A flag for each team: the map's own, or else one at the team's base, or else as far from the other as a start lies. */
export function findFlags({ flags = [], points, starts }: Level): LevelFlag[] {
  const found: LevelFlag[] = []
  for (const team of TEAMS) {
    const other = found.at(0) ?? flags.at(0) ?? starts[0]
    const away = ({ position }: Level['starts'][number]): number => distanceBetween(position, other.position)
    const { position } =
      [...points, ...starts].find((place) => place.team === team) ??
      starts.reduce((furthest, start) => (away(start) > away(furthest) ? start : furthest))
    found.push(flags.find((flag) => flag.team === team) ?? { id: `${team}.flag`, team, position, properties: {} })
  }
  return found
}
