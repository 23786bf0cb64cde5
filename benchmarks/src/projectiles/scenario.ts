import type { Scenario } from '../scenario.ts'
import { bareArrays } from './bare-arrays.ts'
import { trialOf } from './rules.ts'

/** Shots among moving characters. `lift` raises them over the heads. */
export function projectileScenario(description: string, lift: number): Scenario {
  return {
    description,
    unit: 'step',
    sizes: [10_000, 100_000],
    rounds: 11,
    warmUps: 5,
    contenders: {
      // Loaded late, since an earlier build has no such entry.
      bitplay: async (size) => trialOf((await import('./bitplay.ts')).bitplay(size, lift), size),
      'bare arrays': (size) => trialOf(bareArrays(size, lift), size),
    },
    needs: { bitplay: 'findStack' },
  }
}
