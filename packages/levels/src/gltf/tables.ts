// glTF keeps its objects in top-level arrays, and they refer to each other by index.

import { is, show } from '@bitplay/core/plugin'
import { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'

const SINGULAR = {
  scenes: 'scene',
  nodes: 'node',
  meshes: 'mesh',
  accessors: 'accessor',
  bufferViews: 'buffer view',
  buffers: 'buffer',
}

type Table = keyof typeof SINGULAR

/** An object in one of those arrays. */
export type Entry = JsonNode & { readonly index: number }

/** The entry that a field refers to. */
export function follow(from: JsonNode, key: string, table: Table): Entry {
  return entryAt(from, table, from.get(key, as.whole))
}

/** The entry's location continues that of `from`, so a fault in a buffer names the node that needs it. */
export function entryAt(from: JsonNode, table: Table, given: unknown): Entry {
  const entries = from.file.root[table]
  const index = as.whole.parse(given) ?? -1
  const fields: unknown = Array.isArray(entries) ? entries[index] : undefined
  if (!is.object.test(fields)) from.reject(`the file has no ${SINGULAR[table]} ${show(given)}`)
  const name = as.text.parse(fields.name)
  const step = `${SINGULAR[table]} ${index}${name ? ` ${show(name)}` : ''}`
  return Object.assign(new JsonNode(fields, [...from.where, step], from.file), { index })
}
