import { checkCanAct, getSerial, type Vec3 } from '@bitplay/core'
import { checkOptions, exists, is, readPosition, type Checks } from '@bitplay/core/plugin'
import { compareInteractables, type InteractableRank } from '@bitplay/rules'
import type { World } from 'bitecs'
import { interactionState, type InteractionState } from '../state.ts'
import { checkUse } from '../uses/use.ts'
import { bodyOf, checkReach } from './reach.ts'

/** The options of `findInteractable`. */
export interface FindInteractableOptions {
  /** Whether one that `who` can use now goes before any that would refuse, whatever their priority. Default false. */
  preferAvailable?: boolean
}

const CHECKS: Checks<FindInteractableOptions> = { preferAvailable: is.boolean }

interface Candidate extends InteractableRank {
  readonly target: number
}

/**
 * The interactable that `who` would use now, or 0. Of those that are placed, enabled, in range and in sight it is the
 * one of highest priority, then the nearest, then the oldest. Its conditions may still refuse: ask `getPrompt`.
 * It casts rays only until it has its answer. Throws for a bad option.
 */
export function findInteractable(world: World, who: number, options?: FindInteractableOptions): number {
  const state = interactionState(world)
  checkOptions('findInteractable', options, CHECKS)
  if (!exists(world, who) || !checkCanAct(world, who).ok) return 0
  let firstInReach = 0
  for (const { target } of findInRange(state, bodyOf(world, who)).sort(compareInteractables)) {
    if (!checkReach(world, who, target).ok) continue
    if (!options?.preferAvailable || checkUse(state, who, target).ok) return target
    firstInReach ||= target
  }
  return firstInReach
}

function findInRange({ world, enabled, results, installed }: InteractionState, body: number): Candidate[] {
  const found: Candidate[] = []
  const feet: Vec3 = [0, 0, 0]
  if (!readPosition(world, body, feet)) return found
  enabled.catchUp(1)
  const nearby = enabled.findReaching(feet, 0, results.take())
  results.giveBack(nearby)
  const { ids, distances, size } = nearby
  const { priority } = installed.Interactable
  for (let i = 0; i < size; i++) {
    const target = ids[i]
    if (target === body) continue
    found.push({ target, distance: distances[i], priority: priority[target], serial: getSerial(world, target) })
  }
  return found
}
