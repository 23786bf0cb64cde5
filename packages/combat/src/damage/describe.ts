import type { Result } from '@bitplay/core'
import type { DamageStep } from './hit.ts'

/** The `text` of an explanation. */
export function describeHit(steps: readonly DamageStep[], result: Result<{ killed: boolean }>): string {
  const outcome = !result.ok ? `refused: ${result.message}` : result.killed ? 'dies' : 'survives'
  return [...steps.map(describeStep), outcome].join('\n')
}

function describeStep({ stage, name, before, after, left }: DamageStep): string {
  if (left !== undefined) return `${stage}: loses ${rounded(before - after)}, ${rounded(left)} left`
  return `${stage}${name && ` ${name}`}: ${rounded(before)} becomes ${rounded(after)}`
}

function rounded(points: number): number {
  return Number(points.toFixed(3))
}
