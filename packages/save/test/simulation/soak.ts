import { parseArgs } from 'node:util'
import { getAllEntities } from 'bitecs'
import { Match, MATCH_STEPS } from '../../../net/test/simulation/match.ts'
import { fuzz } from './fuzz.ts'
import { ALLOWED_GROWTH, growthOf, measureMemory } from './memory.ts'
import { Simulation } from './simulation.ts'

const PROGRESS_LINES = 20
const FEWEST_SAMPLES = 4
/** At least as many as in the tests, so that the soak replays their failures too. */
const STEPS = 300
const QUICK_STEPS = 1000
const MUTATIONS = 300

/** It ends at whichever of `minutes` and `actions` comes first. */
interface Plan {
  readonly first: number
  readonly quick: boolean
  readonly minutes: number
  readonly actions: number
}

const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(2)} MB`
const count = (n: number) => n.toLocaleString('en')

function readLimit(name: string, given: string | undefined, otherwise: number): number {
  if (given === undefined) return otherwise
  if (Number(given) > 0 && Number(given) < Infinity) return Number(given)
  throw new Error(`--${name} must be above 0, got ${given}`)
}

function readArguments(): Plan {
  const text = { type: 'string' } as const
  const { values } = parseArgs({ options: { minutes: text, actions: text, seed: text, quick: { type: 'boolean' } } })
  const first = Number(values.seed ?? Date.now() % 1e9)
  if (!Number.isSafeInteger(first) || first < 0) throw new Error(`--seed must be a whole number, got ${values.seed}`)
  const actions = readLimit('actions', values.actions, Infinity)
  const minutes = readLimit('minutes', values.minutes, actions === Infinity ? 10 : Infinity)
  return { first, quick: values.quick ?? false, minutes, actions }
}

/** What the simulations have done. The fuzzer's moves are not counted. */
class Tally {
  actions = 0
  steps = 0
  questions = 0
  poisonings = 0
  loads = 0

  add({ actions, steps, questions, poisonings, loads }: Simulation): this {
    this.actions += actions
    this.steps += steps
    this.questions += Object.values(questions).reduce((sum, asked) => sum + asked, 0)
    this.poisonings += poisonings
    this.loads += loads.fresh + loads.running
    return this
  }
}

/** Plays seed after seed, while one world and one server of the first play on throughout. */
class Soak {
  readonly longLived: Simulation
  private readonly longMatch: Match | undefined
  private readonly finished = new Tally()

  constructor(private readonly plan: Plan) {
    this.longLived = new Simulation(plan.first, plan)
    this.longMatch = plan.quick ? undefined : new Match(plan.first)
  }

  get tally(): Tally {
    const tally = Object.assign(new Tally(), this.finished).add(this.longLived)
    tally.actions += this.longMatch?.actions ?? 0
    return tally
  }

  async play(seed: number): Promise<void> {
    const steps = this.plan.quick ? QUICK_STEPS : STEPS
    this.finished.add(await new Simulation(seed, this.plan).run(steps))
    await this.longLived.run(steps)
    if (!this.longMatch) return
    this.finished.actions += (await new Match(seed).run(MATCH_STEPS)).actions
    for (const kind of ['save', 'export'] as const) await fuzz(seed, MUTATIONS, kind)
    await this.longMatch.run(MATCH_STEPS)
  }
}

function describeProgress({ tally, longLived }: Soak, seconds: number, seeds: number, bytes: number): string {
  const old = `${count(longLived.steps)} steps and ${getAllEntities(longLived.game.world).length} entities`
  const done = `${count(tally.actions)} actions, ${seeds} seeds`
  return `${Math.round(seconds)} s: ${done}; long-lived world at ${old}; heap ${megabytes(bytes)}`
}

async function run(plan: Plan): Promise<void> {
  console.log(`Soaking from seed ${plan.first}`)
  const start = performance.now()
  const soak = new Soak(plan)
  const samples: number[] = []
  let [seconds, seeds] = [0, 0]
  for (let progress = 0, printed = 0; progress < 1 || samples.length < FEWEST_SAMPLES;) {
    await soak.play(plan.first + seeds++)
    seconds = (performance.now() - start) / 1000
    progress = Math.max(seconds / 60 / plan.minutes, soak.tally.actions / plan.actions)
    if (progress < 1 && progress - printed < 1 / PROGRESS_LINES) continue
    printed = progress
    samples.push(await measureMemory())
    console.log(describeProgress(soak, seconds, seeds, samples.at(-1)!))
  }
  const { actions, steps, questions, poisonings, loads } = soak.tally
  console.log(`No faults in ${count(actions)} actions, ${seeds} seeds and ${Math.round(seconds)} s.`)
  console.log(`Without clients: ${count(steps)} steps, ${count(loads)} loads, ${count(poisonings)} poisonings,`)
  console.log(`and ${count(questions)} questions inside callbacks.`)
  const growth = growthOf(samples)
  if (growth > ALLOWED_GROWTH)
    throw new Error(`Memory is not flat from seed ${plan.first}: it grew by ${megabytes(growth)}`)
  console.log(`Memory is flat: it changed by ${megabytes(growth)}.`)
}

await run(readArguments())
