import { refuse, type Resource } from '@bitplay/core'
import { definePlugin, type Handle, type Hooks, type Members } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { WinCondition } from './rounds/decide.ts'
import { CHECKS, DEFAULTS, type MatchSettings } from './settings.ts'
import { PHASES, type MatchPhase, type MatchTables, type REFEREE } from './tables.ts'

/** The tables and settings of the match in one world. */
export interface Match extends MatchTables {
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: MatchSettings
}

/** All that the match keeps for one world. */
export interface MatchWorld extends Match {
  readonly world: World
  readonly installed: Match
  readonly Referee: Resource<typeof REFEREE>
  readonly playerScores: Handle
  readonly points: Members
  readonly flags: Members
  /** The built-in ones first. */
  readonly conditions: Hooks<WinCondition>
}

export const matchPlugin = definePlugin<MatchWorld, MatchSettings>({
  name: 'match',
  defaults: DEFAULTS,
  checks: CHECKS,
})

export const matchState = matchPlugin.stateOf

export const NOT_PLAYING = Object.freeze(refuse('match.not-playing', 'No round is being played.'))

export function phaseOf({ MatchState }: MatchWorld): MatchPhase {
  return PHASES[MatchState.phase[0]]
}

/** Whether what happens now counts. */
export function isLive(match: MatchWorld): boolean {
  const phase = phaseOf(match)
  return phase === 'playing' || phase === 'overtime'
}
