import { refuse, tagId, type Refusal } from '@bitplay/core'
import { is, noEntity, refuseOptions, type Checks } from '@bitplay/core/plugin'
import type { Position } from '@bitplay/rules'
import { CREDIT_CHECK, overrideCredit, traceSource, type Credit } from '../credit/sources.ts'
import { bodyOf, refuseLifeless, type HealthReason } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { unitOf } from './direction.ts'
import { isPoints, type Hit } from './hit.ts'

/** A hit, for `applyDamage`, `checkDamage`, `explainDamage` and `queueDamage`. */
export interface DamageOptions {
  /** Points, at least 0. */
  amount: number
  /** What deals it: a player, a character, something that they own, or an attributed shot. Default 0: nothing. */
  source?: number
  /** From `getCredit`, in place of whoever stands behind `source` now. Default: none. */
  credit?: Credit
  /** A tag such as `damage.fire`. Default `''`. */
  type?: string
  /** Where it hits: a tag such as `castRay`'s `part.head`, for your rules and the events. Default `''`. */
  part?: string
  /** The way that it travels, at any length. Rules and `Damaged` get it at length 1. Default: none. */
  direction?: Position
}

const CHECKS: Checks<DamageOptions> = {
  amount: is.required(is.nonNegative),
  source: is.number,
  credit: CREDIT_CHECK,
  type: is.tagOrEmpty,
  part: is.tagOrEmpty,
  direction: is.position,
}

/** Checks a caller's arguments, and fills `hit` from them. */
export function parseHit(
  combat: CombatState,
  who: number,
  damage: DamageOptions,
  hit: Hit,
): Refusal<HealthReason> | undefined {
  if (!hasKnownKeys(damage)) return refuseDamage(damage)
  const { amount, source = 0, credit, type = '', part = '', direction } = damage
  if (!isPoints(amount) || (direction !== undefined && !is.position.test(direction))) return refuseDamage(damage)
  hit.type = type === '' ? 0 : checkedTagId(combat, type)
  hit.part = part === '' ? 0 : checkedTagId(combat, part)
  if ((hit.type | hit.part) < 0 || (credit !== undefined && !CREDIT_CHECK.test(credit))) return refuseDamage(damage)
  hit.mark = combat.removals.mark()
  if (!traceSource(combat, source, hit)) return noEntity(source)
  if (credit !== undefined) overrideCredit(combat, credit, hit)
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
  for (const key in damage) {
    const isUsual = key === 'amount' || key === 'source' || key === 'type' || key === 'direction'
    if (!isUsual && key !== 'part' && key !== 'credit') return false
  }
  return true
}

function refuseDamage(damage: unknown): Refusal<'core.bad-argument'> {
  return refuseOptions(damage, CHECKS) ?? refuse('core.bad-argument', 'The options changed while they were read.')
}

/** The tag id of a damage type or a part, or -1 if it is no tag. */
function checkedTagId({ world, checkedTags }: CombatState, name: string): number {
  const known = checkedTags.get(name)
  if (known !== undefined) return known
  if (!is.tag.test(name)) return -1
  const id = tagId(world, name)
  checkedTags.set(name, id)
  return id
}
