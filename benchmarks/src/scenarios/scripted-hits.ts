import { bitplay } from '../hits/bitplay.ts'
import { scriptedBitplay, scriptedObjects } from '../hits/scripted.ts'
import type { Scenario } from '../scenario.ts'

export const scenario: Scenario = {
  description: 'queued hits that each pass a damage rule and are heard by a Damaged listener',
  unit: 'hit',
  sizes: [1000, 100_000],
  warmUps: 6,
  rounds: 11,
  contenders: {
    bitplay: (size) => scriptedBitplay(bitplay(size)),
    'plain objects': (size) => scriptedObjects(size, true),
  },
}
