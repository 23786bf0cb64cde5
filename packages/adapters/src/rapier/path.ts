import { getOpenAlpha } from '@bitplay/locks'
import type { World } from 'bitecs'
import { findBody } from './doors.ts'
import { canMove } from './engine.ts'
import { readPanel, travelOf } from './panel.ts'
import { querySolids, type Predicate } from './queries.ts'
import { rapierState } from './state.ts'

/** The poses that are tried lie closer together than a character is wide. */
const GAP_METRES = 0.4
const MOST_GAPS = 64

/**
 * Whether a dynamic or kinematic body is anywhere on the panel's way from where it is to closed. Sensors and other
 * doors do not count. False without `addDoorCollider`. It is made for `addDoorBlocker`.
 */
export function isDoorPathBlocked(world: World, door: number): boolean {
  const state = rapierState(world)
  const { settings, rapier, physics, space, byHandle, stance } = state
  const panel = findBody(state, door) && readPanel(world, door)
  if (!panel) return false
  const [x, y, z] = space.halvesOf(panel).map((half) => Math.max(half - stance.skin, half / 2))
  const box = new rapier.Cuboid(x, y, z)
  const isBody: Predicate = (collider) => canMove(collider) && !byHandle.has(collider.handle)
  const alpha = getOpenAlpha(world, door)
  const gaps = Math.min(1 + Math.floor((alpha * travelOf(panel)) / (GAP_METRES * settings.unitsPerMetre)), MOST_GAPS)
  for (let i = 0; i <= gaps; i++) {
    const pose = space.poseOf(panel, (alpha * i) / gaps)
    if (querySolids(state, isBody, (...filter) => physics.intersectionWithShape(...pose, box, ...filter))) return true
  }
  return false
}
