import { OK, onRollback, refuse, tagId, type Refusal, type Result } from '@bitplay/core'
import {
  beginBatch,
  endBatch,
  is,
  noEntity,
  NOT_AUTHORITY,
  refuseOptions,
  refuseValue,
  type Checks,
} from '@bitplay/core/plugin'
import { splitDamage, type DamageSplit, type Position } from '@bitplay/rules'
import type { World } from 'bitecs'
import { traceSource } from '../credit/sources.ts'
import { healthOf, shieldOf } from '../health/regen.ts'
import { bodyOf, refuseLifeless, type DamageReason, type HealthReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'
import { unitOf } from './direction.ts'
import { borrowHit, changeAmount, Hit, isPoints, type DamageStep } from './hit.ts'
import { finishHit, resolveHit, writeHits } from './pipeline.ts'

/** A hit, for `applyDamage`, `checkDamage`, `explainDamage` and `queueDamage`. */
export interface DamageOptions {
  /** Points, at least 0. */
  amount: number
  /** What deals it: a player, a character, something that they own, or an attributed shot. Default 0: nothing. */
  source?: number
  /** A tag such as `damage.fire`. Default `''`. */
  type?: string
  /** The way that it travels, at any length. Rules and `Damaged` get it at length 1. Default: none. */
  direction?: Position
}

/** What a hit did. */
export interface DamageOutcome {
  /** The health that was lost: never more than the target had. */
  amount: number
  /** The shield that was lost. */
  absorbed: number
  /** Whether it ended the target's life. */
  killed: boolean
}

/** A hit, step by step. */
export interface DamageExplanation {
  /** What `checkDamage` answers. */
  readonly result: Result<DamageOutcome, DamageReason>
  /** Each stage that changed the points, in order. */
  readonly steps: readonly DamageStep[]
}

const CHECKS: Checks<DamageOptions> = {
  amount: is.required(is.nonNegative),
  source: is.number,
  type: is.tagOrEmpty,
  direction: is.position,
}

/** Deals a hit now. It passes friendly fire, defences, damage rules and the shield, and the rest takes health. */
export function applyDamage(world: World, target: number, damage: DamageOptions): Result<DamageOutcome, DamageReason> {
  const combat = combatState(world)
  if (!combat.view.isAuthority) return NOT_AUTHORITY
  const hit = borrowHit(combat)
  beginBatch(world)
  try {
    const refusal = parseHit(combat, target, damage, hit) ?? resolveHit(combat, hit)
    if (refusal !== undefined) return refusal
    const unfinished = writeHits(combat, [hit], 1)
    const result = outcomeOf(combat.split)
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
  if (result.ok) {
    changeAmount(hit, 'shield', hit.amount - result.absorbed)
    changeAmount(hit, 'health', hit.amount - result.amount)
  }
  return { result, steps }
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
  if (refusal !== undefined) {
    queued.giveBack(hit)
    return refusal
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
  const refusal = parseHit(combat, who, damage, hit) ?? resolveHit(combat, hit)
  return refusal ?? outcomeOf(splitDamage(hit.amount, healthOf(combat, hit.target), shieldOf(combat, hit.target)))
}

function outcomeOf({ healthLost, shieldLost, healthLeft }: DamageSplit): Result<DamageOutcome, never> {
  return { ok: true, amount: healthLost, absorbed: shieldLost, killed: healthLeft === 0 }
}

/** Checks a caller's arguments, and fills `hit` from them. */
function parseHit(
  combat: CombatState,
  who: number,
  damage: DamageOptions,
  hit: Hit,
): Refusal<HealthReason> | undefined {
  if (!hasKnownKeys(damage)) return refuseDamage(damage)
  const { amount, source = 0, type = '', direction } = damage
  if (!isPoints(amount) || (direction !== undefined && !is.position.test(direction))) return refuseDamage(damage)
  hit.type = type === '' ? 0 : typeIdOf(combat, type)
  if (hit.type < 0) return refuseValue('type', type, is.tagOrEmpty)
  hit.mark = combat.removals.mark()
  if (!traceSource(combat, source, hit)) return noEntity(source)
  hit.amount = amount
  hit.source = source
  hit.direction = direction && unitOf(direction)
  if (!isId(who) || !combat.living.has(who)) return findBody(combat, who, hit)
  hit.target = who
  return undefined
}

function isId(value: unknown): boolean {
  return typeof value === 'number' && (value | 0) === value
}

function findBody(combat: CombatState, who: number, hit: Hit): Refusal<HealthReason> | undefined {
  hit.target = bodyOf(combat, who)
  return refuseLifeless(combat, who, hit.target)
}

/** Far quicker than `refuseOptions`, which then only has to word the refusal. */
function hasKnownKeys(damage: unknown): boolean {
  if (typeof damage !== 'object' || damage === null) return false
  for (const key in damage)
    if (key !== 'amount' && key !== 'source' && key !== 'type' && key !== 'direction') return false
  return true
}

function refuseDamage(damage: unknown): Refusal<'core.bad-argument'> {
  return refuseOptions(damage, CHECKS) ?? refuse('core.bad-argument', 'The options changed while they were read.')
}

/** The tag id of a damage type, or -1 if it is no tag. */
function typeIdOf({ world, damageTypes }: CombatState, type: string): number {
  const known = damageTypes.get(type)
  if (known !== undefined) return known
  if (!is.tag.test(type)) return -1
  const id = tagId(world, type)
  damageTypes.set(type, id)
  return id
}
