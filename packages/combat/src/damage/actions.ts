import { OK, refuse, type Refusal, type Result } from '@bitplay/core'
import {
  badArgument,
  exists,
  findFault,
  is,
  isPosition,
  noEntity,
  NOT_AUTHORITY,
  type Checks,
} from '@bitplay/core/internal'
import type { Position } from '@bitplay/rules'
import { getTeamId } from '@bitplay/teams'
import type { World } from 'bitecs'
import { traceSource } from '../credit/sources.ts'
import { unitOf } from './direction.ts'
import { changeAmount, type DamageStep, type Hit } from './hit.ts'
import { judgeHit, landHit } from './pipeline.ts'
import { isPoints } from '../points.ts'
import { bodyOf, refuseLifeless, type DamageReason, type HealthReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'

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
  const { core, hit } = combat
  if (!core.authority) return NOT_AUTHORITY
  core.queue.begin()
  try {
    const result = weigh(combat, target, damage, hit)
    if (result.ok) landHit(combat, hit)
    return result
  } finally {
    core.queue.end()
  }
}

/** What `applyDamage` would answer. It changes nothing, and works on a client. */
export function checkDamage(world: World, target: number, damage: DamageOptions): Result<DamageOutcome, DamageReason> {
  const combat = combatState(world)
  return weigh(combat, target, damage, combat.hit)
}

/** `checkDamage`, with what each stage does to the hit. It changes nothing, and works on a client. */
export function explainDamage(world: World, target: number, damage: DamageOptions): DamageExplanation {
  const combat = combatState(world)
  const { hit } = combat
  const steps: DamageStep[] = []
  hit.steps = steps
  try {
    const result = weigh(combat, target, damage, hit)
    if (result.ok) {
      changeAmount(hit, 'shield', hit.amount - result.absorbed)
      changeAmount(hit, 'health', hit.amount - result.amount)
    }
    return { result, steps }
  } finally {
    hit.steps = undefined
  }
}

/**
 * Keeps a hit for `damageSystem`, which is the fast way to deal many. The source's side and credit are taken now, so
 * it may be removed at once. The hit is dropped if the target's life ends first.
 */
export function queueDamage(world: World, target: number, damage: DamageOptions): Result<object, HealthReason> {
  const combat = combatState(world)
  if (!hasKnownKeys(damage)) return queueAnyHit(combat, target, damage)
  const { amount, source = 0, type = '', direction } = damage
  const typeId = type === '' ? 0 : combat.damageTypes.get(type)
  if (typeId === undefined || direction !== undefined || !isPoints(amount) || !isRoutine(combat, target, source))
    return queueAnyHit(combat, target, damage)
  const { queued, attackers } = combat
  queued.add(target, amount, typeId, source, source, getTeamId(world, source), attackers.playerIdOf(source))
  return OK
}

/** Whether a good hit can go straight into the queue, with nothing to refuse, resolve, trace or take back. */
function isRoutine({ core, living, attackers }: CombatState, target: number, source: number): boolean {
  return core.authority && core.journal === undefined && living.has(target) && attackers.members.has(source)
}

function queueAnyHit(combat: CombatState, target: number, damage: DamageOptions): Result<object, HealthReason> {
  const { core, hit } = combat
  if (!core.authority) return NOT_AUTHORITY
  const refusal = aim(combat, target, damage, hit)
  if (refusal) return refusal
  combat.queued.push(hit)
  if (core.journal) core.journal.push(combat.queued.pop.bind(combat.queued))
  return OK
}

function weigh(combat: CombatState, who: number, damage: DamageOptions, hit: Hit): Result<DamageOutcome, DamageReason> {
  const refusal = aim(combat, who, damage, hit) ?? judgeHit(combat, hit)
  return refusal ?? { ok: true, amount: hit.healthLost, absorbed: hit.shieldLost, killed: hit.healthLeft === 0 }
}

/** Checks a caller's arguments, and fills `hit` from them. */
function aim(combat: CombatState, who: number, damage: DamageOptions, hit: Hit): Refusal<HealthReason> | undefined {
  if (!hasKnownKeys(damage)) return badDamage(damage)
  const { amount, source = 0, type = '', direction } = damage
  if (!isPoints(amount) || (direction !== undefined && !isPosition(direction))) return badDamage(damage)
  const typeId = type === '' ? 0 : typeIdOf(combat, type)
  if (typeId < 0) return badArgument('type', is.tagOrEmpty.expected, type)
  if (source !== 0 && !exists(combat.core, source)) return noEntity(source)
  hit.amount = amount
  hit.type = typeId
  hit.direction = direction === undefined ? undefined : unitOf(direction)
  traceSource(combat, source, hit)
  if (!combat.living.has(who)) return aimAtBody(combat, who, hit)
  hit.target = who
  return undefined
}

function aimAtBody(combat: CombatState, who: number, hit: Hit): Refusal<HealthReason> | undefined {
  hit.target = bodyOf(combat, who)
  return refuseLifeless(combat, who, hit.target)
}

/** Far quicker than `findFault`, which then only has to word the refusal. */
function hasKnownKeys(damage: unknown): boolean {
  if (typeof damage !== 'object' || damage === null) return false
  for (const key in damage)
    if (key !== 'amount' && key !== 'source' && key !== 'type' && key !== 'direction') return false
  return true
}

function badDamage(damage: unknown): Refusal<'core.bad-argument'> {
  return refuse('core.bad-argument', String(findFault(damage, CHECKS)))
}

/** The tag id of a damage type, or -1 if it is no tag. */
function typeIdOf({ core, damageTypes }: CombatState, type: string): number {
  const known = damageTypes.get(type)
  if (known !== undefined) return known
  if (!is.tag.test(type)) return -1
  const id = core.tags.intern(type)
  damageTypes.set(type, id)
  return id
}
