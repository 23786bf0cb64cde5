import type { Vec3 } from '@bitplay/core'
import { mustBe, show } from '@bitplay/core/plugin'
import { rectangle, type Point } from '../geometry.ts'
import type { FlatMap, MapLayer, MapObject, Tile, Tileset } from '../maps/map.ts'
import { Tiling } from '../maps/tiling.ts'
import { describe, fail, type Where } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { saysCollision, type LabelClassifier } from '../reading/kinds.ts'
import { NO_PROPERTIES } from '../reading/properties.ts'
import { as, type Parser } from '../reading/values.ts'
import { fieldsOf, type FieldContext } from './fields.ts'

const DEFAULT_GRID = 16
const MAX_DEFINITIONS = 10_000
const LOCK_WORDS = /lock|key/i
const PAIR: Parser<Point> = {
  expected: 'a list of two numbers',
  parse(value) {
    const [x, y] = Array.isArray(value) && value.length === 2 ? value.map(as.coordinate.parse) : []
    return x === undefined || y === undefined ? undefined : [x, y]
  },
}

/** What a level is read with. */
interface MapContext extends FieldContext {
  /** The project's `defs`, which a level file that is read alone lacks. */
  readonly definitions: JsonNode
  readonly classifier: LabelClassifier
  /** Where the level's top left corner is to be, in pixels. */
  readonly origin: Point
  readonly toLevel: (pixels: Point) => Vec3
}

/** Brings a level to the form of a Tiled map: IntGrid values are tiles with classes, and entities are rectangles. */
export class LevelConverter {
  /** By cause, so that each is said once. */
  private readonly doubts = new Map<string, string>()

  constructor(private readonly context: MapContext) {}

  get warnings(): string[] {
    return [...this.doubts.values()]
  }

  convert(level: JsonNode): FlatMap {
    const { budget, origin } = this.context
    budget.hold('layers', level.list('layerInstances').length, level.where)
    const layers = level
      .children('layerInstances')
      .map((layer) => layer.called(`layer ${show(layer.text('__identifier'))}`))
    const main = layers.find((layer) => layer.text('__type') === 'IntGrid') ?? layers.at(0)
    const side = main?.get('__gridSize', as.count) ?? DEFAULT_GRID
    return {
      where: level.where,
      name: level.get('identifier', as.text),
      className: '',
      properties: fieldsOf(level, this.context, this.locator(origin, side)),
      extent: rectangle(...origin, ...level.pair('pxWid', 'pxHei', as.size)),
      tiling: new Tiling('orthogonal', [side, side]),
      tilesets: [],
      layers: layers.map((layer) => this.layer(layer)),
    }
  }

  private layer(layer: JsonNode): MapLayer {
    const { budget, origin } = this.context
    const side = layer.get('__gridSize', as.count)
    const shift = layer.pair('__pxTotalOffsetX', '__pxTotalOffsetY', as.coordinate, [0, 0])
    const offset: Point = [origin[0] + shift[0], origin[1] + shift[1]]
    const tiling = new Tiling('orthogonal', [side, side])
    const gids = this.cellsOf(layer, side)
    budget.hold('objects', layer.list('entityInstances').length, layer.where)
    return {
      where: layer.where,
      name: layer.text('__identifier'),
      className: '',
      properties: NO_PROPERTIES,
      offset,
      chunks: gids ? [{ origin: [0, 0], columns: layer.get('__cWid', as.whole), gids }] : [],
      objects: layer.children('entityInstances').map((entity, i) => this.entity(entity, i, this.locator(offset, side))),
      layers: [],
      own: { tiling, tilesets: gids ? [this.valuesOf(layer, tiling, gids)] : [] },
    }
  }

  /** Tiles are pictures, unless their layer is plainly meant as more. */
  private cellsOf(layer: JsonNode, side: number): Uint32Array | undefined {
    const { budget, classifier } = this.context
    const [type, name] = [layer.get('__type', as.text), layer.text('__identifier')]
    if (type !== 'IntGrid' && !(type === 'Tiles' && (saysCollision(name) || classifier.named(name)))) return undefined
    const [columns, rows] = layer.pair('__cWid', '__cHei', as.whole)
    budget.spend('tiles in all layers', columns * rows, layer.where)
    const cells = new Uint32Array(columns * rows)
    if (type === 'IntGrid') return fillValues(cells, layer)
    for (const tile of layer.children('gridTiles')) {
      const [column, row] = tile.get('px', PAIR).map((pixels) => Math.floor(pixels / side))
      if (column >= 0 && column < columns) cells[row * columns + column] = 1
    }
    return cells
  }

