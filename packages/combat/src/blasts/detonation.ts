// How a blast becomes a hit on each of its targets.

import { characterOf, isLineClear, isOutOfPlay, sortBySerial } from '@bitplay/core/internal'
import { distanceBetween, type Vec3 } from '@bitplay/rules'
import { findTargets, locate } from './search.ts'
import { unitOf } from '../damage/direction.ts'
import { dealHit } from '../damage/pipeline.ts'
import { falloff, type Falloff } from '../points.ts'
import { prefetchBlast } from '../damage/prefetch.ts'
import type { CombatState } from '../state.ts'

/** Up to this many targets are sorted by insertion. */
const FEW = 24

/** A checked blast, with its credit. Tags are ids here; the epochs tell whether an id still means the same entity. */
export interface Blast extends Falloff {
  readonly centre: Readonly<Vec3>
  readonly amount: number
  readonly throughObstacles: boolean
  readonly type: number
  readonly source: number
  readonly sourceEpoch: number
  readonly attacker: number
  readonly attackerEpoch: number
  readonly team: number
  readonly playerId: number
}

/** Sets off blasts in order. They find their targets where those stand now. The caller holds the queue open. */
export function detonateAll(combat: CombatState, blasts: readonly Blast[]): void {
  const newest = combat.core.lastSerial
  const targets = findTargets(combat, blasts)
  blasts.forEach((blast, index) => detonate(combat, blast, targets[index], newest))
}

/**
 * Hits the targets oldest first, and returns those that it hurt. The caller holds the queue open.
 * `newest` is the last serial from when they were found: a target with a later one has taken over a removed one's id.
 */
export function detonate(
  combat: CombatState,
  blast: Blast,
  targets: number[],
  newest = combat.core.lastSerial,
): number[] {
  const { core } = combat
  const hurt: number[] = []
  const at: Vec3 = [0, 0, 0]
  prefetchBlast(combat, targets)
  for (const target of sortTargets(combat, targets)) {
    try {
      const amount = amountFor(combat, blast, target, at)
      if (amount === 0 || !combat.living.has(target) || core.serials[target] > newest) continue
      aimBlast(combat, blast, target, at)
      combat.hit.amount = amount
      if (dealHit(combat, combat.hit)) hurt.push(target)
    } catch (error) {
      // From the host's obstacles or positions. Like a rule's error, it costs only this hit.
      core.queue.fail(error)
    }
  }
  return hurt
}

/** Oldest first. Most blasts reach a handful, for which calling a comparator costs more than sorting by insertion. */
function sortTargets({ core }: CombatState, targets: number[]): number[] {
  if (targets.length > FEW) return sortBySerial(core, targets)
  const { serials } = core
  for (let next = 1; next < targets.length; next++) {
    const target = targets[next]
    let at = next
    for (; at > 0 && serials[targets[at - 1]] > serials[target]; at--) targets[at] = targets[at - 1]
    targets[at] = target
  }
  return targets
}

/** The points that reach a target, whose position is left in `at`. */
function amountFor(combat: CombatState, blast: Blast, target: number, at: Vec3): number {
  if (!combat.living.has(target) || isOutOfPlay(combat.core, target) || !locate(combat.core, target, at)) return 0
  const amount = blast.amount * falloff(blast, distanceBetween(blast.centre, at))
  return amount > 0 && (blast.throughObstacles || isExposed(combat, blast, target, at)) ? amount : 0
}

/** A character is exposed if its feet or its eyes are, so that a kerb is no cover. */
function isExposed({ core }: CombatState, { centre }: Blast, target: number, feet: Readonly<Vec3>): boolean {
  if (isLineClear(core, centre, feet)) return true
  const character = characterOf(core, target)
  if (character === 0) return false
  const eyes: Vec3 = [...feet]
  eyes[core.space.up] += core.players.Character.eyeHeight[character]
  return isLineClear(core, centre, eyes)
}

function aimBlast({ core, hit, damaged, rules }: CombatState, blast: Blast, target: number, at: Readonly<Vec3>): void {
  const { centre, source, attacker } = blast
  const isDirectionRead = damaged.heard || rules.list.length > 0
  hit.target = target
  hit.type = blast.type
  hit.source = core.epochs[source] === blast.sourceEpoch ? source : 0
  hit.attacker = core.epochs[attacker] === blast.attackerEpoch ? attacker : 0
  hit.team = blast.team
  hit.playerId = blast.playerId
  hit.direction = isDirectionRead ? unitOf([at[0] - centre[0], at[1] - centre[1], at[2] - centre[2]]) : undefined
}
