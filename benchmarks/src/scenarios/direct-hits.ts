import { directBitplay } from '../hits/direct.ts'
import { directObjects } from '../hits/referee.ts'
import { trialOf } from '../hits/trial.ts'
import type { Scenario } from '../scenario.ts'

const GRAIN = 1 / 4

export const scenario: Scenario = {
  description: "the same hits, each dealt at once by applyDamage, on players' characters",
  unit: 'hit',
  sizes: [1000, 100_000],
  warmUps: 6,
  rounds: 11,
  contenders: {
    bitplay: (size) => trialOf(directBitplay(size), GRAIN),
    'plain objects': (size) => trialOf(directObjects(size), GRAIN),
  },
}
