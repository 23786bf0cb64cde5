// What a resolved hit comes to, in numbers and in words.

import type { Result } from '@bitplay/core'
import { splitDamage, type DamageSplit } from '@bitplay/rules'
import { healthOf, shieldOf } from '../health/regen.ts'
import type { CombatState } from '../state.ts'
import type { DamageStep, Hit } from './hit.ts'

/** What a hit did. */
export interface DamageOutcome {
  /** The health that was lost: never more than the target had. */
  amount: number
  /** The shield that was lost. */
  absorbed: number
  /** Whether it ended the target's life. */
  killed: boolean
}

/** What writing a resolved hit would do. It also completes the hit's steps. */
export function foreseeOutcome(combat: CombatState, hit: Hit): Result<DamageOutcome, never> {
  const split = splitDamage(hit.amount, healthOf(combat, hit.target), shieldOf(combat, hit.target))
  if (hit.steps) addLosses(hit, hit.steps, split)
  return outcomeOf(split, hit)
}

/** The rules before `health` have had their turn already, so the shield's step goes in ahead of theirs. */
function addLosses(
  hit: Hit,
  steps: DamageStep[],
  { shieldLost, shieldLeft, healthLost, healthLeft }: DamageSplit,
): void {
  const passed = hit.amount - shieldLost
  const at = hit.shieldStep < 0 ? steps.length : hit.shieldStep
  const before = at < steps.length ? steps[at].before + shieldLost : hit.amount
  if (shieldLost > 0)
    steps.splice(at, 0, { stage: 'shield', name: '', before, after: before - shieldLost, left: shieldLeft })
  if (healthLost > 0)
    steps.push({
      stage: 'health',
      name: '',
      before: passed,
      after: passed - healthLost,
      left: healthLeft || hit.spared,
    })
}

export function outcomeOf({ healthLost, shieldLost, healthLeft }: DamageSplit, hit: Hit): Result<DamageOutcome, never> {
  return { ok: true, amount: healthLost, absorbed: shieldLost, killed: healthLeft === 0 && hit.spared === 0 }
}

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
