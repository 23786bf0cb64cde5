import type { Scenario } from '../scenario.ts'

// Loaded late, since an earlier build cannot predict.
const load = () => import('../prediction/layers.ts')

export const scenario: Scenario = {
  description: 'a small update on a client, which takes back 16 samples and 4 inventory moves and runs them again',
  unit: 'update',
  sizes: [1000, 100_000],
  contenders: {
    bitplay: async (size) => (await load()).trialOf(size, false),
    'bitplay, all answered': async (size) => (await load()).trialOf(size, true),
  },
  needs: { bitplay: 'defineInput', 'bitplay, all answered': 'defineInput' },
}
