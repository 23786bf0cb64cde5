import { scoreStart, type StartDescription, type StartScoring } from '@bitplay/rules'

const NO_WEIGHTS = {
  enemyDistanceWeight: 0,
  enemySightPenalty: 0,
  nearbyTeammateBonus: 0,
  lastDeathPenalty: 0,
  recentSpawnPenalty: 0,
  repeatPenalty: 0,
  ownLastStartPenalty: 0,
} satisfies Partial<StartScoring>

type Weight = keyof typeof NO_WEIGHTS

/** What each built-in term gives a start, under the name of the setting that weighs it. Penalties are negative. */
export type StartPoints = Readonly<Record<Weight, number>>

/** Scores a start with one weight at a time, so that the parts cannot drift from the formula. */
export function itemize(description: StartDescription, scoring: StartScoring): StartPoints {
  const builtIn = { ...description, extraPoints: 0 }
  const points = { ...NO_WEIGHTS }
  for (const weight of Object.keys(points) as Weight[])
    points[weight] = scoreStart(builtIn, { ...scoring, ...NO_WEIGHTS, [weight]: scoring[weight] })
  return points
}
