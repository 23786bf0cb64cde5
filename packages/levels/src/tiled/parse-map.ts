import { show } from '@bitplay/core/plugin'
import type { Point } from '../geometry.ts'
import { checkLimit, fail, type Where } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'
import type { Resolve } from '../reading/source.ts'
import { ORIENTATIONS, Tiling, type Stagger } from '../maps/tiling.ts'
import type { Budget } from '../reading/budget.ts'
import { parseDocument } from './document.ts'
import { LinkedFiles, type LinkedFile } from './linked-files.ts'
import { layerNode, objectId, objectNode, tileNodes } from './locations.ts'
import type { Chunk, Tile, MapLayer, FlatMap, MapObject, Tileset } from '../maps/map.ts'
import { classOf, propertiesOf } from './properties.ts'
import { applyTemplate } from './templates.ts'
import { decodeTiles } from './tile-data.ts'

const MAX_TILESETS = 1000
/** The path of the map itself, which all others start from. */
const IN_MAP = ''
const ZERO: Point = [0, 0]
const ORIENTATION = as.oneOf(...ORIENTATIONS)
const LAYER_TYPE = as.oneOf('tilelayer', 'objectgroup', 'imagelayer', 'group')

const ANCHORS = {
  unspecified: undefined,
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
export async function parseMap(
  source: unknown,
  where: Where,
  resolve: Resolve | undefined,
  budget: Budget,
): Promise<FlatMap> {
  const document = parseDocument(source, 'map', where, budget)
  const tiling = tilingOf(document.root)
  checkLimit(where, 'tilesets', document.root.list('tilesets').length, MAX_TILESETS)
  const files = new LinkedFiles(document, resolve, budget)
  await files.load()
  return new MapParser(document.root, files, budget).parse(tiling)
}

function tilingOf(map: JsonNode): Tiling {
  const written = map.get('orientation', as.text, 'orthogonal')
  const orientation =
    ORIENTATION.parse(written) ??
    fail('levels.unsupported', map.where, `the orientation ${show(written)} is not ${ORIENTATION.expected}`)
  const size = map.pair('tilewidth', 'tileheight', as.count)
  if (orientation === 'orthogonal' || orientation === 'isometric') return new Tiling(orientation, size)
  const stagger: Stagger = {
    axis: map.get('staggeraxis', as.oneOf('x', 'y'), 'y'),
    index: map.get('staggerindex', as.oneOf('odd', 'even'), 'odd'),
    side: orientation === 'hexagonal' ? map.get('hexsidelength', as.whole, 0) : 0,
  }
  const along = size[stagger.axis === 'x' ? 0 : 1]
  if (stagger.side > along) map.rejectField('hexsidelength', `at most the ${along} pixels of a tile`)
  return new Tiling(orientation, size, stagger)
}

/** The grid on which a tileset's collision shapes were drawn. */
function gridOf(tileset: JsonNode): Tiling {
  const grid = tileset.child('grid')
  const isIsometric = grid.text('orientation') === 'isometric'
  return isIsometric ? new Tiling('isometric', grid.pair('width', 'height', as.count)) : new Tiling('orthogonal', ZERO)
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

  parse(tiling: Tiling): FlatMap {
    const { map } = this
    const size = this.isInfinite() ? undefined : map.pair('width', 'height', as.count)
    return {
      where: map.where,
      name: '',
      className: map.text('class'),
      properties: propertiesOf(map),
      extent: size && tiling.boxOf(ZERO, [size[0] - 1, size[1] - 1], ZERO),
      tiling,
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
    const grid = gridOf(node)
    // The oldest form is an object, whose keys have been charged.
    if (Array.isArray(node.fields.tiles))
      this.budget.hold('tiles of tilesets', node.fields.tiles.length, this.map.where)
    return {
      tileCount: node.get('tilecount', as.whole, Infinity),
      tileSize,
      tileOffset: node.child('tileoffset').pair('x', 'y', as.coordinate, ZERO),
      fitsGrid: node.get('tilerendersize', as.oneOf('tile', 'grid'), 'tile') === 'grid',
      anchor: ANCHORS[node.get('objectalignment', ALIGNMENT, 'unspecified')],
      tiles: new Map(tileNodes(node).map((tile) => [tile.get('id', as.whole), this.tile(tile, tileSize, grid, from)])),
    }
  }

  private tile(node: JsonNode, tileSize: Point, grid: Tiling, from: string): Tile {
    const imageSize = node.pair('imagewidth', 'imageheight', as.size, tileSize)
    const shapes = this.objects(node.child('objectgroup'), from)
    return {
      className: classOf(node),
      properties: propertiesOf(node),
      size: node.pair('width', 'height', as.size, imageSize),
      collisionShapes: shapes.filter(({ shape }) => shape !== 'point' && shape !== 'text'),
      grid,
    }
  }

  private layer(unnamed: JsonNode, depth: number): MapLayer {
    const node = layerNode(unnamed, depth)
    this.budget.hold('layers', 1, this.map.where)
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
      this.budget.hold('chunks', 1, this.map.where)
      const gids = decodeTiles(chunk.fields.data, layer, columns * rows)
      return { origin: chunk.pair('x', 'y', as.coordinate, ZERO), columns, gids }
    })
  }

  private objects(layer: JsonNode, from: string): MapObject[] {
    this.budget.hold('objects', layer.list('objects').length, this.map.where)
    return layer.children('objects').map((node, index) => {
      if (!node.has('template')) return this.held(parseObject(node, index))
      const template = this.files.get('template', node, from)
      this.budget.spend('characters of templates, counted at each use', template.characters, layer.where)
      const object = this.held(parseObject(applyTemplate(node, template.root), index))
      return object.shape === 'tile' && !node.has('gid') ? { ...object, tilesets: this.tilesetsOf(template) } : object
    })
  }

  /** Charged after the parse, as a template's properties and corners are copied at each use. */
  private held(object: MapObject): MapObject {
    this.budget.hold('fields', object.properties.entries.length, this.map.where)
    this.budget.hold('corners', object.corners.length, this.map.where)
    return object
  }

  private tilesetsOf(template: LinkedFile): Tileset[] {
    const { root, path } = template
    if (!root.has('tileset')) root.rejectField('tileset', 'an object')
    if (!this.templateTilesets.has(template))
      this.templateTilesets.set(template, [this.tileset(root.child('tileset'), path)])
    return this.templateTilesets.get(template)!
  }
}

function parseObject(unnamed: JsonNode, index: number): MapObject {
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

function shapeOf(object: JsonNode, [width, height]: Point): MapObject['shape'] {
  if (object.get('gid', as.whole, 0) !== 0) return 'tile'
  const shape =
    (['polygon', 'polyline', 'text'] as const).find((key) => object.has(key)) ??
    (['point', 'ellipse', 'capsule'] as const).find((key) => object.get(key, as.boolean, false))
  // Before Tiled had points, a click with the rectangle tool stood for one.
  return shape ?? (width === 0 && height === 0 ? 'point' : 'rectangle')
}
