import {
  addRow,
  batch,
  emit,
  getRows,
  getTime,
  tagName,
  write,
  type CoreReason,
  type Refusal,
  type Result,
  type StatModifiers,
} from '@bitplay/core'
import {
  exists,
  is,
  isAuthority,
  noEntity,
  NOT_AUTHORITY,
  refuseOptions,
  refuseValue,
  STAT_MODIFIERS,
  type Checks,
} from '@bitplay/core/plugin'
import { addEffectStack, matchesTag, roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { STACKINGS } from '../components.ts'
import { creditOf, creditValues, isHazard, traceSource, type CreditIds } from '../credit/sources.ts'
import { borrowHit } from '../damage/hit.ts'
import { applyFriendlyFire } from '../damage/pipeline.ts'
import { EffectApplied } from '../events.ts'
import { bodyOf, noHealth, refuseLifeless, type HealthReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'
import { armEffect, endEffects } from './rows.ts'
import { dosesOf, dropRivals, findDose, rankDoses } from './stacking.ts'

/** A timed effect, for `applyEffect`. It is plain data, so keep your poisons and potions as constants. */
export interface EffectOptions {
  /** A tag such as `effect.poison`. `stacking` says what a second application does. */
  effect: string
  /** Seconds, above 0, or `Infinity` to last until it is removed. A tick at the very end still counts. */
  duration: number
  /** Seconds between ticks, at least 0.001. Default 1. */
  interval?: number
  /** Points of damage for each tick and stack. Each tick is a hit like any other. Default 0. */
  damage?: number
  /** Points of healing for each tick and stack. Default 0. */
  healing?: number
  /** The type of its damage. Default `''`. */
  type?: string
  /** A factor, at least 0, on the hits that the bearer deals. Each stack changes as much as the first. Default 1. */
  dealt?: number
  /** The same for the hits that the bearer takes. Default 1. */
  taken?: number
  /** Limits `dealt` and `taken` to the damage types at or below this tag. Default `''`: all hits. */
  modifies?: string
  /** What it does to `getStat`, such as `{ speed: { multiply: 0.7 } }`. Each stack changes as much as the first. Default: nothing. */
  stats?: StatModifiers
  /**
   * How it meets the same effect. `'replace'`, the default, takes its place. With `'strongest'` each dose runs its own time,
   * and only the strongest acts. With `'perSource'` each attacker has its own, and all act.
   */
  stacking?: (typeof STACKINGS)[number]
  /** What causes it. Its side and credit are taken now, and outlast it. Default 0: nothing. */
  source?: number
  /** Up to how many stacks repeated applications build. Default 1: they only refresh it. */
  maxStacks?: number
  /** Whether a new effect also ticks at once, in the next run of `effectSystem`. Default false. */
  immediate?: boolean
}

/** An effect that an entity bears. */
export interface ActiveEffect {
  /** Its tag. */
  readonly effect: string
  /** At least 1. */
  readonly stacks: number
  /** Seconds until it ends. */
  readonly remaining: number
}

/** Why an effect was refused. */
export type EffectReason = HealthReason | 'combat.friendly-fire'

const CHECKS: Checks<EffectOptions> = {
  effect: is.required(is.tag),
  duration: is.required(is.orInfinity(is.positive)),
  interval: is.between(0.001, 1e9),
  damage: is.nonNegative,
  healing: is.nonNegative,
  type: is.tagOrEmpty,
  dealt: is.nonNegative,
  taken: is.nonNegative,
  modifies: is.tagOrEmpty,
  stats: STAT_MODIFIERS,
  stacking: is.oneOf(...STACKINGS),
  source: is.number,
  maxStacks: is.integer(1, 0xffff),
  immediate: is.boolean,
}

/** What `applyEffect` would answer. It changes nothing, and works on a client. */
export function checkEffect(
  world: World,
  target: number,
  options: EffectOptions,
): Result<{ stacks: number }, EffectReason> {
  const combat = combatState(world)
  const badOptions = refuseOptions(options, CHECKS)
  if (badOptions) return badOptions
  const { source = 0, damage = 0, maxStacks = 1 } = options
  if (source !== 0 && !exists(world, source)) return noEntity(source)
  const body = bodyOf(combat, target)
  const refusal = refuseLifeless(combat, target, body) ?? (damage > 0 ? refuseFriend(combat, body, source) : undefined)
  if (refusal) return refusal
  const row = findDose(combat, body, options)
  return { ok: true, stacks: addEffectStack(row === 0 ? 0 : combat.installed.Effect.stacks[row], maxStacks) }
}

/**
 * Starts a timed effect. If it meets a dose that the target bears, that gains a stack, lasts `duration` from now, and takes the
 * new amounts and source; its ticks keep their beat, and a hazard leaves the credit where it was. Effects end at death.
 */
export function applyEffect(
  world: World,
  target: number,
  options: EffectOptions,
): Result<{ stacks: number }, EffectReason> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const result = checkEffect(world, target, options)
  if (result.ok) batch(world, () => putEffect(combat, bodyOf(combat, target), options, result.stacks))
  return result
}

/** Ends the effects at or below a tag. The result says how many there were. */
export function removeEffects(
  world: World,
  who: number,
  tag: string,
): Result<{ count: number }, CoreReason | 'combat.no-health'> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const refusal = refuseValue('tag', tag, is.tag)
  if (refusal) return refusal
  const body = bodyOf(combat, who)
  if (body === 0) return noHealth(combat, who)
  const matches = (row: number): boolean => matchesTag(tagName(world, combat.installed.Effect.effect[row]), tag)
  return { ok: true, count: batch(world, () => endEffects(combat, body, 'removed', matches)) }
}

