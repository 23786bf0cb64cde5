// How a blast becomes a hit on each of its targets.

import { getCharacter, getEyePosition, getPosition, getSerial, isVisible } from '@bitplay/core'
import { deferError, hasSightBlockers, isOutOfPlay, Nearby, readPosition, sortBySerial } from '@bitplay/core/plugin'
import { blastFalloff, distanceBetween, type BlastShape, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import type { CreditIds } from '../credit/sources.ts'
import { unitOf } from '../damage/direction.ts'
import { borrowHit, type Hit } from '../damage/hit.ts'
import { dealHit } from '../damage/pipeline.ts'
import { prefetchBlast } from '../damage/prefetch.ts'
import type { CombatState } from '../state.ts'

/** Up to this many targets are sorted by insertion. */
const FEW = 24

/** A checked blast, with its credit. Tags are ids here. */
export interface Blast extends BlastShape, Readonly<CreditIds> {
  readonly centre: Readonly<Vec3>
  readonly amount: number
  readonly throughObstacles: boolean
  readonly type: number
  readonly source: number
  /** When the credit was taken, as `Removals` counts. */
  readonly mark: number
}

/** Sets off blasts in order, on the targets where those stand now. Returns whom each hurt. Call it inside a batch. */
export function detonateAll(combat: CombatState, blasts: readonly Blast[]): number[][] {
  const foundAt = combat.removals.mark()
  return findTargets(combat, blasts).map((targets, index) => detonate(combat, blasts[index], targets, foundAt))
}

/** For each blast, the living that are within it now. */
function findTargets({ livingIndex }: CombatState, blasts: readonly Blast[]): number[][] {
  const nearby = new Nearby()
  livingIndex.catchUp(blasts.length)
  return blasts.map(({ centre, radius }) => livingIndex.findNear(centre, radius, nearby).toArray())
}

/** Fills `out` with where a body is. A player that holds the health itself is where its character is. */
function locate({ world, controller }: CombatState, eid: number, out: Vec3): boolean {
  return controller.has(eid) ? getPosition(world, eid, out) !== undefined : readPosition(world, eid, out)
}

/** Hits the targets oldest first. One that was removed since the mark `foundAt` is left out: its id may be reused. */
function detonate(combat: CombatState, blast: Blast, targets: number[], foundAt: number): number[] {
  const hit = borrowHit(combat)
  const hurt: number[] = []
  const at: Vec3 = [0, 0, 0]
  prefetchBlast(combat, targets)
  for (const target of sortTargets(combat.world, targets)) {
    try {
      hit.amount = amountFor(combat, blast, target, at)
      hit.target = combat.removals.unlessRemoved(target, foundAt)
      if (hit.amount === 0 || !combat.living.has(hit.target)) continue
      fillHit(combat, blast, at, hit)
      if (dealHit(combat, hit)) hurt.push(target)
    } catch (error) {
      // From the host's obstacles or positions. Like a rule's error, it costs only this hit.
      deferError(combat.world, error)
    }
  }
  combat.spareHit = hit
  return hurt
}

/** Oldest first. Most blasts reach a handful, for which calling a comparator costs more than sorting by insertion. */
function sortTargets(world: World, targets: number[]): number[] {
  if (targets.length > FEW) return sortBySerial(world, targets)
  for (let next = 1; next < targets.length; next++) {
    const target = targets[next]
    const serial = getSerial(world, target)
    let at = next
    for (; at > 0 && getSerial(world, targets[at - 1]) > serial; at--) targets[at] = targets[at - 1]
    targets[at] = target
  }
  return targets
}

/** The points that reach a target, whose position is left in `at`. */
function amountFor(combat: CombatState, blast: Blast, target: number, at: Vec3): number {
  if (!combat.living.has(target) || isOutOfPlay(combat.world, target) || !locate(combat, target, at)) return 0
  const amount = blast.amount * blastFalloff(blast, distanceBetween(blast.centre, at))
  return amount > 0 && (blast.throughObstacles || isExposed(combat, blast, target, at)) ? amount : 0
}

/** A character is exposed if its feet or its eyes are, so that a kerb is no cover. */
function isExposed({ world }: CombatState, { centre }: Blast, target: number, feet: Readonly<Vec3>): boolean {
  if (!hasSightBlockers(world) || isVisible(world, centre, feet)) return true
  const eyes = getCharacter(world, target) !== 0 && getEyePosition(world, target)
  return !!eyes && isVisible(world, centre, eyes)
}

function fillHit(combat: CombatState, blast: Blast, at: Readonly<Vec3>, hit: Hit): void {
  const isDirectionRead = combat.damaged.heard || combat.rules.concerns(hit.target)
  hit.type = blast.type
  hit.part = 0
  hit.source = combat.removals.unlessRemoved(blast.source, blast.mark)
  hit.attacker = combat.removals.unlessRemoved(blast.attacker, blast.mark)
  hit.team = blast.team
  hit.playerId = blast.playerId
  hit.direction = isDirectionRead ? unitOf(vec3.subtract([0, 0, 0], at, blast.centre)) : undefined
}
