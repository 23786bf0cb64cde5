import { bareArrays } from '../projectiles/bare-arrays.ts'
import { trialOf } from '../projectiles/rules.ts'
import type { Scenario } from '../scenario.ts'

const LIFT = 1

export const scenario: Scenario = {
  description: 'the same step as `projectiles`, with shots that pass over all heads',
  unit: 'step',
  sizes: [10_000, 100_000],
  rounds: 11,
  warmUps: 5,
  contenders: {
    // Loaded late, since an earlier build has no such entry.
    bitplay: async (size) => trialOf((await import('../projectiles/bitplay.ts')).bitplay(size, LIFT), size),
    'bare arrays': (size) => trialOf(bareArrays(size, LIFT), size),
  },
  needs: { bitplay: 'findStack' },
}
