import { checkOptions, is, withDefaults, type Checks } from '@bitplay/core/plugin'
import { defaultStartScoring, type StartScoring } from '@bitplay/rules'

/** The settings of spawning in one world. */
export interface SpawningSettings {
  /** What counts for and against a start. */
  readonly scoring: StartScoring
  /** Whether a hidden free start beats any start in an enemy's view, whatever the scores. Default true. */
  readonly preferHidden: boolean
  /** An enemy further than this from a start does not see it. Default `Infinity`; set it in a large world. */
  readonly sightRange: number
}

/** The options of `installSpawning`. */
export interface SpawningOptions extends Partial<Omit<SpawningSettings, 'scoring'>> {
  /** The weights and distances to change. Those left out keep their defaults. */
  readonly scoring?: Partial<StartScoring>
}

export const DEFAULTS: Required<SpawningOptions> = { scoring: {}, preferHidden: true, sightRange: Infinity }

export const CHECKS: Checks<SpawningOptions> = {
  scoring: is.object,
  preferHidden: is.boolean,
  sightRange: is.orInfinity(is.nonNegative),
}

/** Bounded, so that no count of enemies or teammates makes a score infinite. */
const POINTS = is.between(0, 1e12)

const SCORING_CHECKS: Checks<StartScoring> = {
  enemyDistanceWeight: POINTS,
  safeEnemyDistance: is.nonNegative,
  enemySightPenalty: POINTS,
  nearbyTeammateBonus: POINTS,
  teammateRadius: is.nonNegative,
  lastDeathPenalty: POINTS,
  lastDeathRadius: is.nonNegative,
  recentSpawnPenalty: POINTS,
  recentSpawnSeconds: is.nonNegative,
  repeatPenalty: POINTS,
  repeatMemorySeconds: is.nonNegative,
  ownLastStartPenalty: POINTS,
  pickTolerance: is.orInfinity(is.nonNegative),
}

/** Checks the scoring, and fills in its defaults. */
export function toSettings(options: Required<SpawningOptions>, unitsPerMetre: number): SpawningSettings {
  checkOptions('installSpawning: scoring', options.scoring, SCORING_CHECKS)
  return Object.freeze({ ...options, scoring: withDefaults(defaultStartScoring(unitsPerMetre), options.scoring) })
}
