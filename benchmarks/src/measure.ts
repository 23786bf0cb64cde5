import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import type { GrowthResult } from './growth/verdict.ts'
import type { GaugeResult } from './report.ts'

/** What one process is to measure. */
export interface Job {
  readonly scenario: string
  readonly contender: string
  readonly size: number
  /** Rounds that let the compiler settle, and are not counted. */
  readonly warmUps: number
  readonly rounds: number
  /** The URL of the benchmarks in an earlier build, to measure the contender there too. */
  readonly earlier?: string
  /** Whether to leave out the time in which other processes had the processor. */
  readonly skipsWaits: boolean
}

/** What that process found. */
export interface Measurement {
  /** Nanoseconds for one operation, in each counted round. */
  readonly samples: readonly number[]
  /** The trial's count for one operation, as a mean over all rounds, if it keeps one. */
  readonly count?: number
  readonly checksum: string
  /** The contender whose rounds alternated with these, in one process. */
  readonly pairedWith?: string
}

/** A new process inherits no other contender's heap or compiled code. */
function runApart<Answer>(script: string, argument: object): Answer {
  const flags = [...process.execArgv, '--expose-gc', '--max-old-space-size=8192']
  const path = fileURLToPath(new URL(script, import.meta.url))
  const output = execFileSync(process.execPath, [...flags, path, JSON.stringify(argument)], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  return JSON.parse(output) as Answer
}

/** Today's build, and then the earlier one if the job has it. */
export const measure = (job: Job): [Measurement, Measurement?] => runApart('worker.js', job)

export const measureGrowth = (quick: boolean): GrowthResult => runApart('growth-worker.js', { quick })

export const readGauge = (name: string, quick: boolean): GaugeResult => runApart('gauge-worker.js', { name, quick })
