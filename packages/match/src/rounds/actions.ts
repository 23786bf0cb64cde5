import { batch, OK, readResource, refuse, type CoreReason, type Result } from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { ScoreReason } from '../scores/scores.ts'
import { findSide } from '../scores/sides.ts'
import { isLive, matchState, NOT_PLAYING, phaseOf } from '../state.ts'
import type { MatchPhase } from '../tables.ts'
import { beginRound, findRoundLeader, finishRound } from './phases.ts'

/** What `getMatch` answers. */
export interface MatchStatus {
  /** Where the match stands. */
  readonly phase: MatchPhase
  /** From 1; 0 in the warm-up. */
  readonly round: number
  /** When the phase ends, on the world's clock, or `Infinity`. */
  readonly endsAt: number
  /** In `'roundOver'` the side that won the round, and in `'over'` the match. Otherwise, and for a draw, `''`. */
  readonly winner: string
}

/** Where the match stands. It works on a client. */
export function getMatch(world: World): MatchStatus {
  return readResource(world, matchState(world).MatchState)
}

/** What `startMatch` would answer. It changes nothing, and works on a client. */
export function checkStartMatch(world: World): Result<object, 'match.under-way'> {
  const phase = phaseOf(matchState(world))
  return phase === 'warmUp' || phase === 'over' ? OK : refuse('match.under-way', 'The match is under way.')
}

/** Begins the first round with all scores at 0: it ends the warm-up, or begins a rematch once the match is over. */
export function startMatch(world: World): Result<object, CoreReason | 'match.under-way'> {
  const match = matchState(world)
  const result = isAuthority(world) ? checkStartMatch(world) : NOT_AUTHORITY
  if (result.ok) batch(world, () => beginRound(match, 1))
  return result
}

/** What `endRound` would answer. It changes nothing, and works on a client. */
export function checkEndRound(world: World, winner?: string | number): Result<{ winner: string }, ScoreReason> {
  const match = matchState(world)
  if (!isLive(match)) return NOT_PLAYING
  const side = winner === undefined ? findRoundLeader(match) : winner === '' ? '' : findSide(match, winner)
  return typeof side === 'string' ? { ok: true, winner: side } : side
}

/** Ends the round now. The winner is a side, anyone who plays for one, or `''` for a draw. Default: the leader. */
export function endRound(world: World, winner?: string | number): Result<{ winner: string }, ScoreReason> {
  const match = matchState(world)
  const result = isAuthority(world) ? checkEndRound(world, winner) : NOT_AUTHORITY
  if (result.ok) batch(world, () => finishRound(match, result.winner, 'called'))
  return result
}