/** The effects that act on `who`, in the order they began. One that stacks by source is listed for each. */
export function getEffects(world: World, who: number): ActiveEffect[] {
  const combat = combatState(world)
  const { Effect } = combat.installed
  const rows = getRows(world, bodyOf(combat, who), Effect).filter((row) => Effect.dormant[row] === 0)
  return rows.map((row) => ({
    effect: tagName(world, Effect.effect[row]),
    stacks: Effect.stacks[row],
    remaining: Math.max(0, roundTime(Effect.endsAt[row] - getTime(world))),
  }))
}

/** Refuses an effect whose ticks would all be spared, or a friend's harmless poison would replace an enemy's. */
function refuseFriend(combat: CombatState, body: number, source: number): Refusal<'combat.friendly-fire'> | undefined {
  const hit = borrowHit(combat)
  hit.target = body
  traceSource(combat, source, hit)
  const refusal = applyFriendlyFire(combat, hit)
  combat.spareHit = hit
  return refusal
}

function putEffect(combat: CombatState, body: number, options: EffectOptions, stacks: number): void {
  const { world } = combat
  const { Effect } = combat.installed
  const { effect, duration, interval = 1, damage = 0, healing = 0, type = '', source = 0, immediate } = options
  const { dealt = 1, taken = 1, modifies = '', stats = null, stacking = 'replace' } = options
  const traced = creditOf(combat, source)
  const row =
    findDose(combat, body, options) ||
    addRow(world, body, Effect, { effect, interval, startedAt: getTime(world), nextTick: immediate ? 0 : 1, endsAt: 0 })
  const credit = creditValues(world, nextCredit(combat, row, traced))
  // An equal dose must not cut the strongest short either.
  const kept = stacking === 'strongest' && Effect.endsAt[row] > 0 ? Effect.endsAt[row] : 0
  const endsAt = Math.max(kept, roundTime(getTime(world) + duration))
  const amounts = { stacks, damage, healing, type, dealt, taken, modifies, stats }
  write(world, row, Effect, { ...amounts, stacking, source, endsAt, ...credit })
  armEffect(combat, row)
  dropRivals(combat, row)
  rankDoses(combat, dosesOf(combat, body, effect))
  emit(world, EffectApplied, { target: body, effect, stacks })
}

/** A hazard takes nobody's credit away. The side is its own, though, or it would spare the friends of whoever keeps that. */
function nextCredit(combat: CombatState, row: number, next: CreditIds): CreditIds {
  const { attacker, playerId } = combat.installed.Effect
  const kept = { attacker: attacker[row], playerId: playerId[row], team: next.team }
  return isHazard(combat, next) && !isHazard(combat, kept) ? kept : next
}
