// One contender's process: it takes a job as its argument, and prints a measurement for each build.
import type { Job, Measurement } from './measure.ts'
import type { loadScenario, Trial } from './scenario.ts'

function timeRound(trial: Trial, { skipsWaits }: Job): number {
  trial.prepare?.()
  const usage = process.cpuUsage()
  const start = process.hrtime.bigint()
  trial.run()
  const elapsed = Number(process.hrtime.bigint() - start)
  const { user, system } = process.cpuUsage(usage)
  // The processor's time alone would also count what V8's own threads do meanwhile.
  return (skipsWaits ? Math.min(elapsed, 1000 * (user + system)) : elapsed) / trial.operations
}

/** `folder` holds the benchmarks, and decides which build they import. */
async function setUp({ scenario, contender, size }: Job, folder: string): Promise<Trial> {
  const loader = (await import(new URL('scenario.js', folder).href)) as { loadScenario: typeof loadScenario }
  return (await loader.loadScenario(scenario)).contenders[contender](size)
}

if (!import.meta.resolve('bitplay').endsWith('/dist/gameplay.js')) {
  throw new Error('The benchmarks measure the built package: start them with `npm run bench`')
}

const job = JSON.parse(process.argv[2]) as Job
const trials = [await setUp(job, import.meta.url)]
if (job.earlier) trials.push(await setUp(job, job.earlier))

// The set-up's garbage is no part of the work.
globalThis.gc?.()
// The builds take turns, so that a slow spell of the machine falls on both.
const rounds = Array.from({ length: job.warmUps + job.rounds }, () => trials.map((trial) => timeRound(trial, job)))
const measurements = trials.map((trial, build): Measurement => ({
  samples: rounds.slice(job.warmUps).map((times) => times[build]),
  count: trial.count && trial.count() / (rounds.length * trial.operations),
  checksum: trial.checksum(),
}))
console.log(JSON.stringify(measurements))
