import { json } from 'node:stream/consumers'
import { getHeapSnapshot } from 'node:v8'

interface HeapSnapshot {
  snapshot: { meta: { node_fields: string[]; node_types: string[][] } }
  nodes: number[]
}

/** The growth in bytes that still counts as flat: tables settle slowly. */
export const ALLOWED_GROWTH = 2 * 2 ** 20

/**
 * The bytes of all that is alive, with typed arrays. Compiled code and V8's records on it grow for many minutes, and only
 * a snapshot tells them from the rest. It takes a few seconds.
 */
export async function measureMemory(): Promise<number> {
  const { snapshot, nodes } = (await json(getHeapSnapshot())) as HeapSnapshot
  const { node_fields: fields, node_types: types } = snapshot.meta
  const [type, size, code] = [fields.indexOf('type'), fields.indexOf('self_size'), types[0].indexOf('code')]
  let bytes = 0
  for (let at = 0; at < nodes.length; at += fields.length) if (nodes[at + type] !== code) bytes += nodes[at + size]
  return bytes
}

/** How far the lowest sample of the last quarter lies above that of the second. The first quarter is warm-up. */
export function growthOf(samples: readonly number[]): number {
  const quarter = Math.ceil(samples.length / 4)
  return Math.min(...samples.slice(-quarter)) - Math.min(...samples.slice(quarter, 2 * quarter))
}
