import { onRollback } from '@bitplay/core'
import { beginBatch, endBatch, guard } from '@bitplay/core/plugin'
import { friendlyFireShare } from '@bitplay/rules'
import type { World } from 'bitecs'
import { detonateAll } from '../blasts/detonation.ts'
import { combatState, type CombatState } from '../state.ts'
import type { Hit } from './hit.ts'
import { dealHit, finishHit, mayBeAdjusted, writeHits } from './pipeline.ts'
import { BATCH, prefetchHits } from './prefetch.ts'

/** Deals the queued hits, then the queued blasts, each oldest first. Those that are queued meanwhile wait for its next run. */
export function damageSystem(world: World): void {
  const combat = combatState(world)
  const { queued } = combat
  if (queued.draining || (queued.size === 0 && combat.blasts.length === 0)) return
  const detonate = combat.blasts.length > 0 ? takeBlasts(combat) : undefined
  beginBatch(world)
  queued.draining = true
  if (queued.size > 0) drain(combat, queued.size)
  if (detonate) guard(world, detonate)
  queued.draining = false
  endBatch(world)
}

/** Empties the queue of blasts, and returns the function that sets them off. */
function takeBlasts(combat: CombatState): () => void {
  const blasts = combat.blasts.splice(0)
  onRollback(combat.world, () => void (combat.blasts = blasts))
  return () => detonateAll(combat, blasts)
}

function drain(combat: CombatState, count: number): void {
  const { world, view, queued } = combat
  const copies = view.inTransaction ? queued.copy() : undefined
  for (let start = 0; start < count; start += BATCH) dealBatch(combat, start, Math.min(count, start + BATCH))
  queued.shift(count)
  if (copies) onRollback(world, () => queued.unshift(copies))
}

/** Writes the hits in runs. A run ends wherever users' code may run, since that can change anything. */
function dealBatch(combat: CombatState, start: number, end: number): void {
  const { queued, selected } = combat
  for (let index = start; index < end; index++) {
    // Where a rule sees every hit, looking for a run before each would be wasted.
    if (index > start && mayBeAdjusted(combat, queued.hits[index].target)) {
      if (isTargetAlive(combat, queued.hits[index])) dealHit(combat, queued.hits[index])
      continue
    }
    const stop = selectHits(combat, index, end)
    if (index === start) prefetchHits(combat, stop, end)
    const last = selected.size > 0 ? writeHits(combat, selected.hits, selected.size) : undefined
    index = last?.index ?? stop
    if (last) guardFinish(combat, last)
    else if (stop < end) dealHit(combat, queued.hits[stop])
  }
}

/** Whether a queued hit's target still lives the life that was meant. */
function isTargetAlive({ queued, removals, living }: CombatState, hit: Hit): boolean {
  if (removals.anySince(hit.mark)) queued.clearStale(hit)
  return living.has(hit.target)
}

/** Apart from `dealBatch`, which would otherwise allocate for the closure on every hit. */
function guardFinish(combat: CombatState, hit: Hit): void {
  guard(combat.world, () => finishHit(combat, hit))
}

/**
 * Fills `combat.selected` with the hits that `resolveHit` would leave as they are, and passes over those that it would
 * refuse as friendly fire. Returns the index of the first hit that needs it, or `end`.
 */
function selectHits(combat: CombatState, start: number, end: number): number {
  const { queued, living, teams, selected } = combat
  const sparesFriends = friendlyFireShare('friendly', false, combat.installed.settings.friendlyFire) === 0
  // While `onAttack` has callbacks, every hit ends its run.
  const runsUsersCode = teams.hasHooks || combat.attackReactions.list.length > 0 || combat.explained.heard
  const { hits } = queued
  let size = 0
  let index = start
  for (; index < end; index++) {
    const hit = hits[index]
    if (!isTargetAlive(combat, hit)) continue
    const { target, attacker, team } = hit
    if (runsUsersCode || attacker === target || mayBeAdjusted(combat, target)) break
    const isFriendly = team !== 0 && teams.relation(team, teams.idOf(target)) === 'friendly'
    // A living attacker is its own body, so its hit on a friend is no self-damage in disguise.
    if (!(sparesFriends && living.has(attacker)) && isFriendly) break
    hit.friendly = false
    hit.spared = 0
    hit.index = index
    selected.hits[size] = hit
    // Branchless, to avoid mispredictions: the next hit overwrites a friend's.
    size += 1 - +isFriendly
  }
  selected.size = size
  return index
}
