import type { Vec3 } from '@bitplay/core'
import { vec3 } from 'gl-matrix'
import { fromGround, toGround, type Point } from '../geometry.ts'
import type { LevelDoor } from '../level.ts'
import type { Triangles } from './meshes/triangles.ts'

/** The thickness of a door that is a flat plane, as a fraction of its width. */
const MIN_THICKNESS = 0.01
/** How far an origin may lie from the hinge without a warning, beyond the thickness, as a fraction of the width. */
const HINGE_TOLERANCE = 0.1

interface Panel extends Pick<LevelDoor, 'position' | 'facing' | 'size'> {
  readonly isOriginAtHinge: boolean
}

/** The upright box round a door's meshes, hinged at the edge nearer to `origin`. `undefined` if they do not stand up. */
export function measurePanel(meshes: readonly Triangles[], origin: Vec3, up: 'y' | 'z'): Panel | undefined {
  const upward: Vec3 = up === 'y' ? [0, 1, 0] : [0, 0, 1]
  const normal = fromGround(mainNormalOf(meshes, up), up)
  const sideways = vec3.cross([0, 0, 0], upward, normal) as Vec3
  const [along, rise, across] = [sideways, upward, normal].map((axis) => spanOf(meshes, axis))
  const [width, height] = [along.length, rise.length]
  if (!(width > 1e-20 && height > across.length && height > 1e-20)) return undefined
  const position = [0, 1, 2].map(
    (i) => sideways[i] * along.middle + upward[i] * rise.least + normal[i] * across.middle + 0,
  ) as Vec3
  // A door hinges at the start of `up × facing`, so turning it round moves the hinge to the other edge.
  const offset = vec3.dot(origin, sideways) - along.middle
  const sign = offset > width * 1e-4 ? -1 : 1
  const thickness = Math.max(across.length, width * MIN_THICKNESS)
  return {
    position,
    facing: normal.map((n) => n * sign + 0) as Vec3,
    size: { width, height, thickness },
    isOriginAtHinge: Math.abs(Math.abs(offset) - width / 2) <= thickness + width * HINGE_TOLERANCE,
  }
}

/** The horizontal direction that most of the surface faces. Not the node's axes: Blender's Apply Rotation resets those. */
function mainNormalOf(meshes: readonly Triangles[], up: 'y' | 'z'): Point {
  let [xx, xy, yy] = [0, 0, 0]
  for (const { vertices, indices } of meshes) {
    const corner = (i: number): Float32Array => vertices.subarray(indices[i] * 3, indices[i] * 3 + 3)
    for (let i = 0; i < indices.length; i += 3) {
      const [b, c] = [i + 1, i + 2].map((other) => vec3.subtract([0, 0, 0], corner(other), corner(i)))
      const [x, y] = toGround(vec3.cross([0, 0, 0], b, c) as Vec3, up)
      const area = Math.sqrt(x * x + y * y) || 1
      xx += (x * x) / area
      xy += (x * y) / area
      yy += (y * y) / area
    }
  }
  // The greater eigenvector of those sums.
  const half = Math.abs(xx - yy) / 2
  const lead = half + Math.sqrt(half * half + xy * xy) || 1
  const length = Math.sqrt(lead * lead + xy * xy)
  if (xx > yy) return [lead / length, xy / length]
  // glTF's front is +z, which is -y where z is up.
  const front = up === 'y' ? length : -length
  return [xy / front, lead / front]
}

export function spanOf(
  meshes: readonly Triangles[],
  [x, y, z]: Vec3,
): { least: number; middle: number; length: number } {
  let [least, most] = [Infinity, -Infinity]
  for (const { vertices, indices } of meshes) {
    for (const vertex of indices) {
      const reach = vertices[vertex * 3] * x + vertices[vertex * 3 + 1] * y + vertices[vertex * 3 + 2] * z
      least = Math.min(least, reach)
      most = Math.max(most, reach)
    }
  }
  return { least, middle: (least + most) / 2, length: most - least }
}
