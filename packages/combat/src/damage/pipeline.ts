// The one way that every hit takes: direct, queued, or from a blast or an effect.

import type { Refusal } from '@bitplay/core'
import { deferError, noEntity, reportFinding, runReactions } from '@bitplay/core/plugin'
import { friendlyFireShare, splitDamage, type Relation } from '@bitplay/rules'
import { isSelfInflicted } from '../credit/kills.ts'
import { endLife } from '../health/life.ts'
import { healthOf, isBehind, shieldOf } from '../health/regen.ts'
import { onAttack } from '../reactions.ts'
import { friendlyFireBy, refuseLifeless, type DamageReason } from '../refusals.ts'
import type { CombatState } from '../state.ts'
import { applyDefences, mayBeDefended } from './defence.ts'
import { NO_DIRECTION } from './direction.ts'
import { changeAmount, type DamageStep, type Hit } from './hit.ts'
import { askLethalHooks } from './lethal.ts'
import { describeHit, foreseeOutcome } from './outcome.ts'
import { askRules } from './rules.ts'

/**
 * Works out how much of a hit lands on its living target. The order is: friendly fire, invulnerability, the attacker's
 * effects, the target's effects, resistances, armour; rules come between them. Only a lethal hook changes anything.
 */
export function resolveHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  hit.spared = 0
  return mayBeAdjusted(combat, hit.target) ? adjustHit(combat, hit) : applyFriendlyFire(combat, hit)
}

/** `resolveHit` for one that is about to be written, of which `HitExplained` tells. */
export function resolveRealHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  return combat.explained.heard ? explainHit(combat, hit) : resolveHit(combat, hit)
}

function explainHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { target, amount } = hit
  const steps: DamageStep[] = (hit.steps = [])
  try {
    const refusal = resolveHit(combat, hit)
    const text = describeHit(steps, refusal ?? foreseeOutcome(combat, hit))
    combat.explained.publish({ target, attacker: hit.attacker, amount, type: combat.view.tagNames[hit.type], text })
    return refusal
  } finally {
    hit.steps = undefined
    hit.shieldStep = -1
  }
}

/** Whether anything but friendly fire has a say in hits on a target. */
export function mayBeAdjusted(combat: CombatState, target: number): boolean {
  return combat.rules.concerns(target) || mayBeDefended(combat, target) || combat.lethalHooks.concerns(target)
}

/**
 * Takes resolved hits from shields and health, and runs no users' code. It stops after a hit that needs `finishHit`,
 * and returns that one. Call it inside a batch.
 */
export function writeHits(combat: CombatState, hits: readonly Hit[], count: number): Hit | undefined {
  const { Health, health, history, recovering, damaged, split } = combat
  const { current, shield } = Health
  const now = combat.view.time
  const behind = isBehind(combat)
  const hasReactions = combat.attackReactions.list.length > 0
  for (let i = 0; i < count; i++) {
    const hit = hits[i]
    const { target, amount } = hit
    // Ahead of the split, which a check in a follower of edits could overwrite.
    if (amount !== 0) health.edit(target)
    if (behind) splitDamage(amount, healthOf(combat, target), shieldOf(combat, target), split)
    else splitDamage(amount, current[target], shield[target], split)
    if (amount === 0) continue
    current[target] = split.healthLeft === 0 ? hit.spared : split.healthLeft
    const kills = current[target] === 0
    shield[target] = split.shieldLeft
    history.note(target, hit.friendly || kills ? 0 : hit.playerId, now)
    if (behind) Health.regenAt[target] = now
    if (damaged.heard) announceDamage(combat, hit)
    if (kills) return hit
    // Asking whether it regenerates at all would cost four more columns; `regenSystem` drops it if not.
    recovering.add(target)
    if (hasReactions) return hit
  }
  return undefined
}

/** What follows a hit that was written: its target's death, and the reactions to the attack. */
export function finishHit(combat: CombatState, hit: Hit): void {
  const { target, attacker } = hit
  if (combat.Health.current[target] === 0) endLife(combat, hit)
  if (attacker !== 0 && attacker !== target) runReactions(combat.world, onAttack, attacker)
}

