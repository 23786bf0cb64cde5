import type { Scenario } from '../scenario.ts'

export const scenario: Scenario = {
  description: "the server's side of a step in which all clients run, and each fires ten hitscan shots a second",
  unit: 'step',
  counted: 'hits',
  sizes: [64],
  warmUps: 150,
  rounds: 60,
  contenders: {
    // Loaded late, since an earlier build cannot predict.
    bitplay: async (size) => (await import('../prediction/shooters.ts')).trialOf(size, {}),
    'bitplay, without history': async (size) =>
      (await import('../prediction/shooters.ts')).trialOf(size, { maxRewind: 0 }),
  },
  needs: { bitplay: 'defineInput', 'bitplay, without history': 'defineInput' },
}
