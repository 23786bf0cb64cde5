import { atan2 } from '@bitplay/core'
import { rectangle, rotateAndMove, type Outline, type Point } from '../geometry.ts'
import { fail } from '../reading/faults.ts'
import { isWall, type LabelClassifier, type Labelled } from '../reading/kinds.ts'
import type { MapContents } from './contents.ts'
import type { PlacedLayer } from './layers.ts'
import type { FlatMap, MapObject } from './map.ts'
import { outlineOf, sizeOf, stretch, tileParts, wallParts } from './outlines.ts'
import { resolveTile } from './tiles.ts'
import { diamond } from './tiling.ts'

const WHOLE_IMAGE = rectangle(0, 0, 1, 1)
const BOX_SHAPES: readonly MapObject['shape'][] = ['rectangle', 'tile', 'point']

/** An object on the ground, with the labels and properties of its tile and layer. */
interface PlacedObject extends Labelled {
  readonly outline: Outline
  readonly size: Point
  /** Its convex parts. Call it only for a wall: it refuses the map for a shape that has none. */
  readonly parts: () => Outline[]
}

/** Classifies the objects of one layer, and collects them by kind. */
export class ObjectScanner {
  constructor(
    private readonly layer: PlacedLayer,
    private readonly map: FlatMap,
    private readonly classifier: LabelClassifier,
    private readonly contents: MapContents,
  ) {}

  scan(): void {
    for (const object of this.layer.objects)
      this.add(object, object.shape === 'tile' ? this.placeTile(object) : this.placeShape(object))
  }

  private add({ id, shape, rotation }: MapObject, placed: PlacedObject): void {
    const { classifier, contents } = this
    const { where, properties, name, outline, size } = placed
    const kind = shape === 'text' ? 'ignore' : classifier.classify(placed)
    const ids = { serial: `${id}`, defaultId: typeof id === 'string' ? id : undefined }
    const found = { where, properties, name, ...ids, outline, rotation: this.turnOnGround(rotation), size }
    const isRound = shape === 'ellipse' && size[0] > 0 && Math.abs(size[0] - size[1]) <= size[0] / 100
    if (kind === 'door' && !BOX_SHAPES.includes(shape))
      fail('levels.unsupported', where, `a door must be a rectangle or a tile, and this is of the shape "${shape}"`)
    if (kind === 'zone' && !isRound && !BOX_SHAPES.includes(shape))
      contents.warn(where, `a zone is a rectangle or a circle, so this ${shape} is read as the box round it`)
    if (isWall(kind)) contents.addWall(kind, placed.parts(), where)
    else if (kind !== 'ignore') {
      contents.countThing()
      contents.addMarker({ kind, isRound, ...found })
    }
    if (!classifier.isUnclaimed(placed, kind)) return
    contents.countThing()
    contents.unclaimed.push({ class: placed.className, layer: this.layer.name, ...found })
  }

  private turnOnGround(rotation: number): number {
    const { tiling } = this.map
    if (rotation === 0 || tiling.orientation !== 'isometric') return rotation
    const [x, y] = tiling.toGround(rotateAndMove([tiling.toScreen([1, 0])], rotation, [0, 0])[0])
    return atan2(y, x)
  }

  private placeShape(object: MapObject): PlacedObject {
    const { layer } = this
    const { tiling } = this.map
    return {
      where: object.where,
      properties: [object.properties, ...layer.properties],
      className: object.className,
      name: object.name,
      layerKinds: layer.shapeKinds,
      isPoint: object.shape === 'point',
      hasCollisionShapes: false,
      outline: tiling.lay(outlineOf(object, tiling), layer.offset),
      size: sizeOf(object),
      parts: () => wallParts(object, tiling).map((part) => tiling.lay(part, layer.offset)),
    }
  }

  private placeTile(object: MapObject): PlacedObject {
    const { layer } = this
    const { tiling } = this.map
    const { where, gid, rotation, tilesets = this.map.tilesets } = object
    const { tile, tileset } = resolveTile(gid, { tiling, tilesets }, this.contents, where)
    const hasCollisionShapes = tile.collisionShapes.length > 0
    const image: Point = [object.size[0] || tile.size[0], object.size[1] || tile.size[1]]
    const anchor = tileset.anchor ?? [tiling.orientation === 'isometric' ? 0.5 : 0, 1]
    const shift = (axis: 0 | 1): number =>
      (tileset.tileOffset[axis] / (tile.size[axis] || 1) - anchor[axis]) * image[axis]
    const origin = tiling.toScreen(object.origin)
    const toGround = (part: Outline): Outline =>
      tiling.lay(rotateAndMove(stretch(part, [shift(0), shift(1)], image), rotation, origin), layer.offset)
    const { base, size } = this.baseOf(image)
    return {
      where,
      properties: [object.properties, tile.properties, ...layer.properties],
      className: object.className || tile.className,
      name: object.name,
      layerKinds: layer.tileKinds,
      isPoint: false,
      hasCollisionShapes,
      outline: toGround(base),
      size,
      parts: () => (hasCollisionShapes ? tileParts(tile, gid) : [base]).map(toGround),
    }
  }

  /**
   * What of an image touches the ground, in its fractions, and the size of that. An isometric one stands on a diamond
   * as wide as itself.
   */
  private baseOf(image: Point): { base: Outline; size: Point } {
    const { orientation, cellSize } = this.map.tiling
    if (orientation !== 'isometric') return { base: WHOLE_IMAGE, size: image }
    const side = (image[0] * cellSize[1]) / cellSize[0]
    const height = side / (image[1] || 1)
    return { base: diamond(1 - height, 1, height), size: [side, side] }
  }
}
