import { boundsOf, centreOf, rectangle, rotateAndMove, windingOf, type Outline, type Point } from '../geometry.ts'
import { checkLimit, describe, fail, type Where } from '../reading/faults.ts'
import { isWall, type Labelled, type LevelKind, type LabelClassifier } from '../reading/kinds.ts'
import { Properties } from '../reading/properties.ts'
import type { Marker, MapContents } from './build-level.ts'
import { flattenLayers, type PlacedLayer } from './layers.ts'
import type { Chunk, Tile, TiledMap, TiledObject, Tileset } from './map.ts'
import { flippedSize, outlineOf, sizeOf, stretch, tileParts, wallParts, withoutFlips } from './outlines.ts'

const MAX_ITEMS = 1_000_000
const WHOLE_IMAGE = rectangle(0, 0, 1, 1)
const BOX_SHAPES: readonly TiledObject['shape'][] = ['rectangle', 'tile', 'point']
const NO_PROPERTIES = new Properties()

/** What a global tile id stands for. */
interface ResolvedTile {
  readonly tile: Tile
  readonly tileset: Omit<Tileset, 'firstGid' | 'tileCount' | 'tiles'>
}

/** What all cells with the same tile on one layer share, so that it is classified once. */
interface CellType extends ResolvedTile {
  readonly kind: LevelKind
  readonly parts: readonly Outline[]
}

/** An object in map coordinates, with the labels and properties of its tile and layer. */
interface MapObject extends Labelled {
  readonly outline: Outline
  readonly size: Point
  /** Its convex parts. Call it only for a wall: it refuses the map for a shape that has none. */
  readonly parts: () => Outline[]
}

/** Finds a map's starts, points, doors, pickups, walls and other objects. */
export function scanMap(map: TiledMap, classifier: LabelClassifier): MapContents {
  const layers = flattenLayers(map.layers, classifier)
  const scanner = new MapScanner(map, classifier)
  for (const layer of layers) scanner.readLayer(layer)
  const { markers, unclaimed, walls, warnings } = scanner
  return {
    where: map.where,
    bounds: boundsOfMap(map, layers, markers),
    tileSize: Math.min(...map.tileSize),
    markers,
    unclaimed,
    walls,
    warnings: [...classifier.warnings, ...warnings],
  }
}

/** An infinite map reaches as far as its chunks and markers do. */
function boundsOfMap(
  { size, tileSize }: TiledMap,
  layers: readonly PlacedLayer[],
  markers: readonly Marker[],
): MapContents['bounds'] {
  if (size)
    return [
      [0, 0],
      [size[0] * tileSize[0], size[1] * tileSize[1]],
    ]
  const corners = layers.flatMap(({ chunks, offset }) =>
    chunks.flatMap(({ origin, columns, gids }) =>
      stretch(rectangle(...origin, columns, gids.length / columns || 0), offset, tileSize),
    ),
  )
  const all = [...corners, ...markers.flatMap(({ outline }) => outline)]
  return boundsOf(all.length > 0 ? all : [[0, 0]])
}

function placeShape(layer: PlacedLayer, object: TiledObject): MapObject {
  const toMap = (part: Outline): Outline => rotateAndMove(part, 0, layer.offset)
  return {
    where: object.where,
    properties: [object.properties, ...layer.properties],
    className: object.className,
    name: object.name,
    layerKinds: layer.shapeKinds,
    isPoint: object.shape === 'point',
    hasCollisionShapes: false,
    outline: toMap(outlineOf(object)),
    size: sizeOf(object),
    parts: () => wallParts(object).map(toMap),
  }
}

/** Classifies the tiles and objects of one layer after another, and collects them by kind. */
class MapScanner {
  readonly markers: MapContents['markers'] = []
  readonly unclaimed: MapContents['unclaimed'] = []
  readonly walls: MapContents['walls'] = []
  readonly warnings = new Set<string>()

  constructor(
    private readonly map: TiledMap,
    private readonly classifier: LabelClassifier,
  ) {}

  readLayer(layer: PlacedLayer): void {
    const known = new Map<number, CellType>()
    for (const chunk of layer.chunks) this.readChunk(layer, chunk, known)
    for (const object of layer.objects)
      this.readObject(
        layer,
        object,
        object.shape === 'tile' ? this.placeTileObject(layer, object) : placeShape(layer, object),
      )
  }

  private readChunk(layer: PlacedLayer, { origin, columns, gids }: Chunk, known: Map<number, CellType>): void {
    const { tileSize } = this.map
    gids.forEach((gid, i) => {
      if (withoutFlips(gid) === 0 || known.get(gid)?.kind === 'ignore') return
      const column = origin[0] + (i % columns)
      const row = origin[1] + Math.floor(i / columns)
      const where = [...layer.where, `tile at column ${column}, row ${row}`]
      if (!known.has(gid)) known.set(gid, this.cellTypeOf(layer, gid, where))
      checkLimit(layer.where, 'different tiles', known.size, MAX_ITEMS)
      const { kind, tile, tileset, parts } = known.get(gid)!
      const corner: Point = [layer.offset[0] + column * tileSize[0], layer.offset[1] + row * tileSize[1]]
      const outline = rectangle(...corner, ...tileSize)
      if (isWall(kind)) {
        // An image that is larger than its cell stands on the cell's bottom left corner.
        const size = tileset.fitsGrid ? tileSize : flippedSize(tile.size, gid)
        const image: Point = [
          corner[0] + tileset.tileOffset[0],
          corner[1] + tileSize[1] - size[1] + tileset.tileOffset[1],
        ]
        this.addWall(kind, parts.length > 0 ? parts.map((part) => stretch(part, image, size)) : [outline], where)
      } else if (kind !== 'ignore') {
        const properties = [NO_PROPERTIES, tile.properties, ...layer.properties]
        this.addMarker({
          kind,
          where,
          properties,
          name: '',
          serial: `${column}-${row}`,
          outline,
          rotation: 0,
          size: tileSize,
        })
      }
    })
  }

