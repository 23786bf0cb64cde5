import * as play from 'bitplay'
import { createGame } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, digest } from '../work.ts'

const READS = 100_000
const BASE = 6

/** Each fighter's five, which differ from its neighbour's. */
const modifiersOf = (index: number): { stat: string; add: number; multiply: number }[] =>
  [1, 2, 3, 4, 5].map((n) => ({
    stat: 'speed',
    add: n % 2 === 0 ? (index % 7) / 8 : 0,
    multiply: 1 + (n % 2) * (n / 16),
  }))

function bitplay(size: number): (index: number) => number {
  const world = createGame('announced')
  const fighters = Array.from({ length: size }, (_, index) => addFighter(world, index))
  fighters.forEach((eid, index) =>
    modifiersOf(index).forEach(({ stat, ...modifier }, n) =>
      play.applyEffect(world, eid, { effect: `effect.e${n}`, duration: Infinity, stats: { [stat]: modifier } }),
    ),
  )
  return (index) => play.getStat(world, fighters[index], 'speed', BASE)
}

function plainObjects(size: number): (index: number) => number {
  const fighters = Array.from({ length: size }, (_, index) => ({ modifiers: modifiersOf(index) }))
  return (index) => {
    const { modifiers } = fighters[index]
    let sum = 0
    let factor = 1
    for (let i = 0; i < modifiers.length; i++) {
      if (modifiers[i].stat !== 'speed') continue
      sum += modifiers[i].add
      factor *= modifiers[i].multiply
    }
    return (BASE + sum) * factor
  }
}

function trialOf(speedOf: (index: number) => number, size: number): Trial {
  const speeds = new Float64Array(size)
  return {
    operations: READS,
    run() {
      for (let round = 0; round < READS / size; round++) for (let i = 0; i < size; i++) speeds[i] = speedOf(i)
    },
    checksum: () => digest(speeds),
  }
}

export const scenario: Scenario = {
  description: 'reading a stat that five effects change',
  unit: 'read',
  sizes: [1000, 100_000],
  contenders: {
    bitplay: (size) => trialOf(bitplay(size), size),
    'plain objects': (size) => trialOf(plainObjects(size), size),
  },
  needs: { bitplay: 'refreshStats' },
}
