import type { Scenario } from '../scenario.ts'

export const scenario: Scenario = {
  description: 'a small update on a client, which takes back 16 samples and 4 inventory moves and runs them again',
  unit: 'update',
  sizes: [1000, 100_000],
  contenders: {
    // Loaded late, since an earlier build cannot predict.
    bitplay: async (size) => (await import('../prediction/layers.ts')).trialOf(size, false),
    'bitplay, all answered': async (size) => (await import('../prediction/layers.ts')).trialOf(size, true),
  },
  needs: { bitplay: 'defineInput', 'bitplay, all answered': 'defineInput' },
}
