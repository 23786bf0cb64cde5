import {
  checkExchange,
  dryRun,
  emit,
  getPlayer,
  OK,
  refuse,
  runExchange,
  transact,
  type Part,
  type Result,
} from '@bitplay/core'
import { exists } from '@bitplay/core/plugin'
import { Interacted } from '../events.ts'
import { getCooldown, startCooldown } from '../interactables/cooldowns.ts'
import { bodyOf } from '../interactables/reach.ts'
import type { InteractionState } from '../state.ts'
import { effectOf, promptOf, type AddedEffect } from './effects.ts'

/** What an interaction consists of. It is fixed first, because paying and performing can change which effect applies. */
interface Plan {
  readonly effect: AddedEffect | undefined
  readonly conditions: readonly Part[]
  readonly costs: readonly Part[]
  readonly rewards: readonly Part[]
}

function planUse(state: InteractionState, who: number, target: number): Result<Plan> {
  const { conditions, costs, rewards } = state.installed.Interactable
  const effect = effectOf(state, who, target)
  const plan = { ok: true, effect, conditions: conditions[target], costs: [], rewards: [] } as const
  if (effect?.gate) return plan
  if (getCooldown(state.world, target) > 0) return refuse('interaction.cooling-down', 'It is not ready yet.')
  return { ...plan, costs: costs[target], rewards: rewards[target] }
}

/** The conditions and costs, then the effect's own check. Costs are really paid, so they need a transaction. */
function payAndCheck({ world }: InteractionState, who: number, target: number, plan: Plan): Result {
  const { effect, conditions, costs } = plan
  // Outside a dry run, a client may only check.
  const paid = (costs.length > 0 ? runExchange : checkExchange)(world, who, { conditions, costs }, target)
  return paid.ok ? (effect?.check(who, target) ?? OK) : paid
}

function run(state: InteractionState, who: number, target: number, plan: Plan): Result {
  const { effect, rewards } = plan
  const checked = payAndCheck(state, who, target, plan)
  if (!checked.ok) return checked
  if (!effect?.gate) startCooldown(state, target)
  const performed = effect?.perform(who, target) ?? OK
  if (!performed.ok || rewards.length === 0) return performed
  // The effect may have removed its target.
  return runExchange(state.world, who, { rewards }, exists(state.world, target) ? target : 0)
}

/** What `use` would answer. */
export function checkUse(state: InteractionState, who: number, target: number): Result {
  const plan = planUse(state, who, target)
  if (!plan.ok) return plan
  // Whether a reward fits can depend on all that comes before it.
  if (plan.rewards.length > 0) return dryRun(state.world, () => run(state, who, target, plan))
  if (plan.costs.length > 0) return dryRun(state.world, () => payAndCheck(state, who, target, plan))
  return payAndCheck(state, who, target, plan)
}

/** Uses an interactable that is within reach: all of it, or nothing. */
export function use(state: InteractionState, who: number, target: number): Result {
  const { world } = state
  const { action } = promptOf(state, who, target)
  const plan = planUse(state, who, target)
  if (!plan.ok) return plan
  const result = transact(world, () => run(state, who, target, plan))
  if (result.ok) emit(world, Interacted, { who: bodyOf(world, who), player: getPlayer(world, who), target, action })
  return result
}
