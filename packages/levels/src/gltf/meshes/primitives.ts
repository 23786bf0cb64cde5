import type { JsonNode } from '../../reading/json-node.ts'
import { as } from '../../reading/values.ts'
import { isIndex, readAccessor } from './accessors.ts'
import type { Buffers } from './buffers.ts'
import { follow } from '../tables.ts'
import type { Triangles } from './triangles.ts'

const DRACO = 'KHR_draco_mesh_compression'

// The modes below these are points and lines, which have no surface.
const TRIANGLES = 4
const STRIP = 5
const FAN = 6

/** A part of a mesh, with the counts that the file states. */
export interface Primitive {
  readonly mode: number
  readonly positions: JsonNode
  readonly corners: JsonNode | undefined
  /** Its Draco extension, unless the file has a plain copy too. */
  readonly draco: JsonNode | undefined
  readonly vertices: number
  readonly triangles: number
}

/** `undefined` for one without a surface. */
export function measurePrimitive(primitive: JsonNode): Primitive | undefined {
  const mode = primitive.get('mode', as.whole, TRIANGLES)
  const attributes = primitive.child('attributes')
  if (mode > FAN) primitive.reject(`glTF has no mode ${mode}`)
  if (mode < TRIANGLES) return undefined
  const positions = follow(attributes, 'POSITION', 'accessors')
  const corners = primitive.has('indices') ? follow(primitive, 'indices', 'accessors') : undefined
  const count = (corners ?? positions).get('count', as.whole)
  const triangles = mode === TRIANGLES ? Math.floor(count / 3) : count - 2
  if (triangles <= 0) return undefined
  const extensions = primitive.child('extensions')
  const isPlain = positions.has('bufferView') && corners?.has('bufferView') !== false
  const draco = extensions.has(DRACO) && !isPlain ? extensions.child(DRACO) : undefined
  return { mode, positions, corners, draco, vertices: positions.get('count', as.whole), triangles }
}

export async function readPrimitive(buffers: Buffers, primitive: Primitive): Promise<Triangles> {
  const vertices = new Float32Array(await readAccessor(buffers, primitive.positions, 'VEC3'))
  const corners = primitive.corners && (await readAccessor(buffers, primitive.corners, 'SCALAR'))
  const indices = new Uint32Array(primitive.triangles * 3)
  for (let triangle = 0, next = 0; triangle < primitive.triangles; triangle++) {
    for (const corner of cornersOf(primitive.mode, triangle)) {
      const vertex = corners ? corners[corner] : corner
      if (!isIndex(vertex, primitive.vertices)) primitive.positions.reject(`it has no vertex ${vertex} for a triangle`)
      indices[next++] = vertex
    }
  }
  return { vertices, indices }
}

function cornersOf(mode: number, i: number): [number, number, number] {
  if (mode === STRIP) return [i, i + 1 + (i % 2), i + 2 - (i % 2)]
  return mode === FAN ? [i + 1, i + 2, 0] : [3 * i, 3 * i + 1, 3 * i + 2]
}
