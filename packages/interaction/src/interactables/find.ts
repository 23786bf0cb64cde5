import type { Vec3 } from '@bitplay/core'
import { exists, isOutOfPlay, readPosition } from '@bitplay/core/internal'
import { distanceBetween } from '@bitplay/rules'
import type { World } from 'bitecs'
import { bodyOf, checkReach } from './reach.ts'
import { interactionState, type InteractionState } from '../state.ts'

interface Candidate {
  readonly target: number
  readonly distance: number
}

/**
 * The interactable that `who` would use now, or 0. Of those that are placed, enabled, in range and in sight it is the
 * one of highest priority, then the nearest, then the oldest. Its conditions may still refuse: ask `getPrompt`.
 * It looks at every enabled interactable, and casts rays only until one is clear.
 */
export function findInteractable(world: World, who: number): number {
  const state = interactionState(world)
  const { core } = state
  if (!exists(core, who) || isOutOfPlay(core, who)) return 0
  const { priority } = state.installed.Interactable
  const { serials } = core
  const ranked = findInRange(state, bodyOf(core, who)).sort(
    (a, b) =>
      priority[b.target] - priority[a.target] || a.distance - b.distance || serials[a.target] - serials[b.target],
  )
  return ranked.find(({ target }) => checkReach(world, who, target).ok)?.target ?? 0
}

function findInRange(state: InteractionState, body: number): Candidate[] {
  const { core, enabled, installed } = state
  const found: Candidate[] = []
  const feet: Vec3 = [0, 0, 0]
  const point: Vec3 = [0, 0, 0]
  if (!readPosition(core, body, feet)) return found
  const { range } = installed.Interactable
  const { items, size } = enabled
  for (let i = sift(state, feet, 0); i < size; i = sift(state, feet, i + 1)) {
    const target = items[i]
    if (target === body || !readPosition(core, target, point)) continue
    const distance = distanceBetween(feet, point)
    if (distance <= range[target]) found.push({ target, distance })
  }
  return found
}

/** The first of `enabled` from `start` on that needs a closer look. One coordinate of a `Transform` rules out most. */
function sift({ core, enabled: { items, size }, installed }: InteractionState, feet: Vec3, start: number): number {
  const placed = core.space.store.has
  const { x } = core.space.Transform
  const { range } = installed.Interactable
  const own = feet[0]
  for (let i = start; i < size; i++) {
    const target = items[i]
    if (target >= placed.length || placed[target] === 0 || Math.abs(own - x[target]) <= range[target]) return i
  }
  return size
}
