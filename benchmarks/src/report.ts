import { availableParallelism, cpus } from 'node:os'
import type { Comparison } from './compare.ts'
import type { Reading } from './gauge.ts'
import { isTooFast, LIMITS, type Growth, type GrowthResult } from './growth/verdict.ts'

/** One scenario at all its sizes. */
export interface ScenarioResult {
  readonly name: string
  readonly description: string
  readonly unit: string
  readonly counted?: string
  readonly comparisons: readonly Comparison[]
}

/** All that one gauge read. */
export interface GaugeResult {
  readonly name: string
  readonly description: string
  readonly readings: readonly Reading[]
}

/** What the times were measured on. */
export function describeMachine(): string {
  const processor = cpus().at(0)?.model ?? process.arch
  return `${processor}, ${availableParallelism()} cores, ${process.platform}, Node ${process.versions.node}`
}

export const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 })

export function formatResult({ name, description, unit, counted, comparisons }: ScenarioResult): string {
  const header = ['entities', 'contender', `ns per ${unit}`, 'quartiles', 'ratio']
  if (counted) header.push(`${counted} per ${unit}`)
  const rows = comparisons.flatMap(({ size, standings }) =>
    standings.map(({ contender, median, quartiles, ratio, count }, place) => [
      place === 0 ? size.toLocaleString('en') : '',
      contender,
      rounded(median),
      quartiles.map(rounded).join(' to '),
      rounded(ratio),
      ...(counted ? [count === undefined ? '' : rounded(count)] : []),
    ]),
  )
  return `${name}: ${description}\n\n${formatTable(header, rows)}`
}

export function formatReadings({ name, description, readings }: GaugeResult): string {
  const rows = readings.map(({ subject, bytes, target, note }) => [
    subject,
    rounded(bytes),
    target === undefined ? (note ?? '') : `target: ${rounded(target)}`,
  ])
  return `${name}: ${description}\n\n${formatTable(['what', 'bytes', 'note'], rows)}`
}

export function formatGrowth({ sizes, growths, uncovered }: GrowthResult): string {
  const cellOf = (growth: Growth): string =>
    `${growth.ratio.toFixed(1)}${growth.needs === 'linear' ? ' L' : ''}${isTooFast(growth) ? ' !' : ''}`
  const operations = [...new Set(growths.map(({ operation }) => operation))]
  const all = operations.map((name) => [name, ...growths.filter(({ operation }) => operation === name).map(cellOf)])
  const marked = growths
    .filter(isTooFast)
    .map(({ operation, axis, needs, usual, ratio }) => [operation, axis, needs, rounded(usual), rounded(ratio)])
  return [
    'growth: how many times as long a call takes with ten times as much. The job needs flat, or linear where L stands.',
    formatTable(['operation', ...Object.entries(sizes).map(([axis, size]) => `${size} ${axis}`)], all),
    `Marked with !, for being above ${LIMITS.flat} where flat would do, or above ${LIMITS.linear}:`,
    formatTable(['operation', 'along', 'needs', 'usual ns', 'ratio'], marked),
    `No row covers: ${uncovered.join(', ')}`,
  ].join('\n\n')
}

/** Markdown that also reads well in a terminal. */
function formatTable(header: readonly string[], rows: readonly string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)))
  const lines = [header, widths.map((width) => '-'.repeat(width)), ...rows].map(
    (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`,
  )
  return lines.join('\n')
}
