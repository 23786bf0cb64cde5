import { mat4 } from 'gl-matrix'
import type { LevelSolid } from '../level.ts'
import { checkLimit } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'
import { isIndex, readAccessor } from './accessors.ts'
import type { Buffers } from './buffers.ts'
import type { SceneNode } from './scene.ts'
import { follow } from './tables.ts'

const MAX_VERTICES = 10_000_000
const MAX_TRIANGLES = 10_000_000

// The modes below these are points and lines, which have no surface.
const TRIANGLES = 4
const STRIP = 5
const FAN = 6

export type Triangles = Omit<LevelSolid, 'name'>

interface Primitive {
  readonly mode: number
  readonly positions: JsonNode
  readonly corners: JsonNode | undefined
  readonly vertices: number
  readonly triangles: number
}

interface Mesh {
  readonly primitives: readonly Primitive[]
  readonly vertices: number
  readonly triangles: number
  unpacked?: Triangles
}

/** Turns nodes' meshes into triangles in the world. Each mesh is unpacked once, however many nodes show it. */
export class Meshes {
  private readonly known = new Map<number, Mesh>()

  constructor(private readonly buffers: Buffers) {}

  /** Refuses from the stated counts alone, before any buffer is fetched. */
  checkSize(nodes: readonly SceneNode[]): void {
    let [vertices, triangles] = [0, 0]
    for (const { entry } of nodes) {
      const mesh = this.meshOf(entry)
      checkLimit(entry.where, 'vertices, with every copy of a mesh', (vertices += mesh.vertices), MAX_VERTICES)
      checkLimit(entry.where, 'triangles, with every copy of a mesh', (triangles += mesh.triangles), MAX_TRIANGLES)
    }
  }

  async place({ entry, matrix: m }: SceneNode): Promise<Triangles> {
    const mesh = this.meshOf(entry)
    const { vertices: local, indices: corners } = (mesh.unpacked ??= await this.unpack(mesh))
    const vertices = new Float32Array(local.length)
    for (let i = 0; i < local.length; i += 3) {
      for (let k = 0; k < 3; k++)
        vertices[i + k] = m[k] * local[i] + m[4 + k] * local[i + 1] + m[8 + k] * local[i + 2] + m[12 + k] + 0
    }
    if (!vertices.every((n) => Math.abs(n) <= 1e24))
      entry.reject('a vertex of its mesh is no number, or is beyond 1e24')
    const indices = corners.slice()
    // A mirror turns faces inside out.
    if (mat4.determinant(m) < 0)
      for (let i = 0; i < indices.length; i += 3) [indices[i + 1], indices[i + 2]] = [corners[i + 2], corners[i + 1]]
    return { vertices, indices }
  }

  private meshOf(node: JsonNode): Mesh {
    const entry = follow(node, 'mesh', 'meshes')
    const mesh = this.known.get(entry.index) ?? measureMesh(entry)
    this.known.set(entry.index, mesh)
    return mesh
  }

  private async unpack(mesh: Mesh): Promise<Triangles> {
    const vertices = new Float32Array(mesh.vertices * 3)
    const indices = new Uint32Array(mesh.triangles * 3)
    let [base, next] = [0, 0]
    for (const primitive of mesh.primitives) {
      vertices.set(await readAccessor(this.buffers, primitive.positions, 'VEC3'), base * 3)
      const corners = primitive.corners && (await readAccessor(this.buffers, primitive.corners, 'SCALAR'))
      for (let triangle = 0; triangle < primitive.triangles; triangle++) {
        for (const corner of cornersOf(primitive.mode, triangle)) {
          const vertex = corners ? corners[corner] : corner
          if (!isIndex(vertex, primitive.vertices))
            primitive.positions.reject(`it has no vertex ${vertex} for a triangle`)
          indices[next++] = base + vertex
        }
      }
      base += primitive.vertices
    }
    return { vertices, indices }
  }
}

function measureMesh(mesh: JsonNode): Mesh {
  const primitives = mesh.children('primitives').flatMap((primitive) => measurePrimitive(primitive) ?? [])
  const sum = (key: 'vertices' | 'triangles'): number => primitives.reduce((total, part) => total + part[key], 0)
  return { primitives, vertices: sum('vertices'), triangles: sum('triangles') }
}

function measurePrimitive(primitive: JsonNode): Primitive | undefined {
  const mode = primitive.get('mode', as.whole, TRIANGLES)
  const attributes = primitive.child('attributes')
  if (mode > FAN) primitive.reject(`glTF has no mode ${mode}`)
  if (mode < TRIANGLES) return undefined
  const positions = follow(attributes, 'POSITION', 'accessors')
  const corners = primitive.has('indices') ? follow(primitive, 'indices', 'accessors') : undefined
  const count = (corners ?? positions).get('count', as.whole)
  const triangles = mode === TRIANGLES ? Math.floor(count / 3) : count - 2
  return triangles > 0 ? { mode, positions, corners, vertices: positions.get('count', as.whole), triangles } : undefined
}

function cornersOf(mode: number, i: number): [number, number, number] {
  if (mode === STRIP) return [i, i + 1 + (i % 2), i + 2 - (i % 2)]
  return mode === FAN ? [i + 1, i + 2, 0] : [3 * i, 3 * i + 1, 3 * i + 2]
}
