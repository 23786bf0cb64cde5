import { coreOf, cos, getEyePosition, getPosition, getSerial, isVisible, type Vec3 } from '@bitplay/core'
import { getCharacterIndex, isDestroyed, Nearby } from '@bitplay/core/plugin'
import { vec3 } from 'gl-matrix'
import type { WeaponDefinition } from '../definitions/define.ts'
import type { WeaponsState } from '../state.ts'
import type { Impact } from './impact.ts'

/** The characters that a swing reaches and that no obstacle hides, nearest first. `range` counts to their surface. */
export function findInArc(
  { world, up }: WeaponsState,
  body: number,
  eyes: Vec3,
  aim: Vec3,
  { range, melee }: WeaponDefinition,
): Impact[] {
  const feet = getPosition(world, body)!
  const index = getCharacterIndex(world)
  index.catchUp(1)
  const { ids, distances, size } = index.findReaching(feet, range, new Nearby())
  const impacts: Impact[] = []
  for (let i = 0; i < size; i++) {
    const eid = ids[i]
    const position = getPosition(world, eid)
    if (!position || eid === body || isDestroyed(world, eid)) continue
    const direction = vec3.subtract([0, 0, 0], position, feet) as Vec3
    if (!isInArc(aim, direction, melee!.arc, up)) continue
    if (!isVisible(world, eyes, position) && !isVisible(world, eyes, getEyePosition(world, eid)!)) continue
    const distance = Math.max(0, distances[i] - coreOf(world).Character.radius[eid])
    impacts.push({ eid, position, distance, part: 'part.body', direction })
  }
  return impacts.sort((a, b) => a.distance - b.distance || getSerial(world, a.eid) - getSerial(world, b.eid))
}

/** As seen from above. One who stands on the very spot is in every arc, and an aim straight up or down covers all. */
function isInArc(aim: Vec3, direction: Vec3, arc: number, up: 1 | 2): boolean {
  const [ahead, towards] = [aim.with(up, 0) as Vec3, direction.with(up, 0) as Vec3]
  // Rounding must not leave out one who stands exactly on the edge, nor one behind a full circle.
  return vec3.dot(ahead, towards) >= (cos(arc / 2) - 1e-9) * vec3.length(ahead) * vec3.length(towards)
}