/**
 * The whole pipeline, for a system. Returns whether the hit took anything.
 * What users' code throws waits for the system's end, and costs only this hit.
 */
export function dealHit(combat: CombatState, hit: Hit): boolean {
  try {
    const refusal = resolveRealHit(combat, hit)
    // Nobody gets this refusal.
    if (refusal?.reason === 'core.bad-answer') reportFinding(combat.world, `entity ${hit.target}: ${refusal.message}`)
    if (refusal !== undefined || hit.amount === 0) return false
    if (writeHits(combat, [hit], 1)) finishHit(combat, hit)
    return true
  } catch (error) {
    deferError(combat.world, error)
    return false
  }
}

/** The first stage: lessens a friend's hit, or refuses it. It asks team hooks. */
export function applyFriendlyFire(combat: CombatState, hit: Hit): Refusal<'combat.friendly-fire'> | undefined {
  const relation = findRelation(combat, hit)
  const isFriendly = (hit.friendly = relation === 'friendly')
  // The rarer ways to hurt oneself matter only among friends, so a hit on an enemy does not pay for them.
  const share = friendlyFireShare(
    relation,
    isFriendly && isSelfInflicted(combat, hit),
    combat.installed.settings.friendlyFire,
  )
  return share === 1 ? undefined : spareFriend(combat, hit, share)
}

function findRelation({ teams }: CombatState, { target, attacker, team }: Hit): Relation {
  if (attacker === target) return 'friendly'
  return team === 0 ? 'hostile' : teams.relation(team, teams.idOf(target))
}

function spareFriend(combat: CombatState, hit: Hit, share: number): Refusal<'combat.friendly-fire'> | undefined {
  changeAmount(hit, 'friendly-fire', hit.amount * share)
  return share === 0 ? friendlyFireBy(combat, hit.team) : undefined
}

/** All stages, with those that ask users' code, which may kill or remove the target. */
function adjustHit(combat: CombatState, hit: Hit): Refusal<DamageReason> | undefined {
  const { target } = hit
  const { hasPlacedRules } = combat
  const mark = combat.removals.mark()
  const refusal =
    (hasPlacedRules ? askRules(combat, hit, 'friendly-fire', mark) : undefined) ??
    applyFriendlyFire(combat, hit) ??
    (hasPlacedRules || mayBeDefended(combat, target) ? applyDefences(combat, hit, mark) : undefined) ??
    askRules(combat, hit, 'shield', mark) ??
    (hasPlacedRules ? askRulesPastShield(combat, hit, mark) : undefined) ??
    (combat.lethalHooks.concerns(target) ? askLethalHooks(combat, hit, mark) : undefined)
  if (refusal) return refusal
  if (combat.removals.unlessRemoved(target, mark) === 0) return noEntity(target)
  return combat.living.has(target) ? undefined : refuseLifeless(combat, target, combat.health.has(target) ? target : 0)
}

/** The rules before `health` are asked about the points that the shield lets through. */
function askRulesPastShield(combat: CombatState, hit: Hit, mark: number): Refusal<DamageReason> | undefined {
  const whole = hit.amount
  const { shieldLost } = splitDamage(whole, Infinity, shieldOf(combat, hit.target))
  hit.shieldStep = hit.steps?.length ?? -1
  hit.amount = whole - shieldLost
  const refusal = askRules(combat, hit, 'health', mark)
  hit.amount = hit.amount === whole - shieldLost ? whole : hit.amount + shieldLost
  return refusal
}

function announceDamage({ view, damaged, split, removals }: CombatState, hit: Hit): void {
  const payload = {
    target: hit.target,
    attacker: hit.attacker,
    source: hit.source,
    type: view.tagNames[hit.type],
    part: view.tagNames[hit.part],
    amount: split.healthLost,
    absorbed: split.shieldLost,
    attackerPlayerId: view.tagNames[hit.playerId],
    direction: hit.direction ?? NO_DIRECTION,
  }
  damaged.publish(payload, !removals.anySince(hit.mark))
}
