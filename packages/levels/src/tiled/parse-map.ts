import { show } from '@bitplay/core/plugin'
import type { Point } from '../geometry.ts'
import { checkLimit, fail, type Where } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'
import { Budget } from './budget.ts'
import { parseDocument } from './document.ts'
import { LinkedFiles, type LinkedFile, type TiledResolve } from './linked-files.ts'
import { layerNode, objectId, objectNode, tileNodes } from './locations.ts'
import type { Chunk, Tile, TiledLayer, TiledMap, TiledObject, Tileset } from './map.ts'
import { classOf, propertiesOf } from './properties.ts'
import { applyTemplate } from './templates.ts'
import { decodeTiles } from './tile-data.ts'

const MAX_TILESETS = 1000
/** The path of the map itself, which all others start from. */
const IN_MAP = ''
const ZERO: Point = [0, 0]
const LAYER_TYPE = as.oneOf('tilelayer', 'objectgroup', 'imagelayer', 'group')

const ANCHORS = {
  unspecified: [0, 1],
  topleft: [0, 0],
  top: [0.5, 0],
  topright: [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  bottomleft: [0, 1],
  bottom: [0.5, 1],
  bottomright: [1, 1],
} as const
const ALIGNMENT = as.oneOf(...(Object.keys(ANCHORS) as (keyof typeof ANCHORS)[]))

/** Reads a map of any version, in TMX or JSON, with the files that it names. */
export async function parseMap(source: unknown, where: Where, resolve: TiledResolve | undefined): Promise<TiledMap> {
  const budget = new Budget()
  const document = parseDocument(source, 'map', where, budget)
  const orientation = document.root.get('orientation', as.text, 'orthogonal')
  if (orientation.toLowerCase() !== 'orthogonal')
    fail('levels.unsupported', where, `the orientation ${show(orientation)} is not supported, only "orthogonal"`)
  checkLimit(where, 'tilesets', document.root.children('tilesets').length, MAX_TILESETS)
  const files = new LinkedFiles(document, resolve, budget)
  await files.load()
  return new MapParser(document.root, files, budget).parse()
}

/** In its methods, `from` is the path of the file that holds the node. */
class MapParser {
  private readonly linkedTilesets = new Map<LinkedFile, Omit<Tileset, 'firstGid'>>()
  private readonly templateTilesets = new Map<LinkedFile, Tileset[]>()

  constructor(
    private readonly map: JsonNode,
    private readonly files: LinkedFiles,
    private readonly budget: Budget,
  ) {}

  parse(): TiledMap {
    const { map } = this
    return {
      where: map.where,
      name: '',
      className: map.text('class'),
      properties: propertiesOf(map),
      size: this.isInfinite() ? undefined : map.pair('width', 'height', as.count),
      tileSize: map.pair('tilewidth', 'tileheight', as.count),
      tilesets: map
        .children('tilesets')
        .map((tileset) => this.tileset(tileset, IN_MAP))
        .sort((a, b) => a.firstGid - b.firstGid),
      layers: map.children('layers').map((layer) => this.layer(layer, 0)),
    }
  }

  private isInfinite(): boolean {
    return this.map.get('infinite', as.boolean, false)
  }

  private tileset(unnamed: JsonNode, from: string): Tileset {
    const node = unnamed.called(`tileset ${show(unnamed.text('source') || unnamed.text('name'))}`)
    const firstGid = node.get('firstgid', as.count)
    if (!node.has('source')) return { firstGid, ...this.tilesetContent(node, from) }
    const file = this.files.get('tileset', node, from)
    if (file.root.has('source')) fail('levels.unsupported', file.root.where, 'a tileset file cannot name another one')
    if (!this.linkedTilesets.has(file)) this.linkedTilesets.set(file, this.tilesetContent(file.root, file.path))
    return { firstGid, ...this.linkedTilesets.get(file)! }
  }

  private tilesetContent(node: JsonNode, from: string): Omit<Tileset, 'firstGid'> {
    const tileSize = node.pair('tilewidth', 'tileheight', as.size, ZERO)
    return {
      tileCount: node.get('tilecount', as.whole, Infinity),
      tileSize,
      tileOffset: node.child('tileoffset').pair('x', 'y', as.coordinate, ZERO),
      fitsGrid: node.get('tilerendersize', as.oneOf('tile', 'grid'), 'tile') === 'grid',
      anchor: ANCHORS[node.get('objectalignment', ALIGNMENT, 'unspecified')],
      tiles: new Map(tileNodes(node).map((tile) => [tile.get('id', as.whole), this.tile(tile, tileSize, from)])),
    }
  }

  private tile(node: JsonNode, tileSize: Point, from: string): Tile {
    const imageSize = node.pair('imagewidth', 'imageheight', as.size, tileSize)
    const shapes = this.objects(node.child('objectgroup'), from)
    return {
      className: classOf(node),
      properties: propertiesOf(node),
      size: node.pair('width', 'height', as.size, imageSize),
      collisionShapes: shapes.filter(({ shape }) => shape !== 'point' && shape !== 'text'),
    }
  }

  private layer(unnamed: JsonNode, depth: number): TiledLayer {
    const node = layerNode(unnamed, depth)
    const type = node.get('type', LAYER_TYPE)
    if (type === 'objectgroup' && !node.has('objects')) node.rejectField('objects', 'a list')
    return {
      where: node.where,
      name: node.text('name'),
      className: node.text('class'),
      properties: propertiesOf(node),
      offset: node.pair('offsetx', 'offsety', as.coordinate, ZERO),
      chunks: type === 'tilelayer' ? this.chunks(node) : [],
      objects: this.objects(node, IN_MAP),
      layers: node.children('layers').map((layer) => this.layer(layer, depth + 1)),
    }
  }

  private chunks(layer: JsonNode): Chunk[] {
    const { data } = layer.fields
    const isBlank = typeof data === 'string' ? data.trim() === '' : Array.isArray(data) && data.length === 0
    // In TMX, an unpainted layer of an infinite map has a size, but neither chunks nor tiles.
    const isChunked = layer.has('chunks') || (isBlank && this.isInfinite())
    return (isChunked ? layer.children('chunks') : [layer]).map((chunk) => {
      const [columns, rows] = chunk.pair('width', 'height', as.whole)
      this.budget.spend('tiles in all layers', columns * rows, layer.where)
      const gids = decodeTiles(chunk.fields.data, layer, columns * rows)
      return { origin: chunk.pair('x', 'y', as.coordinate, ZERO), columns, gids }
    })
  }

  private objects(layer: JsonNode, from: string): TiledObject[] {
    return layer.children('objects').map((node, index) => {
      if (!node.has('template')) return parseObject(node, index)
      const template = this.files.get('template', node, from)
      this.budget.spend('characters of templates, counted at each use', template.characters, layer.where)
      const object = parseObject(applyTemplate(node, template.root), index)
      return object.shape === 'tile' && !node.has('gid') ? { ...object, tilesets: this.tilesetsOf(template) } : object
    })
  }

  private tilesetsOf(template: LinkedFile): Tileset[] {
    const { root, path } = template
    if (!root.has('tileset')) root.rejectField('tileset', 'an object')
    if (!this.templateTilesets.has(template))
      this.templateTilesets.set(template, [this.tileset(root.child('tileset'), path)])
    return this.templateTilesets.get(template)!
  }
}

function parseObject(unnamed: JsonNode, index: number): TiledObject {
  const node = objectNode(unnamed, index)
  const size = node.pair('width', 'height', as.size, ZERO)
  return {
    where: node.where,
    id: objectId(node, index),
    name: node.text('name'),
    className: classOf(node),
    properties: propertiesOf(node),
    shape: shapeOf(node, size),
    origin: node.pair('x', 'y', as.coordinate),
    size,
    rotation: (node.get('rotation', as.coordinate, 0) / 180) * Math.PI,
    corners: [...node.children('polygon'), ...node.children('polyline')].map((corner) =>
      corner.pair('x', 'y', as.coordinate),
    ),
    gid: node.get('gid', as.whole, 0),
  }
}

function shapeOf(object: JsonNode, [width, height]: Point): TiledObject['shape'] {
  if (object.get('gid', as.whole, 0) !== 0) return 'tile'
  const shape =
    (['polygon', 'polyline', 'text'] as const).find((key) => object.has(key)) ??
    (['point', 'ellipse', 'capsule'] as const).find((key) => object.get(key, as.boolean, false))
  // Before Tiled had points, a click with the rectangle tool stood for one.
  return shape ?? (width === 0 && height === 0 ? 'point' : 'rectangle')
}
