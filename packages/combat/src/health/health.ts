import { attach, batch, detach, getTime, OK, read, write, type CoreReason, type Result } from '@bitplay/core'
import {
  checkEntity,
  checkOptions,
  is,
  isAuthority,
  NOT_AUTHORITY,
  refuseOptions,
  refuseValue,
  type Checks,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { RESISTANCES, type Resistances } from '../components.ts'
import { bodyOf, noHealth, refuseLifeless, type HealthReason } from '../refusals.ts'
import { combatState, type CombatState } from '../state.ts'
import { endInvulnerability } from './invulnerability.ts'
import { changeLimits, keepBase, limitsFrom, maxHealthOf, settleLimits, usualRate } from './limits.ts'
import { healthOf, shieldOf, writeCurrent } from './regen.ts'

/** The options of `addHealth`, and of `configureHealth`, for which each defaults to what it is now. */
export interface HealthOptions {
  /** Points of health, above 0: the base of the stat `maxHealth`. Default 100. */
  max?: number
  /** Points of shield, which hits spend before health: the base of the stat `maxShield`. Default 0. */
  shield?: number
  /** Seconds without a hit until the shield starts to come back. Default 3. */
  shieldDelay?: number
  /** Points of shield that come back a second; 0 for never. Default: the whole shield in two seconds. */
  shieldRate?: number
  /** Points of health that come back a second. Default 0. */
  regen?: number
  /** Points that are taken off each hit, after resistances. Default 0. */
  armour?: number
  /** Shares by damage type, such as `{ 'damage.fire': 0.5 }`. Each covers the tags below it. Default: none. */
  resistances?: Resistances
}

const CHECKS: Checks<HealthOptions> = {
  max: is.positive,
  shield: is.nonNegative,
  shieldDelay: is.nonNegative,
  shieldRate: is.nonNegative,
  regen: is.nonNegative,
  armour: is.nonNegative,
  resistances: RESISTANCES,
}

/**
 * Gives an entity full health and a full shield. On one that has health it sets the options anew: the unhurt stay
 * full, and the others are neither healed nor revived. `configureHealth` changes only some. Returns `eid`.
 */
export function addHealth(world: World, eid: number, options: HealthOptions = {}): number {
  const combat = combatState(world)
  const { Health } = combat
  checkEntity(world, 'addHealth', eid)
  checkOptions('addHealth', options, CHECKS)
  const base = { max: options.max ?? 100, maxShield: options.shield ?? 0 }
  const limits = limitsFrom(combat, eid, base)
  const { max, maxShield } = limits
  const { shieldDelay = 3, shieldRate = usualRate(base.maxShield || maxShield), regen = 0 } = options
  const isNew = !combat.health.has(eid)
  const isFresh = isNew || isUnhurt(combat, eid)
  const current = isFresh ? max : Math.min(max, healthOf(combat, eid))
  const shield = isFresh ? maxShield : Math.min(maxShield, shieldOf(combat, eid))
  const values = { current, max, regen, shield, maxShield, shieldDelay, shieldRate, regenAt: getTime(world) }
  batch(world, () => {
    setDefence(combat, eid, options)
    keepBase(combat, eid, base, limits)
    if (!isNew) return write(world, eid, Health, values)
    // It may be left from health that the host removed.
    endInvulnerability(combat, eid)
    attach(world, eid, Health, values)
  })
  return eid
}

/**
 * Changes the options that are given, for the living or the dead, and keeps the rest. It never heals or refills: a new
 * shield begins empty, and charges as a spent one does. Points above a lower maximum are lost.
 */
export function configureHealth(
  world: World,
  who: number,
  options: HealthOptions,
): Result<object, CoreReason | 'combat.no-health'> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const refusal = refuseValue('options', options, is.object) ?? refuseOptions(options, CHECKS)
  if (refusal) return refusal
  const body = bodyOf(combat, who)
  if (body === 0) return noHealth(combat, who)
  batch(world, () => {
    changeLimits(combat, body, options)
    changeDefence(combat, body, options)
  })
  return OK
}

function changeDefence(combat: CombatState, body: number, options: HealthOptions): void {
  const old = combat.defence.has(body) ? read(combat.world, body, combat.installed.Defence) : undefined
  const { armour = Number.isFinite(old?.armour) ? old?.armour : 0, resistances = old?.resistances ?? {} } = options
  setDefence(combat, body, { armour, resistances: Object.keys(resistances).length > 0 ? resistances : undefined })
}

function isUnhurt(combat: CombatState, eid: number): boolean {
  return healthOf(combat, eid) === combat.Health.max[eid] && shieldOf(combat, eid) === combat.Health.maxShield[eid]
}

function setDefence(combat: CombatState, eid: number, { armour = 0, resistances }: HealthOptions): void {
  const { world } = combat
  const { Defence } = combat.installed
  const hadOne = combat.defence.has(eid)
  if (armour > 0 || resistances !== undefined) {
    const put = hadOne ? write : attach
    put(world, eid, Defence, { armour, resistances: { ...resistances } })
  } else if (hadOne) detach(world, eid, Defence)
}

/** The points of health that `who` has: 0 if it is dead, or has no health at all. */
export function getHealth(world: World, who: number): number {
  const combat = combatState(world)
  const body = bodyOf(combat, who)
  return body === 0 ? 0 : healthOf(combat, body)
}

/** The points of shield that `who` has: 0 if it is dead, or has no health at all. */
export function getShield(world: World, who: number): number {
  const combat = combatState(world)
  const body = bodyOf(combat, who)
  return body === 0 ? 0 : shieldOf(combat, body)
}

/** What `heal` would answer. It changes nothing, and works on a client. */
export function checkHeal(world: World, target: number, amount: number): Result<{ amount: number }, HealthReason> {
  const combat = combatState(world)
  const body = bodyOf(combat, target)
  const refusal = refuseValue('amount', amount, is.nonNegative) ?? refuseLifeless(combat, target, body)
  return refusal ?? { ok: true, amount: Math.min(amount, missingHealth(combat, body)) }
}

/** Gives the living up to `amount` points of health. The result says how many there was room for. */
export function heal(world: World, target: number, amount: number): Result<{ amount: number }, HealthReason> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const result = checkHeal(world, target, amount)
  if (result.ok) restoreHealth(combat, bodyOf(combat, target), amount)
  return result
}

/** Sets the health of the living to `points`, above 0, or to the maximum if that is less. It is neither a hit nor a healing. */
export function setHealth(world: World, who: number, points: number): Result<object, HealthReason> {
  const combat = combatState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const body = bodyOf(combat, who)
  const refusal = refuseValue('points', points, is.positive) ?? refuseLifeless(combat, who, body)
  if (refusal) return refusal
  settleLimits(combat, body)
  const max = combat.Health.max[body]
  // `edit` may have left anything there.
  writeCurrent(combat, body, max > 0 && max < points ? max : points)
  combat.recovering.add(body)
  return OK
}

/** `heal` for a body that is known to be alive. */
export function restoreHealth(combat: CombatState, body: number, amount: number): void {
  const missing = missingHealth(combat, body)
  if (!(amount > 0 && missing > 0)) return
  settleLimits(combat, body)
  writeCurrent(combat, body, Math.min(combat.Health.max[body], healthOf(combat, body) + amount))
  if (combat.healed.heard) combat.healed.publish({ target: body, amount: Math.min(amount, missing) })
}

function missingHealth(combat: CombatState, body: number): number {
  return Math.max(0, maxHealthOf(combat, body) - healthOf(combat, body))
}
