import type { Vec3 } from '@bitplay/core'
import { vec3 } from 'gl-matrix'
import type { Level } from '../level.ts'
import type { Extent } from '../reading/placements.ts'
import type { SceneNode } from './scene.ts'
import { StatedSizes } from './stated-size.ts'

/** In metres: a capture point with a mesh no wider than this is a pole, and not the area. */
const MARKER_WIDTH = 2

/** How large a node is: its mesh's box, or else, for a zone, the cube from -1 to 1 that Blender draws for an empty. */
export function extentOf(node: SceneNode, isZone: boolean, { up, tileSize }: Pick<Level, 'up' | 'tileSize'>): Extent {
  const [x, y, z] = [0, 4, 8].map((axis) => 2 * Math.sqrt(vec3.squaredLength(node.matrix.slice(axis, axis + 3))))
  const cube: Vec3 = up === 'y' ? [x, y, z] : [x, z, y]
  const size = node.entry.has('mesh') ? new StatedSizes(up).of(node) : isZone ? cube : undefined
  const width = size ? Math.max(size[0], size[up === 'y' ? 2 : 1]) : 0
  return { scale: tileSize, size, reach: width > MARKER_WIDTH * tileSize ? width / 2 : undefined, isRound: false }
}
