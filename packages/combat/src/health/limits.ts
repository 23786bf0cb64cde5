// Maximum health and shields follow the stats `maxHealth` and `maxShield`. `Health` holds the outcome.

import { attach, detach, getStat, getTime, read, write } from '@bitplay/core'
import { beforeListeners, followStats, guard, joinSaves } from '@bitplay/core/plugin'
import type { CombatState } from '../state.ts'
import type { HealthOptions } from './health.ts'
import { healthOf, shieldOf } from './regen.ts'

/** The maximums of health and of the shield, in points. */
export interface Limits {
  readonly max: number
  readonly maxShield: number
}

/** Waits for the end of the action, so that swapping one ring of health for another costs no points. */
export function followLimitStats(combat: CombatState): void {
  const { world, health, staleLimits } = combat
  const settleAll = (): void => {
    const bodies = staleLimits.toArray()
    staleLimits.clear()
    for (const body of bodies) guard(world, () => applyStats(combat, body))
  }
  const markStale = (eid: number): void => {
    if (!health.has(eid)) return
    if (staleLimits.size === 0) beforeListeners(world, settleAll)
    staleLimits.add(eid)
  }
  followStats(world, (eid) => (eid === 0 ? health.list().forEach(markStale) : markStale(eid)))
  // The game that saved, or the world that a player comes from, may have had other sources.
  joinSaves(world, {
    afterLoad({ list }) {
      for (const body of list(combat.Health))
        if (combat.baseLimits.has(body) || combat.view.statSources.concerns(body)) markStale(body)
    },
  })
}

/** For an action that fills health up, which may follow a change of stats within one batch. */
export function settleLimits(combat: CombatState, body: number): void {
  if (combat.staleLimits.has(body)) applyStats(combat, body)
}

/** A body's maximum health as it is once `settleLimits` has run. */
export function maxHealthOf(combat: CombatState, body: number): number {
  const isStale = combat.staleLimits.has(body) && combat.core.settings.authority
  return isStale ? limitsFrom(combat, body, baseLimitsOf(combat, body)).max : combat.Health.max[body]
}

function applyStats(combat: CombatState, body: number): void {
  const { Health, health, core } = combat
  if (!core.settings.authority || !health.has(body)) return
  const { max, maxShield } = limitsFrom(combat, body, baseLimitsOf(combat, body))
  // A source may have removed it.
  if (!health.has(body)) return
  // Written so that NaN, which `edit` may have left, counts as no change.
  if (Math.abs(max - Health.max[body]) + Math.abs(maxShield - Health.maxShield[body]) > 0)
    changeLimits(combat, body, {})
}

function baseLimitsOf({ Health, BaseLimits, baseLimits }: CombatState, body: number): Limits {
  const { max, maxShield } = baseLimits.has(body) ? BaseLimits : Health
  return { max: max[body], maxShield: maxShield[body] }
}

/** No stat kills: it leaves room for a point of health. */
export function limitsFrom({ world, view }: CombatState, body: number, base: Limits): Limits {
  if (!view.statSources.concerns(body) || !Number.isFinite(base.max + base.maxShield)) return base
  const within = (least: number, points: number): number => Math.min(Number.MAX_VALUE, Math.max(least, points))
  return {
    max: within(Math.min(1, base.max), getStat(world, body, 'maxHealth', base.max)),
    maxShield: within(0, getStat(world, body, 'maxShield', base.maxShield)),
  }
}

/** Keeps the base for as long as the limits differ from it. */
export function keepBase(
  { world, BaseLimits, baseLimits }: CombatState,
  body: number,
  base: Limits,
  limits: Limits,
): void {
  const differs = base.max !== limits.max || base.maxShield !== limits.maxShield
  if (differs && Number.isFinite(base.max + base.maxShield)) attach(world, body, BaseLimits, base)
  else if (baseLimits.has(body)) detach(world, body, BaseLimits)
}

/** Points a second: the whole shield in two seconds. */
export function usualRate(maxShield: number): number {
  return maxShield / 2
}

/** Writes the options that are given and what stats make of the maximums, and never heals or refills. */
export function changeLimits(combat: CombatState, body: number, options: HealthOptions): void {
  const { world, Health } = combat
  const oldBase = baseLimitsOf(combat, body)
  const base = { max: options.max ?? oldBase.max, maxShield: options.shield ?? oldBase.maxShield }
  const limits = limitsFrom(combat, body, base)
  const { max, maxShield } = limits
  const old = read(world, body, Health)
  const { shieldDelay = old.shieldDelay, regen = old.regen } = options
  // Without a shield the default rate was 0, at which a first one would stay empty for ever.
  const {
    shieldRate = oldBase.maxShield + old.maxShield + old.shieldRate === 0 ? usualRate(maxShield) : old.shieldRate,
  } = options
  const current = old.dead ? old.current : Math.min(max, healthOf(combat, body))
  const shield = Math.min(maxShield, shieldOf(combat, body))
  const values = { current, max, regen, shield, maxShield, shieldDelay, shieldRate, regenAt: getTime(world) }
  // What `edit` has left NaN or infinite stays as it is, since `write` would throw.
  write(world, body, Health, Object.fromEntries(Object.entries(values).filter(([, n]) => Number.isFinite(n))))
  keepBase(combat, body, base, limits)
}