  private cellTypeOf(layer: PlacedLayer, gid: number, where: Where): CellType {
    const { tile, tileset } = this.resolveTile(gid, layer.where)
    const kind = this.classifier.classify({
      where,
      properties: [tile.properties, ...layer.properties],
      className: tile.className,
      name: '',
      layerKinds: layer.tileKinds,
      isPoint: false,
      hasCollisionShapes: tile.collisionShapes.length > 0,
    })
    return { tile, tileset, kind, parts: isWall(kind) ? tileParts(tile, gid) : [] }
  }

  private readObject(layer: PlacedLayer, { id, shape, rotation }: TiledObject, placed: MapObject): void {
    const { where, properties, name, outline, size } = placed
    const kind = shape === 'text' ? 'ignore' : this.classifier.classify(placed)
    const found = { where, properties, name, serial: `${id}`, outline, rotation, size }
    if (kind === 'door' && !BOX_SHAPES.includes(shape))
      fail('levels.unsupported', where, `a door must be a rectangle or a tile, and this is of the shape "${shape}"`)
    const isRound = shape === 'ellipse' && size[0] > 0 && Math.abs(size[0] - size[1]) <= size[0] / 100
    if (kind === 'zone' && !isRound && !BOX_SHAPES.includes(shape))
      this.warn(where, `a zone is a rectangle or a circle, so this ${shape} is read as the box round it`)
    if (isWall(kind)) this.addWall(kind, placed.parts(), where)
    else if (kind !== 'ignore') this.addMarker({ ...found, kind, isRound })
    if (!this.classifier.isUnclaimed(placed, kind)) return
    this.unclaimed.push({ ...found, class: placed.className, layer: layer.name })
    checkLimit(this.map.where, 'unclaimed objects', this.unclaimed.length, MAX_ITEMS)
  }

  private placeTileObject(layer: PlacedLayer, object: TiledObject): MapObject {
    const { where, gid, rotation } = object
    const { tile, tileset } = this.resolveTile(gid, where, object.tilesets)
    const hasCollisionShapes = tile.collisionShapes.length > 0
    const size: Point = [object.size[0] || tile.size[0], object.size[1] || tile.size[1]]
    const shift = (axis: 0 | 1): number =>
      (tileset.tileOffset[axis] / (tile.size[axis] || 1) - tileset.anchor[axis]) * size[axis]
    const toMap = (part: Outline): Outline =>
      rotateAndMove(rotateAndMove(stretch(part, [shift(0), shift(1)], size), rotation, object.origin), 0, layer.offset)
    return {
      where,
      properties: [object.properties, tile.properties, ...layer.properties],
      className: object.className || tile.className,
      name: object.name,
      layerKinds: layer.tileKinds,
      isPoint: false,
      hasCollisionShapes,
      outline: toMap(WHOLE_IMAGE),
      size,
      parts: () => (hasCollisionShapes ? tileParts(tile, gid) : [WHOLE_IMAGE]).map(toMap),
    }
  }

  private resolveTile(gid: number, where: Where, tilesets = this.map.tilesets): ResolvedTile {
    const id = withoutFlips(gid)
    const plain = { className: '', properties: NO_PROPERTIES, collisionShapes: [] }
    const tileset = tilesets.findLast(({ firstGid }) => firstGid <= id)
    const tile = tileset?.tiles.get(id - tileset.firstGid)
    if (tileset && (tile || id - tileset.firstGid < tileset.tileCount))
      return { tileset, tile: tile ?? { ...plain, size: tileset.tileSize } }
    this.warn(where, `tile ${id} is in no tileset, so it has no class and no properties`)
    const { tileSize } = this.map
    return {
      tileset: { tileSize, tileOffset: [0, 0], fitsGrid: true, anchor: [0, 1] },
      tile: { ...plain, size: tileSize },
    }
  }

  private warn(where: Where, cause: string): void {
    checkLimit(this.map.where, 'warnings', this.warnings.add(describe(where, cause)).size, MAX_ITEMS)
  }

  private addWall(kind: 'wall' | 'lowWall', parts: readonly Outline[], where: Where): void {
    const solid = parts.filter((outline) => windingOf(outline) !== 0)
    if (solid.length === 0) this.warn(where, 'this wall is left out, as it has no area')
    for (const outline of solid) this.walls.push({ outline, blocksSight: kind === 'wall' })
    checkLimit(this.map.where, 'pieces of wall', this.walls.length, MAX_ITEMS)
  }

  private addMarker(marker: Marker): void {
    let { outline } = marker
    if (marker.kind === 'door' && windingOf(outline) === 0) {
      const side = Math.min(...this.map.tileSize)
      outline = rotateAndMove(rectangle(-side / 2, -side / 2, side, side), marker.rotation, centreOf(outline))
      this.warn(marker.where, 'this door has no area, so it is one tile large; draw it as a rectangle')
    }
    checkLimit(this.map.where, 'things to place', this.markers.push({ ...marker, outline }), MAX_ITEMS)
  }
}
