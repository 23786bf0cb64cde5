import type { Vec3 } from '@bitplay/core'
import { vec3 } from 'gl-matrix'
import { checkLimit } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { statedBoxOf } from './meshes/accessors.ts'
import type { SceneNode } from './scene.ts'
import { boxOf } from './solids.ts'
import { follow } from './tables.ts'

const MAX_PRIMITIVES = 200_000

/** Measures nodes by the bounds that the file states, so that a mesh which is no solid needs no buffer. */
export class StatedSizes {
  private readonly byMesh = new Map<number, number[]>()

  constructor(private readonly up: 'y' | 'z') {}

  /** The sides of the box round a node's own mesh: scaled, but not turned. */
  of({ entry, matrix }: SceneNode): Vec3 {
    if (!entry.has('mesh')) return [0, 0, 0]
    const mesh = follow(entry, 'mesh', 'meshes')
    const sides = this.byMesh.get(mesh.index) ?? sidesOf(mesh)
    this.byMesh.set(mesh.index, sides)
    const [x, y, z] = sides.map((side, axis) => {
      const scaled = matrix.slice(axis * 4, axis * 4 + 3)
      return side * Math.sqrt(vec3.squaredLength(scaled))
    })
    return this.up === 'y' ? [x, y, z] : [x, z, y]
  }
}

function sidesOf(mesh: JsonNode): number[] {
  checkLimit(mesh.where, 'primitives', mesh.list('primitives').length, MAX_PRIMITIVES)
  const corners = mesh.children('primitives').flatMap((primitive) => {
    const attributes = primitive.child('attributes')
    return attributes.has('POSITION') ? statedBoxOf(follow(attributes, 'POSITION', 'accessors')) : []
  })
  const { min, max } = boxOf(corners)
  return max.map((most, axis) => most - min[axis])
}
