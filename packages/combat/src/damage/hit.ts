import type { StatTerm } from '@bitplay/core'
import type { Vec3 } from '@bitplay/rules'
import type { CreditIds } from '../credit/sources.ts'
import type { CombatState } from '../state.ts'

/** The stages of a hit, in order. */
export const STAGES = [
  'friendly-fire',
  'invulnerability',
  'dealt',
  'taken',
  'resistance',
  'armour',
  'shield',
  'health',
] as const

/** A stage of a hit. */
export type DamageStage = (typeof STAGES)[number]

/** One stage's part in a hit. */
export interface DamageStep {
  /** A stage of the pipeline, or a rule of yours. */
  readonly stage: DamageStage | 'rule'
  /** The tag of the effect or resistance, or the rule's name; otherwise `''`. */
  readonly name: string
  /** The points that reached it. */
  readonly before: number
  /** The points that it passed on. After `health`, that is the overkill. */
  readonly after: number
  /** For `shield` and `health`: the points of that which the target has left. It dies if those of `health` are 0. */
  readonly left?: number
  /** Where stats have a share in a resistance or in armour: their terms, with the target's own as `own`. */
  readonly terms?: readonly StatTerm[]
}

/** A hit on its way through the pipeline. Tags are ids here. */
export class Hit implements CreditIds {
  target = 0
  /** Points; each stage of `resolveHit` may change it. */
  amount = 0
  type = 0
  part = 0
  source = 0
  attacker = 0
  team = 0
  playerId = 0
  direction: Readonly<Vec3> | undefined = undefined
  /** Where the stages leave their steps, for `explainDamage`. */
  steps: DamageStep[] | undefined = undefined
  /** Whether it comes from the target itself, or from its side. `resolveHit` fills it in. */
  friendly = false
  /** The health that a lethal hook leaves its target with, or 0. `resolveHit` fills it in. */
  spared = 0
  /** Where among the steps the shield's belongs, or -1 for last. */
  shieldStep = -1
  /** When its entities were checked, or earlier, as `Removals` counts. */
  mark = 0
  /** Its place in the queue, once it is selected. */
  index = 0
}

/**
 * A record that is the caller's alone, so that a callback which checks or deals another hit cannot overwrite it.
 * Put it back as `spareHit` afterwards, and hits allocate nothing; one that a throw loses is simply replaced.
 */
export function borrowHit(combat: CombatState): Hit {
  const hit = combat.spareHit ?? new Hit()
  combat.spareHit = undefined
  return hit
}

/** Whether a value is a finite number of at least 0. */
export function isPoints(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value < Infinity
}

/** How a stage changes a hit, so that an explanation cannot differ from the real thing. */
export function changeAmount(
  hit: Hit,
  stage: DamageStep['stage'],
  amount: number,
  name = '',
  terms?: readonly StatTerm[],
): void {
  if (hit.steps !== undefined && amount !== hit.amount)
    hit.steps.push({ stage, name, before: hit.amount, after: amount, ...(terms && { terms }) })
  hit.amount = amount
}
