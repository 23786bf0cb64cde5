import { bool, defineEvent, emit, entity, f64, oneOf, tag, text, u32, type GameEvent } from '@bitplay/core'
import type { World } from 'bitecs'
import { PHASES } from './tables.ts'

/** The phase or the round is another, also by a load. Raised on every machine, once `getMatch` says so there. */
export const MatchChanged = defineEvent('match.changed', { phase: oneOf(PHASES), round: u32() })

/** A round began: the level is back, and the players stand at their starts. Clients hear it too. */
export const RoundStarted = defineEvent('match.round-started', { round: u32() })

/** A round ended. Clients hear it too. */
export const RoundEnded = defineEvent('match.round-ended', {
  round: u32(),
  /** `''` for a draw. */
  winner: text(),
  /** `'time'`, `'overtime'`, `'called'` for `endRound`, or a win condition's name, such as `'score'` or `'elimination'`. */
  cause: text(),
})

/** The match ended, with `''` as the winner of a draw. Clients hear it too. */
export const MatchEnded = defineEvent('match.ended', { winner: text() })

/** A side earned `points`, and now has `score` in this round. `player` earned them, or is 0. Clients hear it too. */
export const Scored = defineEvent('match.scored', { side: text(), points: f64(), score: f64(), player: entity() })

/** A side took a capture point from `previous`, or from nobody. Clients hear it too. */
export const PointCaptured = defineEvent('match.point-captured', { point: entity(), team: text(), previous: text() })

const FLAG_EVENT = {
  flag: entity(),
  /** Whose flag it is. */
  team: tag(),
  /** The character that did it, or 0. */
  by: entity(),
}

/** An enemy picked a flag up. Clients hear it too. */
export const FlagTaken = defineEvent('match.flag.taken', FLAG_EVENT)
/** A carrier lost a flag, or put it down. Clients hear it too. */
export const FlagDropped = defineEvent('match.flag.dropped', FLAG_EVENT)
/** A flag went home without a capture. Clients hear it too. */
export const FlagReturned = defineEvent('match.flag.returned', FLAG_EVENT)
/** A carrier brought a flag to its own base, and the flag went home. Clients hear it too. */
export const FlagCaptured = defineEvent('match.flag.captured', FLAG_EVENT)

export const SHARED_EVENTS: readonly GameEvent[] = [
  RoundStarted,
  RoundEnded,
  MatchEnded,
  Scored,
  PointCaptured,
  FlagTaken,
  FlagDropped,
  FlagReturned,
  FlagCaptured,
]

/** Private, and so not below `match`. As an event it waits for the action to end, and a rollback calls it off. */
export const ReviewDue = defineEvent('private.match-review', { requeued: bool() })

/** Has the objectives and the win conditions looked at, once the running action has ended. */
export function askForReview(world: World): void {
  emit(world, ReviewDue)
}
