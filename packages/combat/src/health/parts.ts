import { defineCost, defineReward, OK, refuse, type Part, type Result } from '@bitplay/core'
import { badArgument, checkValue, is, touch } from '@bitplay/core/internal'
import { heal } from './health.ts'
import { drained, isPoints } from '../points.ts'
import { bodyOf, refuseLifeless } from '../refusals.ts'
import { catchUp, vitalsOf } from './regen.ts'
import type { CombatState } from '../state.ts'

/** A cost: points of health. It is no hit, so no shield or defence helps; it is refused unless some health is left. */
export function healthCost(amount: number): Part {
  checkValue('healthCost', 'the amount', amount, is.nonNegative)
  return { type: 'healthCost', amount }
}

/** A reward: up to `amount` points of health, as `heal` gives them. */
export function healthReward(amount: number): Part {
  checkValue('healthReward', 'the amount', amount, is.nonNegative)
  return { type: 'healthReward', amount }
}

export function defineHealthParts(combat: CombatState): void {
  const { world } = combat.core
  defineCost<{ amount: number }>(world, 'healthCost', (who, { amount }) => payHealth(combat, who, amount))
  defineReward<{ amount: number }>(world, 'healthReward', (who, { amount }) => heal(world, who, amount))
}

function payHealth(combat: CombatState, who: number, amount: number): Result {
  if (!isPoints(amount)) return badArgument('amount', is.nonNegative.expected, amount)
  const body = bodyOf(combat, who)
  const refusal = refuseLifeless(combat, who, body)
  if (refusal) return refusal
  const left = drained(vitalsOf(combat, body).health, amount)
  if (left === 0) return refuse('combat.too-weak', `It takes more than ${amount} health.`)
  touch(combat.store, body)
  catchUp(combat, body)
  combat.Health.current[body] = left
  combat.recovering.add(body)
  return OK
}
