import { getSerial, type Vec3 } from '@bitplay/core'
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
 * It casts rays only until one is clear.
 */
export function findInteractable(world: World, who: number): number {
  const state = interactionState(world)
  if (!exists(world, who) || isOutOfPlay(world, who)) return 0
  const ranked = findInRange(state, bodyOf(world, who)).sort(compareInteractables)
  return ranked.find(({ target }) => checkReach(world, who, target).ok)?.target ?? 0
}

function findInRange({ world, enabled, nearby, installed }: InteractionState, body: number): Candidate[] {
  const found: Candidate[] = []
  const feet: Vec3 = [0, 0, 0]
  if (!readPosition(world, body, feet)) return found
  enabled.catchUp(1)
  const { ids, distances, size } = enabled.findReaching(feet, 0, nearby)
  const { priority } = installed.Interactable
  for (let i = 0; i < size; i++) {
    const target = ids[i]
    if (target === body) continue
    found.push({ target, distance: distances[i], priority: priority[target], serial: getSerial(world, target) })
  }
  return found
}
