import { OK, refuse, type CoreReason, type Result, type Vec3 } from '@bitplay/core'
import {
  characterOf,
  exists,
  isDoomed,
  isLineClear,
  isOutOfPlay,
  noEntity,
  readPosition,
  type CoreState,
} from '@bitplay/core/internal'
import { distanceBetween } from '@bitplay/rules'
import type { World } from 'bitecs'
import { aimAt } from '../behaviours.ts'
import { notInteractable } from './setup.ts'
import { interactionState, type InteractionState } from '../state.ts'

/** Why someone cannot get at an interactable. */
export type ReachReason =
  | CoreReason
  | 'core.out-of-play'
  | 'interaction.no-interactable'
  | 'interaction.disabled'
  | 'interaction.out-of-range'
  | 'interaction.out-of-sight'

/** The entity that stands in the world for `who`. */
export function bodyOf(core: CoreState, who: number): number {
  return characterOf(core, who) || who
}

/** Whether `who` is in play, and has an enabled interactable within its range and in sight. */
export function checkReach(world: World, who: number, target: number): Result<object, ReachReason> {
  const state = interactionState(world)
  const { core } = state
  if (!exists(core, who)) return noEntity(who)
  if (!exists(core, target) || isDoomed(core, target)) return noEntity(target)
  if (state.store.has[target] !== 1) return notInteractable(target)
  if (isOutOfPlay(core, who)) return refuse('core.out-of-play', 'You are not in play.')
  if (!state.enabled.has(target)) return refuse('interaction.disabled', 'It cannot be used now.')
  const range = state.installed.Interactable.range[target]
  if (range === Infinity) return OK
  const body = bodyOf(core, who)
  const feet: Vec3 = [0, 0, 0]
  const point: Vec3 = [0, 0, 0]
  if (!readPosition(core, body, feet)) return unplaced(body)
  if (!readPosition(core, target, point)) return unplaced(target)
  if (distanceBetween(feet, point) > range) return refuse('interaction.out-of-range', 'It is too far away.')
  if (!isInSight(state, eyeOf(core, body, feet), target, point)) {
    return refuse('interaction.out-of-sight', 'Something is in the way.')
  }
  return OK
}

function unplaced(eid: number): Result<object, ReachReason> {
  return refuse('interaction.out-of-range', `Entity ${eid} has no position, so nothing is in range of it.`)
}

function eyeOf({ players, space }: CoreState, body: number, feet: Vec3): Vec3 {
  const eye: Vec3 = [...feet]
  if (players.characterStore.has[body] === 1) eye[space.up] += players.Character.eyeHeight[body]
  return eye
}

/** Whether the line is clear as far as the target's surface. It overwrites `point`, the target's position. */
function isInSight(state: InteractionState, eye: Vec3, target: number, point: Vec3): boolean {
  aimAt(state, target, eye, point)
  const radius = state.installed.Interactable.radius[target]
  const distance = distanceBetween(eye, point)
  if (distance <= radius) return true
  for (let axis = 0; axis < 3; axis++) point[axis] += ((eye[axis] - point[axis]) * radius) / distance
  return isLineClear(state.core, eye, point)
}
