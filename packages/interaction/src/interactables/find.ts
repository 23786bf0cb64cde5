import { coreOf, distanceBetween, getSerial, type Vec3 } from '@bitplay/core'
import { exists, isOutOfPlay, readPosition } from '@bitplay/core/plugin'
import { compareInteractables, type InteractableRank } from '@bitplay/rules'
import type { World } from 'bitecs'
import { interactionState, type InteractionState } from '../state.ts'
import { bodyOf, checkReach } from './reach.ts'

interface Candidate extends InteractableRank {
  readonly target: number
}

/**
 * The interactable that `who` would use now, or 0. Of those that are placed, enabled, in range and in sight it is the
 * one of highest priority, then the nearest, then the oldest. Its conditions may still refuse: ask `getPrompt`.
 * It looks at every enabled interactable, and casts rays only until one is clear.
 */
export function findInteractable(world: World, who: number): number {
  const state = interactionState(world)
  if (!exists(world, who) || isOutOfPlay(world, who)) return 0
  const ranked = findInRange(state, bodyOf(world, who)).sort(compareInteractables)
  return ranked.find(({ target }) => checkReach(world, who, target).ok)?.target ?? 0
}

function findInRange(state: InteractionState, body: number): Candidate[] {
  const { world, enabled, installed } = state
  const found: Candidate[] = []
  const feet: Vec3 = [0, 0, 0]
  const point: Vec3 = [0, 0, 0]
  if (!readPosition(world, body, feet)) return found
  const { range, priority } = installed.Interactable
  const { items, size } = enabled
  for (let i = nextCandidate(state, feet, 0); i < size; i = nextCandidate(state, feet, i + 1)) {
    const target = items[i]
    if (target === body || !readPosition(world, target, point)) continue
    const distance = distanceBetween(feet, point)
    if (distance > range[target]) continue
    found.push({ target, distance, priority: priority[target], serial: getSerial(world, target) })
  }
  return found
}

/** The first of `enabled` from `start` on that needs a closer look. One coordinate of a `Transform` rules out most. */
function nextCandidate(state: InteractionState, feet: Vec3, start: number): number {
  const { world, transforms, enabled, installed } = state
  const { items, size } = enabled
  const { x } = coreOf(world).Transform
  const { range } = installed.Interactable
  const own = feet[0]
  for (let i = start; i < size; i++) {
    const target = items[i]
    if (!transforms.has(target) || Math.abs(own - x[target]) <= range[target]) return i
  }
  return size
}
