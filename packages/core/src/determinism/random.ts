import type { World } from 'bitecs'
import alea from 'seedrandom/lib/alea.js'
import { checkValue, is } from '../checks/checks.ts'
import type { CoreState } from '../core-state.ts'
import { coreState } from '../world.ts'

/** A random generator whose state can be copied and put back. */
export type Generator = ReturnType<typeof createGenerator>

export function createGenerator(seed: string, state: AleaState | true = true): { (): number; state(): AleaState } {
  return alea(seed, { state })
}

type AleaState = Record<'c' | 's0' | 's1' | 's2', number>

/** A seed that nobody can guess. */
export function drawSeed(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-')
}

function draw(core: CoreState): number {
  // A client lacks the seed.
  if (core.prediction.layer) core.prediction.layer.isAbandoned = true
  if (core.journal) {
    const state = core.generator.state()
    core.journal.push(() => (core.generator = createGenerator('', state)))
  }
  return core.generator()
}

/** The world's next random number, from 0 up to but not including 1. A rollback puts it back. */
export function random(world: World): number {
  return draw(coreState(world))
}

const COUNT = is.integer(1, 0xffffffff)

/** A random whole number from 0 to `count - 1`. */
export function randomInt(world: World, count: number): number {
  checkValue('randomInt', 'count', count, COUNT)
  return Math.floor(random(world) * count)
}
