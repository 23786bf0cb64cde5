import { dryRun, emit, OK, refuse, transact, type Part, type Result } from '@bitplay/core'
import { applyExchange, playerOf } from '@bitplay/core/internal'
import { behaviourOf, offerOf, type Behaviour } from '../behaviours.ts'
import { cooldownLeft, startCooldown } from '../interactables/cooldowns.ts'
import { Interacted } from '../events.ts'
import { bodyOf } from '../interactables/reach.ts'
import type { InteractionState } from '../state.ts'

/** What an interaction comes to. It is settled first, because paying and performing can change which one applies. */
interface Plan {
  readonly behaviour: Behaviour | undefined
  readonly conditions: readonly Part[]
  readonly costs: readonly Part[]
  readonly rewards: readonly Part[]
}

function planUse(state: InteractionState, who: number, target: number): Result<Plan> {
  const { conditions, costs, rewards } = state.installed.Interactable
  const behaviour = behaviourOf(state, who, target)
  const plan = { ok: true, behaviour, conditions: conditions[target], costs: [], rewards: [] } as const
  if (behaviour?.gate) return plan
  if (cooldownLeft(state, target) > 0) return refuse('interaction.cooling-down', 'It is not ready yet.')
  return { ...plan, costs: costs[target], rewards: rewards[target] }
}

/** The conditions and costs, then the behaviour's own check. Costs are really paid, so it needs a transaction for them. */
function admit({ core }: InteractionState, who: number, target: number, plan: Plan): Result {
  const paid = applyExchange(core, who, { conditions: plan.conditions, costs: plan.costs }, target)
  return paid.ok ? (plan.behaviour?.check(who, target) ?? OK) : paid
}

function run(state: InteractionState, who: number, target: number, plan: Plan): Result {
  const { behaviour, rewards } = plan
  const admitted = admit(state, who, target, plan)
  if (!admitted.ok) return admitted
  if (!behaviour?.gate) startCooldown(state, target)
  const performed = behaviour?.perform(who, target) ?? OK
  return performed.ok ? applyExchange(state.core, who, { rewards }, target) : performed
}

/** What `use` would answer. */
export function checkUse(state: InteractionState, who: number, target: number): Result {
  const plan = planUse(state, who, target)
  if (!plan.ok) return plan
  // Whether a reward fits can depend on all that comes before it.
  if (plan.rewards.length > 0) return dryRun(state.core.world, () => run(state, who, target, plan))
  if (plan.costs.length > 0) return dryRun(state.core.world, () => admit(state, who, target, plan))
  return admit(state, who, target, plan)
}

/** Uses an interactable that is within reach: all of it, or nothing. */
export function use(state: InteractionState, who: number, target: number): Result {
  const { core } = state
  const { action } = offerOf(state, who, target)
  const plan = planUse(state, who, target)
  if (!plan.ok) return plan
  const result = transact(core.world, () => run(state, who, target, plan))
  if (result.ok) emit(core.world, Interacted, { who: bodyOf(core, who), player: playerOf(core, who), target, action })
  return result
}
