// The short way for queued hits that only spare a friend, or wound an enemy. It gives what the pipeline would, and
// leaves every other hit to that. No users' code runs here, so what `pickHits` finds still holds in `landPicked`.

import { touch } from '@bitplay/core/internal'
import { getRelationByIds, getTeamId } from '@bitplay/teams'
import { mayBeAdjusted } from './damage/defence.ts'
import { ATTACKER, PLAYER_ID, STRIDE, TARGET, TEAM } from './damage/queue.ts'
import { noteHit } from './credit/history.ts'
import { drained } from './points.ts'
import { onAttack } from './reactions.ts'
import { isBehind } from './health/regen.ts'
import type { CombatState } from './state.ts'

/**
 * Fills `combat.batch` with the queued hits from `start` that are plain and land, and passes over those that friends
 * are spared. Returns the index of the first hit that is not plain, or `end`.
 */
export function pickHits(combat: CombatState, start: number, end: number): number {
  const { queued, living, batch } = combat
  const { world } = combat.core
  batch.size = 0
  if (!allowsPlainHits(combat)) return start
  const { ids, noted } = queued
  const { indexes, targets } = batch
  const sparesFriends = combat.installed.settings.friendlyFire === 0
  const anyNoted = noted.size > 0
  const anyAdjusted = combat.defended.members.size > 0 || combat.modifiers.bearers.size > 0
  let size = 0
  let index = start
  for (; index < end; index++) {
    const at = index * STRIDE
    const target = ids[at + TARGET]
    const attacker = ids[at + ATTACKER]
    if (!living.has(target) || attacker === target) break
    if (anyNoted && (noted.has(target) || noted.has(attacker))) break
    if (anyAdjusted && mayBeAdjusted(combat, target, attacker)) break
    const isFriend = getRelationByIds(world, ids[at + TEAM], getTeamId(world, target)) === 'friendly'
    // A living attacker is its own body, so its hit on a friend is no self-damage in disguise.
    if (!(sparesFriends && living.has(attacker)) && isFriend) break
    indexes[size] = index
    targets[size] = target
    // The next hit overwrites a friend's. An `if` here would be a branch that the processor often guesses wrong.
    size += 1 - +isFriend
  }
  batch.size = size
  return index
}

/** Lands the hits that `pickHits` found, up to the first that kills or is for no points. Returns that one's index. */
export function landPicked(combat: CombatState): number | undefined {
  const { core, history, recovering } = combat
  const { ids, amounts } = combat.queued
  const { indexes, targets, size } = combat.batch
  const { current, shield } = combat.Health
  const { times, playerIds } = history
  const now = core.clock.time
  const isTracked = core.tracking === true
  for (let i = 0; i < size; i++) {
    const index = indexes[i]
    const target = targets[i]
    const amount = amounts[index]
    const shieldBefore = shield[target]
    const absorbed = Math.min(shieldBefore, amount)
    const healthLeft = drained(current[target], amount - absorbed)
    if (amount === 0 || healthLeft === 0) return index
    if (isTracked) touch(combat.store, target)
    current[target] = healthLeft
    shield[target] = drained(shieldBefore, absorbed)
    noteHit(times, playerIds, target, ids[index * STRIDE + PLAYER_ID], now)
    if (isTracked && core.debug) history.confirmIds(target)
    recovering.add(target)
  }
  return undefined
}

/** Whether nothing in the world has a say in every hit, or wants to hear of each. */
function allowsPlainHits(combat: CombatState): boolean {
  const isHeard = combat.damaged.heard || combat.core.slots[onAttack.slot] !== undefined
  return !isHeard && !combat.defended.everyone && combat.core.statSources.list.length === 0 && !isBehind(combat)
}
