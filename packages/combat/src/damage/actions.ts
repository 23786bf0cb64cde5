import { dryRun, OK, onRollback, type Result } from '@bitplay/core'
import { beginBatch, endBatch, NOT_AUTHORITY } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { DamageReason, HealthReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'
import { borrowHit, Hit, type DamageStep } from './hit.ts'
import { describeHit, foreseeOutcome, outcomeOf, type DamageOutcome } from './outcome.ts'
import { parseHit, type DamageOptions } from './parse.ts'
import { finishHit, resolveHit, resolveRealHit, writeHits } from './pipeline.ts'

/** A hit, step by step. */
export interface DamageExplanation {
  /** What `checkDamage` answers. */
  readonly result: Result<DamageOutcome, DamageReason>
  /** Each stage that changed the points, in order. */
  readonly steps: readonly DamageStep[]
  /** The same in words, a line for each step, for a log or a console. */
  readonly text: string
}

/** Deals a hit now. It passes friendly fire, defences, damage rules and the shield, and the rest takes health. */
export function applyDamage(world: World, target: number, damage: DamageOptions): Result<DamageOutcome, DamageReason> {
  const combat = combatState(world)
  if (!combat.view.isAuthority) return NOT_AUTHORITY
  if (combat.view.isPredicting) return checkDamage(world, target, damage)
  const hit = borrowHit(combat)
  beginBatch(world)
  try {
    const refusal = parseHit(combat, target, damage, hit) ?? resolveRealHit(combat, hit)
    if (refusal !== undefined) return refusal
    const unfinished = writeHits(combat, [hit], 1)
    const result = outcomeOf(combat.split, hit)
    if (unfinished) finishHit(combat, hit)
    return result
  } finally {
    combat.spareHit = hit
    endBatch(world)
  }
}

/** What `applyDamage` would answer. It changes nothing, and works on a client. */
export function checkDamage(world: World, target: number, damage: DamageOptions): Result<DamageOutcome, DamageReason> {
  const combat = combatState(world)
  const hit = borrowHit(combat)
  const result = previewHit(combat, target, damage, hit)
  combat.spareHit = hit
  return result
}

/** `checkDamage`, with what each stage does to the hit. It changes nothing, and works on a client. */
export function explainDamage(world: World, target: number, damage: DamageOptions): DamageExplanation {
  const hit = new Hit()
  const steps: DamageStep[] = (hit.steps = [])
  const result = previewHit(combatState(world), target, damage, hit)
  return { result, steps, text: describeHit(steps, result) }
}

/**
 * Keeps a hit for `damageSystem`, which is the fast way to deal many. The source's side and credit are taken now, so
 * it may be removed at once. The hit is dropped if the target's life ends first.
 */
export function queueDamage(world: World, target: number, damage: DamageOptions): Result<object, HealthReason> {
  const combat = combatState(world)
  if (!combat.view.isAuthority) return NOT_AUTHORITY
  const { queued } = combat
  const hit = queued.borrow()
  const refusal = parseHit(combat, target, damage, hit)
  if (refusal !== undefined || combat.view.isPredicting) {
    queued.giveBack(hit)
    return refusal ?? OK
  }
  queued.push(hit)
  if (combat.view.inTransaction) onRollback(world, queued.pop)
  return OK
}

function previewHit(
  combat: CombatState,
  who: number,
  damage: DamageOptions,
  hit: Hit,
): Result<DamageOutcome, DamageReason> {
  const refusal = parseHit(combat, who, damage, hit)
  if (refusal) return refusal
  // A lethal hook may change things.
  const mayChange = combat.lethalHooks.concerns(hit.target)
  return mayChange ? dryRun(combat.world, () => previewOutcome(combat, hit)) : previewOutcome(combat, hit)
}

function previewOutcome(combat: CombatState, hit: Hit): Result<DamageOutcome, DamageReason> {
  return resolveHit(combat, hit) ?? foreseeOutcome(combat, hit)
}
