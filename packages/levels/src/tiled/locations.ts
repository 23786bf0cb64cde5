// Adds a layer's, object's or tile's name to its location, for messages.

import { show } from '@bitplay/core/plugin'
import { checkLimit } from '../reading/faults.ts'
import { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'

const MAX_GROUP_DEPTH = 32

export function layerNode(layer: JsonNode, depth: number): JsonNode {
  const node = layer.called(`layer ${show(layer.called('a layer').text('name'))}`)
  checkLimit(node.where.slice(0, 2), 'groups inside each other', depth, MAX_GROUP_DEPTH)
  return node
}

/** Early versions of Tiled give objects no ids. */
export function objectId(object: JsonNode, index: number): number {
  return object.get('id', as.whole, index + 1)
}

export function objectNode(object: JsonNode, index: number): JsonNode {
  const step = `object ${objectId(object, index)}`
  const name = object.called(step).text('name')
  return object.called(name ? `${step} ${show(name)}` : step)
}

export function tileNodes(tileset: JsonNode): JsonNode[] {
  const tiles = Array.isArray(tileset.fields.tiles) ? tileset.children('tiles') : earlyTileNodes(tileset)
  return tiles.map((tile) => tile.called(`tile ${tile.get('id', as.whole)}`))
}

/** Before Tiled 1.2, tiles and their properties were two objects, both by tile id. */
function earlyTileNodes(tileset: JsonNode): JsonNode[] {
  const tiles = tileset.child('tiles')
  const properties = tileset.child('tileproperties').fields
  return Object.keys({ ...tiles.fields, ...properties }).map(
    (id) => new JsonNode({ id, properties: properties[id], ...tiles.child(id).fields }, tileset.where),
  )
}
