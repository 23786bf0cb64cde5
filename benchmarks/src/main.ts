import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { drawChart } from './chart.ts'
import { compare, type Comparison } from './compare.ts'
import { prepareEarlierBuild, type EarlierBuild } from './earlier-build.ts'
import { gaugeNames } from './gauge.ts'
import type { GrowthResult } from './growth/verdict.ts'
import { measure, measureGrowth, readGauge, type Measurement } from './measure.ts'
import {
  describeMachine,
  formatGrowth,
  formatReadings,
  formatResult,
  type GaugeResult,
  type ScenarioResult,
} from './report.ts'
import { loadScenario, runsOnBuild, scenarioNames, type Scenario } from './scenario.ts'

const FULL = { warmUps: 10, rounds: 21 }
const QUICK = { warmUps: 1, rounds: 3 }

const NAMES = [...scenarioNames(), ...gaugeNames(), 'growth']

const USAGE = `Usage: npm run bench -- [scenario...] [--against COMMIT] [--json] [--chart FILE] [--quick]

  scenario   ${NAMES.join(', ')}; all by default
  --against  also measure the scenarios on the build of that commit
  --json     print the results as JSON
  --chart    also draw the ratios, as SVG
  --quick    only the smallest size and a few rounds: checks the results, but its times mean little`

function roundsOf({ warmUps = FULL.warmUps, rounds = FULL.rounds }: Scenario, quick: boolean): typeof FULL {
  if (!quick) return { warmUps, rounds }
  return { warmUps: Math.min(warmUps, QUICK.warmUps), rounds: Math.min(rounds, QUICK.rounds) }
}

async function runScenario(name: string, quick: boolean, against?: EarlierBuild): Promise<ScenarioResult> {
  const scenario = await loadScenario(name)
  const { description, unit, counted, sizes, contenders } = scenario
  // Windows counts a process's time in ticks that are longer than many a round.
  const method = { ...roundsOf(scenario, quick), skipsWaits: against !== undefined && process.platform !== 'win32' }
  const comparisons = (quick ? sizes.slice(0, 1) : sizes).map((size): Comparison => {
    const measurements = new Map<string, Measurement>()
    for (const contender of Object.keys(contenders)) {
      console.error(`  ${size.toLocaleString('en')} entities: ${contender}`)
      const earlier = against && runsOnBuild(scenario, contender, against.exports) ? against.benchmarks : undefined
      const [today, before] = measure({ scenario: name, contender, size, earlier, ...method })
      measurements.set(contender, today)
      if (before) measurements.set(`${contender} at ${against?.name}`, { ...before, pairedWith: contender })
    }
    return compare(size, measurements)
  })
  return { name, description, unit, counted, comparisons }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      // npm keeps a `--json` that comes before `--` for itself, and tells scripts through the environment.
      json: { type: 'boolean', default: process.env.npm_config_json === 'true' },
      against: { type: 'string' },
      chart: { type: 'string' },
      quick: { type: 'boolean', default: false },
      help: { type: 'boolean', default: false },
    },
  })
  if (values.help) return console.log(USAGE)
  const unknown = positionals.find((name) => !NAMES.includes(name))
  if (unknown !== undefined) throw new Error(`There is no scenario "${unknown}": choose from ${NAMES.join(', ')}`)

  const against = values.against === undefined ? undefined : await prepareEarlierBuild(values.against)
  const scenarios: ScenarioResult[] = []
  const gauges: GaugeResult[] = []
  let growth: GrowthResult | undefined
  const show = (text: string): unknown => values.json || console.log(`\n${text}\n`)
  const names = positionals.length > 0 ? positionals : NAMES
  for (const [done, name] of names.entries()) {
    console.error(`[${done + 1}/${names.length}, ${Math.round(process.uptime())} s] ${name}`)
    if (name === 'growth') {
      growth = measureGrowth(values.quick)
      show(formatGrowth(growth))
    } else if (gaugeNames().includes(name)) {
      gauges.push(readGauge(name, values.quick))
      show(formatReadings(gauges.at(-1)!))
    } else {
      scenarios.push(await runScenario(name, values.quick, against))
      show(formatResult(scenarios.at(-1)!))
    }
  }
  const machine = describeMachine()
  if (values.chart) writeFileSync(values.chart, drawChart(scenarios))
  if (values.json)
    console.log(JSON.stringify({ machine, quick: values.quick, scenarios, gauges, growth }, undefined, 2))
  else console.log(`A ratio above 1 means that bitplay is faster. All checksums agree.\n${machine}`)
}

try {
  await main()
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
