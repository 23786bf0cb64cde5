// The one way that every hit takes: direct, queued, or from a blast or an effect.

import type { Refusal } from '@bitplay/core'
import { noEntity, touch } from '@bitplay/core/internal'
import { runReactions } from '@bitplay/core/plugin'
import { getRelationByIds, getTeamId } from '@bitplay/teams'
import { isSelfInflicted } from '../credit/sources.ts'
import { askRules } from './rules.ts'
import { applyDefences, mayBeAdjusted } from './defence.ts'
import { NO_DIRECTION } from './direction.ts'
import { changeAmount, Hit } from './hit.ts'
import { endLife } from '../health/life.ts'
import { drained } from '../points.ts'
import { onAttack } from '../reactions.ts'
import { friendlyFireBy, refuseLifeless, type DamageReason } from '../refusals.ts'
import { isBehind, vitalsOf } from '../health/regen.ts'
import type { CombatState } from '../state.ts'

/**
 * Works out what a hit does to its living target, and changes nothing. The order is: friendly fire, invulnerability,
 * the attacker's effects, the target's effects, resistances, armour, rules, shield, health.
 */
export function judgeHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const refusal = spareFriends(combat, hit)
  if (refusal) return refusal
  if (mayBeAdjusted(combat, hit.target, hit.attacker)) {
    const veto = adjustHit(combat, hit)
    if (veto) return veto
  }
  splitDamage(combat, hit)
  return undefined
}

/** The stages that run users' code. A stat source or rule that deals damage or removes the target cannot corrupt the hit. */
function adjustHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { core } = combat
  const { target } = hit
  const epoch = core.epochs[target]
  combat.hit = hit.inner ??= new Hit()
  try {
    const refusal = applyDefences(combat, hit) ?? (hit.amount > 0 ? askRules(combat, hit) : undefined)
    if (refusal) return refusal
  } finally {
    combat.hit = hit
  }
  if (core.epochs[target] !== epoch) return noEntity(target)
  return combat.living.has(target)
    ? undefined
    : refuseLifeless(combat, target, combat.store.has[target] === 1 ? target : 0)
}

/** Writes what `judgeHit` found. The caller holds the queue open. */
export function landHit(combat: CombatState, hit: Hit): void {
  if (hit.amount === 0) return
  const { Health } = combat
  const { target, attacker } = hit
  touch(combat.store, target)
  Health.current[target] = hit.healthLeft
  Health.shield[target] = hit.shieldLeft
  combat.history.note(target, hit.friendly || hit.healthLeft === 0 ? 0 : hit.playerId)
  if (isBehind(combat)) Health.regenAt[target] = combat.core.clock.time
  if (combat.damaged.heard) announceDamage(combat, hit)
  if (hit.healthLeft === 0) endLife(combat, hit)
  // Asking whether it regenerates at all would cost four more columns; `regenSystem` drops it if not.
  else combat.recovering.add(target)
  if (attacker !== 0 && attacker !== target) runReactions(combat.core.world, onAttack, attacker)
}

/**
 * The whole pipeline, for a system. Returns whether the hit took anything.
 * What users' code throws waits for the system's end, and costs only this hit.
 */
export function dealHit(combat: CombatState, hit: Hit): boolean {
  try {
    if (judgeHit(combat, hit) !== undefined || hit.amount === 0) return false
    landHit(combat, hit)
    return true
  } catch (error) {
    combat.core.queue.fail(error)
    return false
  }
}

/** Whether friendly fire stops a hit altogether. */
export function isSpared(combat: CombatState, hit: Hit): boolean {
  return combat.installed.settings.friendlyFire === 0 && !isSelfInflicted(combat, hit) && isFromFriend(combat, hit)
}

function isFromFriend({ core }: CombatState, { team, target }: Hit): boolean {
  return team !== 0 && getRelationByIds(core.world, team, getTeamId(core.world, target)) === 'friendly'
}

function spareFriends(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  hit.friendly = hit.attacker === hit.target
  if (hit.friendly || !isFromFriend(combat, hit)) return undefined
  hit.friendly = true
  // The rarer ways to hurt oneself matter only here, so a hit on an enemy does not pay for them.
  if (isSelfInflicted(combat, hit)) return undefined
  const { friendlyFire } = combat.installed.settings
  changeAmount(hit, 'friendly-fire', hit.amount * friendlyFire)
  return friendlyFire === 0 ? friendlyFireBy(combat, hit.team) : undefined
}

function splitDamage(combat: CombatState, hit: Hit): void {
  const { target, amount } = hit
  const { health, shield } = vitalsOf(combat, target)
  const absorbed = Math.min(shield, amount)
  hit.shieldLost = absorbed
  hit.shieldLeft = drained(shield, absorbed)
  hit.healthLost = Math.min(health, amount - absorbed)
  hit.healthLeft = drained(health, hit.healthLost)
}

function announceDamage({ core, damaged }: CombatState, hit: Hit): void {
  damaged.publish({
    target: hit.target,
    attacker: hit.attacker,
    source: hit.source,
    type: core.tags.names[hit.type],
    amount: hit.healthLost,
    absorbed: hit.shieldLost,
    attackerPlayerId: core.tags.names[hit.playerId],
    direction: hit.direction ?? NO_DIRECTION,
  })
}
