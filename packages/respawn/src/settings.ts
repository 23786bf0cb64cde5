import { freezeJson, is, type Checks } from '@bitplay/core/plugin'
import type { RespawnRule, RespawnTiming } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkRule } from './points/rule-checks.ts'

/** The settings of `installRespawn`. */
export interface RespawnSettings extends RespawnTiming {
  /** By team, matched exactly: seconds between its waves, in place of `waveInterval`; 0 for none. Default `{}`. */
  readonly teamWaveIntervals: Readonly<Record<string, number>>
  /** The lives that each begins with, the first included: with 1 there is no respawn. Default `Infinity`. */
  readonly lives: number
  /** Seconds after a spawn or a respawn in which a character takes no damage. Default 0. */
  readonly protection: number
  /** Whether protection ends once the character's hit hurts someone else. Default true. */
  readonly attackEndsProtection: boolean
  /** Whether every player, present or future, respawns without `addRespawn`. Default true. */
  readonly allPlayers: boolean
  /** Picks the point when the player names none. Default `{ type: 'nearest' }`. */
  readonly rule: RespawnRule
  /** Whether a player's request may name the point. Default true. */
  readonly allowChoice: boolean
  /** Whether one without a usable point comes back at the best start, if spawning is installed. Default true. */
  readonly useStarts: boolean
  /** `'revive'`, the default, brings the same character back. `'restart'` replaces it through `createCharacter`. */
  readonly mode: 'revive' | 'restart'
  /** The share of its maximum health that a revived character has, above 0 and up to 1. Default 1. */
  readonly health: number
  /**
   * Returns a new entity that has had `addCharacter`; respawn links it, places it and hands it the old one's items.
   * It also gets the old one's `addTrigger`, and its team if neither it nor the controller has one of its own.
   * It must have health if the old one had.
   * Restart mode needs it; revive mode asks it for a player whose character is gone. Default: none.
   */
  readonly createCharacter: ((world: World, player: number) => number) | undefined
}

export const DEFAULTS: RespawnSettings = {
  delay: 5,
  autoRespawn: false,
  autoRespawnDelay: 30,
  waveInterval: 0,
  teamWaveIntervals: {},
  lives: Infinity,
  protection: 0,
  attackEndsProtection: true,
  allPlayers: true,
  rule: { type: 'nearest' },
  allowChoice: true,
  useStarts: true,
  mode: 'revive',
  health: 1,
  createCharacter: undefined,
}

export const CHECKS: Checks<RespawnSettings> = {
  delay: is.nonNegative,
  autoRespawn: is.boolean,
  autoRespawnDelay: is.nonNegative,
  waveInterval: is.nonNegative,
  teamWaveIntervals: {
    expected: 'seconds by team, such as { "team.red": 10 }',
    test: (value) =>
      is.object.test(value) &&
      Object.entries(value).every(([team, seconds]) => is.tag.test(team) && is.nonNegative.test(seconds)),
  },
  lives: is.orInfinity(is.integer(1, Number.MAX_SAFE_INTEGER)),
  protection: is.orInfinity(is.nonNegative),
  attackEndsProtection: is.boolean,
  allPlayers: is.boolean,
  rule: is.object,
  allowChoice: is.boolean,
  useStarts: is.boolean,
  mode: is.oneOf('revive', 'restart'),
  health: { expected: 'a number above 0 and up to 1', test: (n) => typeof n === 'number' && n > 0 && n <= 1 },
  createCharacter: is.function,
}

/** Checks what `CHECKS` cannot, and takes frozen copies of the nested settings. */
export function finishSettings(settings: RespawnSettings): RespawnSettings {
  const { rule, teamWaveIntervals, mode, createCharacter } = settings
  checkRule('installRespawn', rule)
  if (mode === 'restart' && !createCharacter) throw new Error('installRespawn: mode "restart" needs createCharacter')
  return Object.freeze({
    ...settings,
    rule: freezeJson(rule, 'rule'),
    teamWaveIntervals: Object.freeze({ ...teamWaveIntervals }),
  })
}