  /** A value's class is its identifier, or its group's if only that names a kind. */
  private valuesOf(layer: JsonNode, grid: Tiling, gids: Uint32Array): Tileset {
    const { definitions, classifier } = this.context
    const isIntGrid = layer.text('__type') === 'IntGrid'
    const definition = definitions
      .children('layers', MAX_DEFINITIONS)
      .find(({ fields }) => fields.uid === layer.fields.layerDefUid)
    if (
      isIntGrid &&
      !definition &&
      gids.some((gid) => gid > (classifier.kindsOf(layer.text('__identifier')).length > 0 ? 1 : 0))
    )
      this.doubt(
        layer.where,
        `only the project names the values of ${show(layer.text('__identifier'))}, so its own name decides for all; read the .ldtk file instead`,
      )
    const groups = new Map(
      definition
        ?.children('intGridValuesGroups', MAX_DEFINITIONS)
        .map((group) => [group.fields.uid, group.text('identifier')]),
    )
    const values = definition?.children('intGridValues', MAX_DEFINITIONS) ?? []
    const tiles = values.map((value, i): [number, Tile] => {
      const labels = [value.text('identifier'), groups.get(value.fields.groupUid) ?? '']
      const className = labels.find((label) => classifier.kindsOf(label).length > 0) ?? labels[0]
      const tile = { className, properties: NO_PROPERTIES, size: grid.cellSize, collisionShapes: [], grid }
      return [value.get('value', as.count, i + 1) - 1, tile]
    })
    const layout = { tileSize: grid.cellSize, tileOffset: [0, 0], fitsGrid: true, anchor: undefined } as const
    return { firstGid: 1, tileCount: Infinity, ...layout, tiles: new Map(tiles) }
  }

  private entity(unnamed: JsonNode, index: number, locate: (cell: Point) => Vec3): MapObject {
    const className = unnamed.called(`entity ${index + 1}`).get('__identifier', as.text)
    const [x, y] = unnamed.called(`entity ${show(className)}`).get('px', PAIR)
    const entity = unnamed.called(`entity ${show(className)} at ${x}, ${y}`)
    const size = entity.pair('width', 'height', as.size)
    const pivot = entity.get('__pivot', PAIR)
    const object: MapObject = {
      where: entity.where,
      // Before LDtk 1.0, entities had no iid.
      id: entity.text('iid') || `${className}-${x}-${y}`,
      name: '',
      className,
      properties: fieldsOf(entity, this.context, locate),
      shape: 'rectangle',
      origin: [x - pivot[0] * size[0], y - pivot[1] * size[1]],
      size,
      rotation: 0,
      corners: [],
      gid: 0,
    }
    this.checkLock(object)
    return object
  }

  /** A door whose key is in a field of the game's own would be unlocked in silence. */
  private checkLock({ className, properties, where }: MapObject): void {
    if (properties.has('key') || !this.context.classifier.kindsOf(className).includes('door')) return
    for (const [name, value] of properties.entries) {
      if (LOCK_WORDS.test(name) && typeof value === 'string' && !/^lock(ed)?$/i.test(name))
        this.doubt(
          where,
          `the field ${show(name)} is not read; if it names the key, give the option fields: { ${name}: "key" }`,
        )
    }
  }

  private locator([left, top]: Point, side: number): (cell: Point) => Vec3 {
    return ([column, row]) => this.context.toLevel([left + (column + 0.5) * side, top + (row + 0.5) * side])
  }

  private doubt(where: Where, cause: string): void {
    if (!this.doubts.has(cause)) this.doubts.set(cause, describe(where, cause))
  }
}

function fillValues(cells: Uint32Array, layer: JsonNode): Uint32Array {
  if (!layer.has('intGridCsv') && layer.has('intGrid'))
    fail('levels.unsupported', layer.where, 'this is from LDtk before 0.8; save the project with a later version')
  const values = layer.list('intGridCsv')
  if (values.length !== cells.length)
    layer.reject(`its size asks for ${cells.length} cells, but intGridCsv holds ${values.length}`)
  return cells.map(
    (_, i) => as.whole.parse(values[i]) ?? layer.reject(mustBe(`intGridCsv[${i}]`, as.whole.expected, values[i])),
  )
}
