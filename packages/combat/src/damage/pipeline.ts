// The one way that every hit takes: direct, queued, or from a blast or an effect.

import { getTime, tagName, type Refusal } from '@bitplay/core'
import { deferError, noEntity, runReactions } from '@bitplay/core/plugin'
import { friendlyFireShare, splitDamage } from '@bitplay/rules'
import { getRelationByIds, getTeamId } from '@bitplay/teams'
import { isSelfInflicted } from '../credit/kills.ts'
import { endLife } from '../health/life.ts'
import { healthOf, isBehind, shieldOf } from '../health/regen.ts'
import { onAttack } from '../reactions.ts'
import { friendlyFireBy, refuseLifeless, type DamageReason } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { applyDefences, mayBeDefended } from './defence.ts'
import { NO_DIRECTION } from './direction.ts'
import { changeAmount, type Hit } from './hit.ts'
import { askRules, hasRules } from './rules.ts'

/**
 * Works out what a hit does to its living target, and changes nothing. The order is: friendly fire, invulnerability,
 * the attacker's effects, the target's effects, resistances, armour, rules, shield, health.
 */
export function resolveHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { target } = hit
  const refusal =
    applyFriendlyFire(combat, hit) ??
    (mayBeDefended(combat, target) || hasRules(combat, target) ? adjustHit(combat, hit) : undefined)
  if (refusal) return refusal
  hit.isBehind = isBehind(combat)
  if (hit.isBehind) splitDamage(hit.amount, healthOf(combat, target), shieldOf(combat, target), hit)
  else splitDamage(hit.amount, combat.Health.current[target], combat.Health.shield[target], hit)
  return undefined
}

/** Writes what `resolveHit` found. Call it inside a batch. */
export function applyHit(combat: CombatState, hit: Hit): void {
  if (hit.amount === 0) return
  const { world, Health } = combat
  const { target, attacker } = hit
  const kills = hit.healthLeft === 0
  combat.health.edit(target)
  Health.current[target] = hit.healthLeft
  Health.shield[target] = hit.shieldLeft
  combat.history.note(target, hit.friendly || kills ? 0 : hit.playerId, getTime(world))
  if (hit.isBehind) Health.regenAt[target] = getTime(world)
  if (combat.damaged.heard) announceDamage(combat, hit)
  if (kills) endLife(combat, hit)
  // Asking whether it regenerates at all would cost four more columns; `regenSystem` drops it if not.
  else combat.recovering.add(target)
  if (attacker !== 0 && attacker !== target) runReactions(world, onAttack, attacker)
}

/**
 * The whole pipeline, for a system. Returns whether the hit took anything.
 * What users' code throws waits for the system's end, and costs only this hit.
 */
export function dealHit(combat: CombatState, hit: Hit): boolean {
  try {
    if (resolveHit(combat, hit) !== undefined || hit.amount === 0) return false
    applyHit(combat, hit)
    return true
  } catch (error) {
    deferError(combat.world, error)
    return false
  }
}

/** The first stage: lessens a friend's hit, or refuses it. It asks team hooks. */
export function applyFriendlyFire(combat: CombatState, hit: Hit): Refusal<'combat.friendly-fire'> | undefined {
  const { world } = combat
  const { target, team } = hit
  hit.friendly = hit.attacker === target
  if (hit.friendly || team === 0) return undefined
  const relation = getRelationByIds(world, team, getTeamId(world, target))
  hit.friendly = relation === 'friendly'
  // The rarer ways to hurt oneself matter only among friends, so a hit on an enemy does not pay for them.
  const isOwn = hit.friendly && isSelfInflicted(combat, hit)
  const share = friendlyFireShare(relation, isOwn, combat.installed.settings.friendlyFire)
  if (share !== 1) changeAmount(hit, 'friendly-fire', hit.amount * share)
  return share === 0 ? friendlyFireBy(combat, team) : undefined
}

/** The stages that ask stat sources and rules, either of which may kill or remove the target. */
function adjustHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { target } = hit
  const mark = combat.removals.mark()
  const refusal = applyDefences(combat, hit) ?? (hit.amount > 0 ? askRules(combat, hit, mark) : undefined)
  if (refusal) return refusal
  if (combat.removals.unlessRemoved(target, mark) === 0) return noEntity(target)
  return combat.living.has(target) ? undefined : refuseLifeless(combat, target, combat.health.has(target) ? target : 0)
}

function announceDamage({ world, damaged }: CombatState, hit: Hit): void {
  damaged.publish({
    target: hit.target,
    attacker: hit.attacker,
    source: hit.source,
    type: tagName(world, hit.type),
    amount: hit.healthLost,
    absorbed: hit.shieldLost,
    attackerPlayerId: tagName(world, hit.playerId),
    direction: hit.direction ?? NO_DIRECTION,
  })
}
