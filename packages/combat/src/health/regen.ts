import { touch } from '@bitplay/core/internal'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { lastHitAt } from '../credit/history.ts'
import { refilled } from '../points.ts'
import { combatState, type CombatState } from '../state.ts'

/**
 * Regenerates health, and shields whose delay has passed, up to the present. It visits only those who lack some,
 * and learns of them through combat's actions and `write`, but not through `edit`.
 */
export function regenSystem(world: World): void {
  const combat = combatState(world)
  if (!isBehind(combat)) return
  if (combat.recovering.size > 0) combat.recovering.retain(combat, regenerate)
  touch(combat.regeneratedStore, 0)
  combat.Regenerated.until[0] = combat.core.clock.time
}

/**
 * Whether the clock has moved since `regenSystem` ran, as it has while deadlines run. Whatever reads or changes health
 * then counts the regeneration so far, so that the length of a step does not decide who survives a poison.
 */
export function isBehind({ core, Regenerated }: CombatState): boolean {
  return Regenerated.until[0] < core.clock.time && core.settings.authority
}

export function isRecovering({ store, Health }: CombatState, eid: number): boolean {
  if (store.has[eid] !== 1 || Health.dead[eid] === 1) return false
  if (Health.shieldRate[eid] > 0 && Health.shield[eid] < Health.maxShield[eid]) return true
  return Health.regen[eid] > 0 && Health.current[eid] < Health.max[eid]
}

/**
 * An entity's health and shield, with the regeneration that is not written down yet. The object is reused, because a
 * number that a function returns may have to be allocated.
 */
export function vitalsOf(combat: CombatState, eid: number): Readonly<CombatState['vitals']> {
  const { Health, vitals } = combat
  vitals.health = Health.current[eid]
  vitals.shield = Health.shield[eid]
  if (isBehind(combat) && Health.dead[eid] === 0) addRegeneration(combat, eid)
  return vitals
}

/** Writes down one entity's regeneration so far, ahead of a change to its health. The caller announces the write. */
export function catchUp(combat: CombatState, eid: number): void {
  if (!isBehind(combat)) return
  const { Health } = combat
  const { health, shield } = vitalsOf(combat, eid)
  Health.current[eid] = health
  Health.shield[eid] = shield
  Health.regenAt[eid] = combat.core.clock.time
}

function addRegeneration({ core, Health, Regenerated, history, vitals }: CombatState, eid: number): void {
  const now = core.clock.time
  const since = Math.max(Regenerated.until[0], Health.regenAt[eid])
  const shieldSince = Math.max(since, lastHitAt(history.times, eid) + Health.shieldDelay[eid])
  vitals.health = refilled(vitals.health, Health.max[eid], Health.regen[eid], roundTime(now - since))
  vitals.shield = refilled(vitals.shield, Health.maxShield[eid], Health.shieldRate[eid], roundTime(now - shieldSince))
}

/** Returns whether the entity may have more to regenerate. */
function regenerate(combat: CombatState, eid: number): boolean {
  if (!isRecovering(combat, eid)) return false
  const { Health } = combat
  const { health, shield } = vitalsOf(combat, eid)
  if (health === Health.current[eid] && shield === Health.shield[eid]) return true
  touch(combat.store, eid)
  Health.current[eid] = health
  Health.shield[eid] = shield
  return true
}
