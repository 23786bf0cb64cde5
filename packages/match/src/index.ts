export {
  FlagCaptured,
  FlagDropped,
  FlagReturned,
  FlagTaken,
  MatchChanged,
  MatchEnded,
  PointCaptured,
  RoundEnded,
  RoundStarted,
  Scored,
} from './events.ts'
export { installMatch, matchOf } from './install.ts'
export {
  addCapturePoint,
  getCaptureState,
  type CapturePointOptions,
  type CaptureState,
} from './objectives/capture-points.ts'
export {
  addFlag,
  checkDropFlag,
  checkReturnFlag,
  dropFlag,
  getCarriedFlag,
  getFlagState,
  requestDropFlag,
  returnFlag,
  type FlagOptions,
  type FlagState,
} from './objectives/flag-actions.ts'
export { matchSystem } from './review.ts'
export { checkEndRound, checkStartMatch, endRound, getMatch, startMatch, type MatchStatus } from './rounds/actions.ts'
export { addWinCondition } from './rounds/conditions.ts'
export type { WinCondition } from './rounds/decide.ts'
export { getScoreboard, type PlayerStanding, type Scoreboard, type SideStanding } from './scores/scoreboard.ts'
export { addScore, checkAddScore, getScore, type ScoreReason } from './scores/scores.ts'
export { getSide } from './scores/sides.ts'
export { CAPTURE_THE_FLAG, ELIMINATION, KING_OF_THE_HILL, TEAM_DEATHMATCH, type MatchSettings } from './settings.ts'
export type { Match } from './state.ts'
export type { MatchPhase } from './tables.ts'
