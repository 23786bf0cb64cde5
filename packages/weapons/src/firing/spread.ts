import { cos, sin, type Vec3 } from '@bitplay/core'
import { vec3 } from 'gl-matrix'

/** A direction within `spread` of one of length 1, spread evenly over the cone, or over the fan if it `isFlat`. */
export function scatter(direction: Vec3, spread: number, isFlat: boolean, draw: () => number): Vec3 {
  if (spread === 0) return direction
  if (isFlat) return turn(direction, [-direction[1], direction[0], 0], spread * (2 * draw() - 1))
  const across = vec3.cross([0, 0, 0], direction, Math.abs(direction[0]) < 0.5 ? [1, 0, 0] : [0, 1, 0]) as Vec3
  vec3.normalize(across, across)
  const sideways = turn(across, vec3.cross([0, 0, 0], direction, across) as Vec3, 2 * Math.PI * draw())
  return turn(direction, sideways, spread * Math.sqrt(draw()))
}

/** Turns `from` towards another of length 1, which is at right angles to it. */
function turn(from: Vec3, towards: Vec3, angle: number): Vec3 {
  return vec3.scaleAndAdd([0, 0, 0], vec3.scale([0, 0, 0], from, cos(angle)), towards, sin(angle)) as Vec3
}
