import {
  bool,
  data,
  deadline,
  entity,
  f64,
  oneOf,
  setup,
  tag,
  text,
  u32,
  type Component,
  type Field,
  type Resource,
} from '@bitplay/core'
import { checked, is } from '@bitplay/core/plugin'
import { MAX_POINTS, MAX_SECONDS } from './settings.ts'

type Deadline = Field<number, Readonly<Float64Array>>

const SECONDS = { min: 0, max: MAX_SECONDS }
const POINTS = { min: -MAX_POINTS, max: MAX_POINTS }

export const PHASES = ['warmUp', 'playing', 'overtime', 'roundOver', 'over'] as const

/** Where a match stands. Only `'playing'` and `'overtime'` count. */
export type MatchPhase = (typeof PHASES)[number]

/** The fields of `MatchState`. */
export const MATCH_STATE = {
  /** Where the match stands. */
  phase: oneOf(PHASES),
  /** From 1; 0 in the warm-up. */
  round: u32(),
  /** When the phase ends, on the world's clock, or `Infinity`. */
  endsAt: f64(Infinity, { min: 0 }),
  /** The side that won the round or, once that is over, the match. `''` for none. */
  winner: text(),
}

/** What a side has earned. */
export interface Tally {
  /** In this round. */
  readonly score: number
  /** In all rounds. */
  readonly total: number
  /** How many rounds it has won. */
  readonly wins: number
}

export const NO_TALLY: Tally = Object.freeze({ score: 0, total: 0, wins: 0 })

const isTally = (value: unknown): boolean =>
  is.object.test(value) && Object.keys(NO_TALLY).every((key) => is.number.test(value[key]))

/** The fields of `TeamScores`. */
export const TEAM_SCORES = {
  /** By team. One that has earned nothing may be missing. */
  byTeam: checked(data<Readonly<Record<string, Tally>>>({}), {
    expected: '{ score, total, wins } by team',
    test: (value) => is.object.test(value) && Object.values(value).every(isTally),
  }),
}

/** The fields of `PlayerScore`. */
export const PLAYER_SCORE = {
  /** What it has earned in this round. */
  score: f64(),
  /** What it has earned in all rounds. */
  total: f64(),
  /** The rounds that it has won, in a match without teams. */
  wins: u32(),
  /** Of players of other sides, in all rounds. */
  kills: u32(),
  /** In all rounds. */
  deaths: u32(),
  /** In all rounds. */
  assists: u32(),
}

/** What only the authority needs. The deadlines just stop the clock, since every stop is followed by a review. */
export const REFEREE = {
  /** The start of the next step: what the host did between two steps happened then. */
  lookAt: deadline(() => {}),
  phaseAt: deadline(() => {}),
  /** Whether two sides have been in this round. Until then nobody is the last one standing. */
  hadRivals: bool(),
}

/** The fields of `CapturePoint`, but for its deadlines. */
export const CAPTURE_POINT = {
  /** In the host's unit. */
  radius: setup(f64(0, { min: 0 })),
  /** The seconds that a capture takes. */
  captureTime: setup(f64(0, SECONDS)),
  /** What its holder scores in each interval. */
  score: setup(f64(1, POINTS)),
  /** Seconds. */
  scoreInterval: setup(f64(1, { min: 0.1, max: MAX_SECONDS })),
  /** The side that holds it, or `''`. */
  team: text(),
  /** The side whose capture is under way, or `''`. */
  capturer: text(),
  /** Whether several sides stand on it. */
  contested: bool(),
  /** What the capture does. */
  trend: oneOf(['still', 'rising', 'falling']),
  /** The seconds of the capture that were done when the trend last changed. */
  done: f64(0, SECONDS),
}

type CapturePointFields = typeof CAPTURE_POINT & {
  /** When the capture is whole, or has drained away. */
  turnsAt: Deadline
  /** When its holder next scores. */
  scoresAt: Deadline
}

/** The fields of `Flag`, but for its deadline. */
export const FLAG = {
  /** Whose it is. */
  team: setup(tag()),
  /** Its base. */
  homeX: setup(f64()),
  /** Its base. */
  homeY: setup(f64()),
  /** Its base. */
  homeZ: setup(f64()),
  /** How near a character must come, in the host's unit. */
  radius: setup(f64(0, { min: 0 })),
  /** The seconds for which it lies before it returns. */
  returnDelay: setup(f64(0, { min: 0, max: Infinity })),
  /** What a side scores for capturing it. */
  score: setup(f64(1, POINTS)),
  /** Where it is. */
  status: oneOf(['home', 'carried', 'dropped']),
  /** The character that carries it, or 0. */
  carrier: entity(),
  /** The side for which it is carried, or `''`. */
  carrierTeam: tag(),
  /** The character that dropped it, and must step away before it can take it again. */
  dropper: entity(),
}

type FlagFields = typeof FLAG & {
  /** When a dropped flag returns. */
  returnsAt: Deadline
}

/** A match's tables. All are sent to every client. Read and watch them, and change them through the actions. */
export interface MatchTables {
  /** What `getMatch` reads. */
  readonly MatchState: Resource<typeof MATCH_STATE>
  /** What the teams have earned. */
  readonly TeamScores: Resource<typeof TEAM_SCORES>
  /** On each player. */
  readonly PlayerScore: Component<typeof PLAYER_SCORE>
  /** On what `addCapturePoint` was called for. Its place is in its `Transform`. */
  readonly CapturePoint: Component<CapturePointFields>
  /** On what `addFlag` was called for. Its `Transform` follows its carrier. */
  readonly Flag: Component<FlagFields>
}
