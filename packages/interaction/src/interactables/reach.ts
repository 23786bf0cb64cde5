import {
  checkCanAct,
  coreOf,
  distanceBetween,
  getCharacter,
  isVisible,
  OK,
  refuse,
  type CoreReason,
  type Result,
  type Vec3,
} from '@bitplay/core'
import { exists, isDestroyed, noEntity, readPosition } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { interactionState, type InteractionState } from '../state.ts'
import { moveToSightPoint } from '../uses/effects.ts'
import { notInteractable, RADIUS_METRES } from './setup.ts'

/** Why someone cannot get at an interactable. */
export type ReachReason =
  | CoreReason
  | 'core.out-of-play'
  | 'interaction.no-interactable'
  | 'interaction.disabled'
  | 'interaction.out-of-range'
  | 'interaction.out-of-sight'

/** The entity that stands in the world for `who`. */
export function bodyOf(world: World, who: number): number {
  return getCharacter(world, who) || who
}

/** Whether `who` can act, with `target` enabled, in range and in sight. It asks no conditions, costs or cooldown. */
export function checkReach(world: World, who: number, target: number): Result<object, ReachReason> {
  const state = interactionState(world)
  if (!exists(world, who)) return noEntity(who)
  if (!exists(world, target) || isDestroyed(world, target)) return noEntity(target)
  if (!state.interactables.has(target)) return notInteractable(target)
  const able = checkCanAct(world, who)
  if (!able.ok) return able
  if (!state.enabled.members.has(target)) return refuse('interaction.disabled', 'It cannot be used now.')
  const range = state.installed.Interactable.range[target]
  if (range === Infinity) return OK
  const body = bodyOf(world, who)
  const feet: Vec3 = [0, 0, 0]
  const point: Vec3 = [0, 0, 0]
  if (!readPosition(world, body, feet)) return unplaced(body)
  if (!readPosition(world, target, point)) return unplaced(target)
  if (distanceBetween(feet, point) > range) return refuse('interaction.out-of-range', 'It is too far away.')
  if (!isInSight(state, eyeOf(world, body, feet), target, point)) {
    return refuse('interaction.out-of-sight', 'Something is in the way.')
  }
  return OK
}

function unplaced(eid: number): Result<object, ReachReason> {
  return refuse('interaction.out-of-range', `Entity ${eid} has no position, so nothing is in range of it.`)
}

/** `getEyePosition` would ask the host for the feet a second time. */
function eyeOf(world: World, body: number, feet: Vec3): Vec3 {
  const { Character, settings } = coreOf(world)
  const eye: Vec3 = [...feet]
  if (getCharacter(world, body) === body) eye[settings.up === 'y' ? 1 : 2] += Character.eyeHeight[body]
  return eye
}

/** Whether the line is clear as far as the target's surface. It overwrites `point`, the target's position. */
function isInSight(state: InteractionState, eye: Vec3, target: number, point: Vec3): boolean {
  moveToSightPoint(state, target, eye, point)
  return isClearUpTo(state.world, eye, point, state.installed.Interactable.radius[target])
}

/** Whether the feet or the eyes of `who` have a clear line to a thing, so that neither a kerb nor a table hides it. */
export function isOpenTo(world: World, who: number, target: number): boolean {
  const [feet, point]: Vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
  ]
  const body = bodyOf(world, who)
  if (!readPosition(world, body, feet) || !readPosition(world, target, point)) return false
  const radius = RADIUS_METRES * coreOf(world).settings.unitsPerMetre
  const sees = (from: Vec3): boolean => isClearUpTo(world, from, [...point], radius)
  return sees(eyeOf(world, body, feet)) || sees(feet) || isEnclosed(world, point, radius)
}

/** A thing inside an obstacle, such as its own collider, is hidden from everywhere. Nobody could ever touch it. */
function isEnclosed(world: World, point: Vec3, radius: number): boolean {
  const isBlocked = (axis: number, by: number): boolean =>
    !isVisible(world, point, point.map((part, i) => (i === axis ? part + by : part)) as Vec3)
  return [0, 1, 2].every((axis) => isBlocked(axis, radius) && isBlocked(axis, -radius))
}

/** Whether a line is clear until `radius` short of `point`, which it overwrites. */
function isClearUpTo(world: World, eye: Vec3, point: Vec3, radius: number): boolean {
  const distance = distanceBetween(eye, point)
  if (distance <= radius) return true
  // `vec3.lerp` divides first, and that rounding could leave the point just inside a tile of this very radius.
  for (let axis = 0; axis < 3; axis++) point[axis] += ((eye[axis] - point[axis]) * radius) / distance
  return isVisible(world, eye, point)
}
