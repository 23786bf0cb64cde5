import { bareArrays } from '../projectiles/bare-arrays.ts'
import { trialOf } from '../projectiles/rules.ts'
import type { Scenario } from '../scenario.ts'

const LIFT = 0

export const scenario: Scenario = {
  description: 'a step in which all move, and a shot of every tenth is swept; those that hit are fired anew',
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
