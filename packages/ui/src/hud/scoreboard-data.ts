import { getLocalPlayer, getTime } from '@bitplay/gameplay'
import { getMatch, getScoreboard, matchOf, type MatchPhase, type Scoreboard } from '@bitplay/match'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { watchData } from '../watch.ts'

/** What a scoreboard shows: the match's `sides` and `players`, best first, and where the match stands. */
export interface ScoreboardScreenData extends Scoreboard {
  /** As `getMatch` gives it. */
  readonly phase: MatchPhase
  /** As `getMatch` gives it. */
  readonly round: number
  /** The side that has won, or `''`. */
  readonly winner: string
  /** Whole seconds until the phase ends, rounded up; `Infinity` for never. */
  readonly secondsLeft: number
  /** Whether the sides are teams, and not players. */
  readonly hasTeams: boolean
  /** The local player's entity, or 0. */
  readonly localPlayer: number
}

/** What the scoreboard shows now. It needs `installMatch`. */
export function getScoreboardScreen(world: World): ScoreboardScreenData {
  const { phase, round, winner, endsAt } = getMatch(world)
  return {
    ...getScoreboard(world),
    phase,
    round,
    winner,
    secondsLeft: endsAt === Infinity ? endsAt : Math.max(0, Math.ceil(roundTime(endsAt - getTime(world)))),
    hasTeams: matchOf(world).settings.teams.length > 0,
    localPlayer: getLocalPlayer(world),
  }
}

/** Calls `onChange` now, and in each step in which the data differs. Returns the function that stops it. */
export function watchScoreboardScreen(world: World, onChange: (data: ScoreboardScreenData) => void): () => void {
  return watchData(world, 'watchScoreboardScreen', () => getScoreboardScreen(world), onChange)
}
