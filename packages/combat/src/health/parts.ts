import { defineCost, defineReward, OK, refuse, type Part, type Result } from '@bitplay/core'
import { checkValue, is, refuseValue } from '@bitplay/core/plugin'
import { spendPoints } from '@bitplay/rules'
import { bodyOf, refuseLifeless } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { heal } from './health.ts'
import { healthOf, writeCurrent } from './regen.ts'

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
  const { world } = combat
  defineCost<{ amount: number }>(world, 'healthCost', (who, { amount }) => payHealth(combat, who, amount))
  defineReward<{ amount: number }>(world, 'healthReward', (who, { amount }) => heal(world, who, amount))
}

function payHealth(combat: CombatState, who: number, amount: number): Result {
  const body = bodyOf(combat, who)
  const refusal = refuseValue('amount', amount, is.nonNegative) ?? refuseLifeless(combat, who, body)
  if (refusal) return refusal
  const left = spendPoints(healthOf(combat, body), amount)
  if (left === 0) return refuse('combat.too-weak', `It takes more than ${amount} health.`)
  writeCurrent(combat, body, left)
  combat.recovering.add(body)
  return OK
}
