import { getTime } from '@bitplay/core'
import { withRoom, type Members } from '@bitplay/core/plugin'
import { regeneratePoints, roundTime, shieldRechargeTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { combatState, type CombatState } from '../state.ts'

/**
 * Regenerates health, and shields whose delay has passed, up to the present. It visits only those who lack some,
 * and learns of them through combat's actions and `write`, but not through `edit`.
 */
export function regenSystem(world: World): void {
  const combat = combatState(world)
  if (!isBehind(combat)) return
  if (!combat.recovering.isEmpty) regenerateAll(combat)
  combat.regenerated.edit(0)
  combat.Regenerated.until[0] = getTime(world)
}

/**
 * Whether the clock has moved since `regenSystem` ran, as it has while deadlines run. Whatever reads or changes health
 * then counts the regeneration so far, so that the length of a step does not decide who survives a poison.
 */
export function isBehind({ view, core, Regenerated }: CombatState): boolean {
  return Regenerated.until[0] < view.time && core.settings.authority
}

export function isRecovering({ health, Health }: CombatState, eid: number): boolean {
  if (!health.has(eid) || Health.dead[eid] === 1) return false
  if (Health.shieldRate[eid] > 0 && Health.shield[eid] < Health.maxShield[eid]) return true
  return Health.regen[eid] > 0 && Health.current[eid] < Health.max[eid]
}

/** A body's health, with the regeneration that is not written down yet. */
export function healthOf(combat: CombatState, body: number): number {
  return isBehind(combat) ? regeneratedHealth(combat, body) : combat.Health.current[body]
}

/** The same for its shield. */
export function shieldOf(combat: CombatState, body: number): number {
  return isBehind(combat) ? regeneratedShield(combat, body) : combat.Health.shield[body]
}

/** Sets a living body's health outside a hit, and writes down its shield's regeneration so far. */
export function writeCurrent(combat: CombatState, body: number, points: number): void {
  const { Health } = combat
  combat.health.edit(body)
  Health.current[body] = points
  if (!isBehind(combat)) return
  Health.shield[body] = regeneratedShield(combat, body)
  Health.regenAt[body] = getTime(combat.world)
}

function regeneratedHealth({ view, Health, Regenerated }: CombatState, body: number): number {
  if (Health.regen[body] === 0 || Health.dead[body] === 1) return Health.current[body]
  const seconds = roundTime(view.time - Math.max(Regenerated.until[0], Health.regenAt[body]))
  return regeneratePoints(Health.current[body], Health.max[body], Health.regen[body], seconds)
}

function regeneratedShield({ view, Health, Regenerated, history }: CombatState, body: number): number {
  if (Health.dead[body] === 1) return Health.shield[body]
  const since = Math.max(Regenerated.until[0], Health.regenAt[body])
  const seconds = shieldRechargeTime(since, view.time, history.lastHitAt(body), Health.shieldDelay[body])
  return regeneratePoints(Health.shield[body], Health.maxShield[body], Health.shieldRate[body], seconds)
}

/** In a battle most of the hurt only wait for their shield's delay, which three dense columns tell. */
function regenerateAll(combat: CombatState): void {
  const { regen, shieldDelay } = combat.Health
  const known = combat.knownHitAt.length
  const hitAt = (combat.knownHitAt = withRoom(combat.knownHitAt, regen.length - 1).fill(-Infinity, known))
  combat.recovering.retain({ combat, now: combat.view.time, hitAt, shieldDelay, regen }, waitOrList)
  writeHealth(combat, combat.regenerating)
  writeShields(combat, combat.regenerating)
  combat.regenerating.clear()
}

interface RegenPass extends Readonly<Record<'hitAt' | 'shieldDelay' | 'regen', Float64Array>> {
  readonly combat: CombatState
  readonly now: number
}

/** Returns whether the entity may have more to regenerate. */
function waitOrList(pass: RegenPass, eid: number): boolean {
  if (pass.hitAt[eid] + pass.shieldDelay[eid] >= pass.now && pass.regen[eid] === 0) return true
  const { combat } = pass
  if (!isRecovering(combat, eid)) return false
  combat.knownHitAt[eid] = combat.history.lastHitAt(eid)
  combat.regenerating.add(eid)
  return true
}

// A loop each, since together they outgrow what V8 inlines, and each number that a call returns is then allocated.

function writeHealth(combat: CombatState, { items, size }: Members): void {
  const { current } = combat.Health
  for (let i = 0; i < size; i++) {
    const points = regeneratedHealth(combat, items[i])
    if (points === current[items[i]]) continue
    combat.health.edit(items[i])
    current[items[i]] = points
  }
}

function writeShields(combat: CombatState, { items, size }: Members): void {
  const { shield } = combat.Health
  for (let i = 0; i < size; i++) {
    const points = regeneratedShield(combat, items[i])
    if (points === shield[items[i]]) continue
    combat.health.edit(items[i])
    shield[items[i]] = points
  }
}
