import { refuse, type Result } from '@bitplay/core'
import { checkValue, is, show } from '@bitplay/core/plugin'
import { StackPlanner, type Traits } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Refused } from '../refusals.ts'
import { inventoryState, type InventoryState } from '../state.ts'

/** Items that are about to be put somewhere. They fit there, and the slots accept them. */
export interface Placement {
  /** The entity with the inventory. */
  readonly holder: number
  /** The inventory that carries them now, which may be the same; 0 for none. */
  readonly from: number
  /** The item's id. */
  readonly item: string
  /** How many go to this slot. */
  readonly count: number
  /** `{}` for none. */
  readonly traits: Traits
  /** The container that comes with the item, or 0. */
  readonly contents: number
  /** A free one, or that of a stack which they join. */
  readonly slot: number
  /** Whether a new stack in a grid lies rotated. */
  readonly rotated: boolean
}

/** Allows or refuses one place. It sees the inventories as they were before the action, and must change nothing. */
export type PlacementRule = (placement: Placement) => boolean | Result

const VETOED: Refused = Object.freeze(refuse('inventory.vetoed', 'That does not go there.'))

/**
 * Gives a rule a say in every place that any action puts items in. A refused place is passed over, and if none is left
 * the action refuses with the rule's refusal. Add it alike on every machine. Returns the function that removes it.
 */
export function addPlacementRule(world: World, rule: PlacementRule): () => void {
  checkValue('addPlacementRule', 'the rule', rule, is.function)
  return inventoryState(world).placementRules.add(rule)
}

/** Asks the rules, and keeps the first refusal of a plan as its `objection`. */
export function isAllowed(state: InventoryState, placement: Placement): boolean {
  const { planner, objection } = state
  // A rule may make checks, which plan too.
  state.planner = state.sparePlanner ?? new StackPlanner()
  state.sparePlanner = undefined
  let refusal: Refused | undefined
  try {
    for (const rule of state.placementRules.list) if ((refusal = toRefusal(rule(placement)))) break
  } finally {
    state.sparePlanner = state.planner
    state.planner = planner
    state.objection = objection ?? refusal
  }
  return refusal === undefined
}

function toRefusal(answer: unknown): Refused | undefined {
  if (typeof answer === 'boolean') return answer ? undefined : VETOED
  if (is.result.test(answer)) return answer.ok ? undefined : (refuse(answer.reason, answer.message) as Refused)
  return refuse('core.bad-answer', `A placement rule answered ${show(answer)}, not a boolean or a result.`)
}
