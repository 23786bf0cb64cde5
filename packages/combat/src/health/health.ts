import { attach, detach, write, type Result } from '@bitplay/core'
import { badArgument, checkEntity, checkOptions, is, NOT_AUTHORITY, touch, type Checks } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { RESISTANCES, type Resistances } from '../components.ts'
import { endInvulnerability } from './invulnerability.ts'
import { isPoints } from '../points.ts'
import { bodyOf, refuseLifeless, type HealthReason } from '../refusals.ts'
import { catchUp, vitalsOf } from './regen.ts'
import { combatState, type CombatState } from '../state.ts'

/** The options of `addHealth`. */
export interface HealthOptions {
  /** Points of health, above 0. Default 100. */
  max?: number
  /** Points of shield, which hits spend before health. Default 0. */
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
 * full, and the others are neither healed nor revived. Returns `eid`.
 */
export function addHealth(world: World, eid: number, options: HealthOptions = {}): number {
  const combat = combatState(world)
  const { core, Health } = combat
  checkEntity(core, 'addHealth', eid)
  checkOptions('addHealth', options, CHECKS)
  const { max = 100, shield: maxShield = 0, shieldDelay = 3, shieldRate = maxShield / 2, regen = 0 } = options
  const isNew = combat.store.has[eid] !== 1
  const isFresh = isNew || isUnhurt(combat, eid)
  const current = isFresh ? max : Math.min(max, vitalsOf(combat, eid).health)
  const shield = isFresh ? maxShield : Math.min(maxShield, vitalsOf(combat, eid).shield)
  const values = { current, max, regen, shield, maxShield, shieldDelay, shieldRate, regenAt: core.clock.time }
  core.queue.batch(() => {
    setDefence(combat, eid, options)
    if (!isNew) return write(world, eid, Health, values)
    // It may be left from health that the host removed.
    endInvulnerability(combat, eid)
    attach(world, eid, Health, values)
  })
  return eid
}

function isUnhurt(combat: CombatState, eid: number): boolean {
  const { health, shield } = vitalsOf(combat, eid)
  return health === combat.Health.max[eid] && shield === combat.Health.maxShield[eid]
}

function setDefence(combat: CombatState, eid: number, { armour = 0, resistances }: HealthOptions): void {
  const { world } = combat.core
  const { Defence } = combat.installed
  const hadOne = combat.defenceStore.has[eid] === 1
  if (armour > 0 || resistances !== undefined) {
    const put = hadOne ? write : attach
    put(world, eid, Defence, { armour, resistances: { ...resistances } })
  } else if (hadOne) detach(world, eid, Defence)
}

/** The points of health that `who` has: 0 if it is dead, or has no health at all. */
export function getHealth(world: World, who: number): number {
  const combat = combatState(world)
  const body = bodyOf(combat, who)
  return body === 0 ? 0 : vitalsOf(combat, body).health
}

/** The points of shield that `who` has: 0 if it is dead, or has no health at all. */
export function getShield(world: World, who: number): number {
  const combat = combatState(world)
  const body = bodyOf(combat, who)
  return body === 0 ? 0 : vitalsOf(combat, body).shield
}

/** What `heal` would answer. It changes nothing, and works on a client. */
export function checkHeal(world: World, target: number, amount: number): Result<{ amount: number }, HealthReason> {
  const combat = combatState(world)
  if (!isPoints(amount)) return badArgument('amount', is.nonNegative.expected, amount)
  const body = bodyOf(combat, target)
  return refuseLifeless(combat, target, body) ?? { ok: true, amount: Math.min(amount, missingHealth(combat, body)) }
}

/** Gives the living up to `amount` points of health. The result says how many there was room for. */
export function heal(world: World, target: number, amount: number): Result<{ amount: number }, HealthReason> {
  const combat = combatState(world)
  if (!combat.core.authority) return NOT_AUTHORITY
  const result = checkHeal(world, target, amount)
  if (result.ok) restoreHealth(combat, bodyOf(combat, target), amount)
  return result
}

/** `heal` for a body that is known to be alive. */
export function restoreHealth(combat: CombatState, body: number, amount: number): void {
  const { Health } = combat
  const missing = missingHealth(combat, body)
  if (amount === 0 || missing === 0) return
  touch(combat.store, body)
  catchUp(combat, body)
  Health.current[body] = Math.min(Health.max[body], Health.current[body] + amount)
  if (combat.healed.heard) combat.healed.publish({ target: body, amount: Math.min(amount, missing) })
}

function missingHealth(combat: CombatState, body: number): number {
  return combat.Health.max[body] - vitalsOf(combat, body).health
}
