import type { Scenario } from '../scenario.ts'

// Loaded late, since an earlier build cannot predict.
const load = () => import('../prediction/shooters.ts')

export const scenario: Scenario = {
  description: "the server's side of a step in which all clients run, and each fires ten hitscan shots a second",
  unit: 'step',
  counted: 'hits',
  sizes: [64],
  warmUps: 300,
  rounds: 120,
  contenders: {
    bitplay: async (size) => (await load()).trialOf(size, {}),
    'bitplay, without history': async (size) => (await load()).trialOf(size, { maxRewind: 0 }),
  },
  needs: { bitplay: 'defineInput', 'bitplay, without history': 'defineInput' },
}
