import { is, type Check, type Checks } from '@bitplay/core/plugin'
import { matchesTag } from '@bitplay/rules'

/** The settings of `installMatch`. Times are seconds. */
export interface MatchSettings {
  /** The sides. A member of `team.red.alpha` counts for `team.red`. Default none: each player is a side, named by its id. */
  readonly teams: readonly string[]
  /** How long nothing counts, before the first round. `Infinity` waits for `startMatch`. Default 0. */
  readonly warmUp: number
  /** How long a round lasts. Default `Infinity`. */
  readonly roundTime: number
  /** How long a round that is tied at its end goes on, until a side leads. 0 for a draw at once. Default 60. */
  readonly overtime: number
  /** The most rounds, or `Infinity`. With several sides, a match ends sooner when the leader cannot be caught. Default 1. */
  readonly rounds: number
  /** The pause between two rounds. Default 5. */
  readonly roundBreak: number
  /** The score that wins a round. Default `Infinity`. */
  readonly scoreLimit: number
  /** What a side scores for killing a player of another. Default 1. */
  readonly killScore: number
  /** Whether the dead wait for the next round, and the last side standing wins. Default false. */
  readonly elimination: boolean
  /** Whether a new round leaves an entity as it is. Default: only players, capture points and flags outlast a round. */
  readonly keep: ((eid: number) => boolean) | undefined
}

export const DEFAULTS: MatchSettings = {
  teams: [],
  warmUp: 0,
  roundTime: Infinity,
  overtime: 60,
  rounds: 1,
  roundBreak: 5,
  scoreLimit: Infinity,
  killScore: 1,
  elimination: false,
  keep: undefined,
}

export const MAX_SECONDS = 1e9
export const MAX_POINTS = 1e9
export const SECONDS = is.between(0, MAX_SECONDS)
export const POINTS = is.between(-MAX_POINTS, MAX_POINTS)

const TEAMS: Check = {
  expected: 'a list of tags such as "team.red", none of them at or below another',
  test: (value) =>
    is.listOf(is.tag).test(value) &&
    (value as string[]).every((team, i, all) => all.every((other, j) => i === j || !matchesTag(team, other))),
}

export const CHECKS: Checks<MatchSettings> = {
  teams: TEAMS,
  warmUp: is.orInfinity(SECONDS),
  roundTime: is.orInfinity(is.between(0.001, MAX_SECONDS)),
  overtime: is.orInfinity(SECONDS),
  rounds: is.orInfinity(is.integer(1, 0xffff)),
  roundBreak: SECONDS,
  scoreLimit: is.orInfinity(is.positive),
  killScore: POINTS,
  elimination: is.boolean,
  keep: is.function,
}

type Mode = Readonly<Partial<MatchSettings>>
const teams = Object.freeze(['team.red', 'team.blue'])

/** Red against blue: the first to 50 kills, or the leader after ten minutes. */
export const TEAM_DEATHMATCH: Mode = Object.freeze({ teams, scoreLimit: 50, roundTime: 600 })

/** Red against blue with one life a round: the best of five rounds of two minutes. */
export const ELIMINATION: Mode = Object.freeze({ teams, elimination: true, rounds: 5, roundTime: 120 })

/** Red against blue: the first to hold a capture point for 100 s, or the leader after ten minutes. Add the point. */
export const KING_OF_THE_HILL: Mode = Object.freeze({ teams, killScore: 0, scoreLimit: 100, roundTime: 600 })

/** Red against blue: the first to three captures, or the leader after fifteen minutes. Add a flag for each. */
export const CAPTURE_THE_FLAG: Mode = Object.freeze({ teams, killScore: 0, scoreLimit: 3, roundTime: 900 })
