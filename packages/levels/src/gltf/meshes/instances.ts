import { mat4 } from 'gl-matrix'
import type { JsonNode } from '../../reading/json-node.ts'
import { as } from '../../reading/values.ts'
import { readAccessor } from './accessors.ts'
import type { Buffers } from './buffers.ts'
import { compose, type SceneNode } from '../scene.ts'
import { follow } from '../tables.ts'

const ATTRIBUTES = [
  { key: 'TRANSLATION', type: 'VEC3', fallback: [0, 0, 0] },
  { key: 'ROTATION', type: 'VEC4', fallback: [0, 0, 0, 1] },
  { key: 'SCALE', type: 'VEC3', fallback: [1, 1, 1] },
] as const

function attributesOf(node: JsonNode): JsonNode {
  return node.child('extensions').child('EXT_mesh_gpu_instancing').child('attributes')
}

/** How many GPU instances a node has, or `undefined` if it is not instanced. */
export function countInstances({ entry, instance }: SceneNode): number | undefined {
  if (instance !== undefined || !entry.has('mesh')) return undefined
  const attributes = attributesOf(entry)
  const counts = Object.keys(attributes.fields).map((key) =>
    follow(attributes, key, 'accessors').get('count', as.whole),
  )
  if (counts.some((count) => count !== counts[0])) entry.reject('the attributes of its instances differ in count')
  return counts[0]
}

/** Gives each instance's matrix to the world. The caller must have checked their count against a limit. */
export async function readInstances(
  buffers: Buffers,
  { entry, matrix }: SceneNode,
): Promise<(instance: number) => number[]> {
  const attributes = attributesOf(entry)
  const columns: (Float64Array | undefined)[] = []
  for (const { key, type } of ATTRIBUTES)
    columns.push(
      attributes.has(key) ? await readAccessor(buffers, follow(attributes, key, 'accessors'), type) : undefined,
    )
  return (instance) => {
    const [translation, rotation, scale] = ATTRIBUTES.map(({ fallback }, i) =>
      fallback.map((value, k) => columns[i]?.[instance * fallback.length + k] ?? value),
    )
    const own = compose(entry, translation, rotation, scale)
    mat4.multiply(own, matrix, own)
    if (!own.every((n) => Math.abs(n) <= 1e24))
      entry.reject(`the transform of its instance ${instance} is no number, or goes beyond 1e24`)
    return own
  }
}
