import { cos, sin, type Vec3 } from '@bitplay/core'
import type { Level } from '../level.ts'
import type { Extent } from '../reading/placements.ts'
import { colliderOf } from './colliders.ts'
import { spanOf } from './door-panel.ts'
import { boxBetween } from './meshes/shapes.ts'
import { copyTriangles, type Triangles } from './meshes/triangles.ts'
import { yawOf, type SceneNode } from './scene.ts'

/** In metres: a capture point with a mesh no wider than this is a pole, and not the area. */
const MARKER_WIDTH = 2
/** A sphere whose shortest side is less than this part of its longest is squashed. Its facets alone take up to 4%. */
const ROUNDNESS = 0.95

/**
 * The upright box round a zone or a capture point, turned as its node is. Without a surface, a zone is the cube from -1
 * to 1 that Blender draws for an empty.
 */
export function measureArea(
  node: SceneNode,
  surface: Triangles | undefined,
  isZone: boolean,
  { up, tileSize: scale }: Pick<Level, 'up' | 'tileSize'>,
): { middle: Vec3; yaw: number; extent: Extent } {
  const yaw = yawOf(node, up)
  const axes = axesOf(yaw, up)
  const isEmpty = !surface?.indices.length
  const triangles = isEmpty ? copyTriangles(boxBetween([-1, -1, -1], [1, 1, 1]), 1, () => node.matrix) : surface
  const spans = axes.map((axis) => spanOf([triangles], axis))
  const middle = [0, 1, 2].map((k) => spans.reduce((sum, span, i) => sum + span.middle * axes[i][k], 0)) as Vec3
  const size = spans.map(({ length }) => length) as Vec3
  const width = Math.max(size[0], size[up === 'y' ? 2 : 1])
  const collider = colliderOf(node)
  const isRound = collider?.shape.text('type') === 'sphere' && Math.min(...size) > Math.max(...size) * ROUNDNESS
  const isArea = !isEmpty && (collider !== undefined || width > MARKER_WIDTH * scale)
  const extent = { scale, size: isZone ? size : undefined, reach: isArea ? width / 2 : undefined, isRound }
  return { middle, yaw, extent }
}

function axesOf(yaw: number, up: 'y' | 'z'): Vec3[] {
  const [c, s] = [cos(yaw), sin(yaw)]
  const upward: Vec3 = up === 'y' ? [0, 1, 0] : [0, 0, 1]
  return up === 'y' ? [[c, 0, -s], upward, [s, 0, c]] : [[c, s, 0], [-s, c, 0], upward]
}
