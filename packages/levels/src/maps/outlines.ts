import {
  boundsOf,
  capsule,
  convexParts,
  ellipse,
  rectangle,
  rotateAndMove,
  thicken,
  type Outline,
  type Point,
} from '../geometry.ts'
import { checkLimit, fail } from '../reading/faults.ts'
import type { Tile, MapObject } from './map.ts'
import type { Tiling } from './tiling.ts'

const MAX_CORNERS = 256
/** In pixels. */
const LINE_WIDTH = 1
const FLIPPED_HORIZONTALLY = 0x8000_0000
const FLIPPED_VERTICALLY = 0x4000_0000
const FLIPPED_DIAGONALLY = 0x2000_0000
const TURNED_A_THIRD = 0x1000_0000

/** The fourth flag belongs to hexagonal maps, but Tiled keeps it in others too. */
export function withoutFlips(gid: number): number {
  return gid & 0x0fff_ffff
}

/** On a hexagonal map, two of the flags turn a tile: the diagonal one by 60 degrees, and the fourth by 120. */
export function splitFlags(gid: number, { orientation }: Tiling): { flips: number; turn: number } {
  if (orientation !== 'hexagonal') return { flips: gid, turn: 0 }
  const sixths = (gid & FLIPPED_DIAGONALLY ? 1 : 0) + (gid & TURNED_A_THIRD ? 2 : 0)
  return { flips: gid & ~FLIPPED_DIAGONALLY, turn: (sixths * Math.PI) / 3 }
}

/** The size of a tile's image once it is flipped. */
export function flippedSize([width, height]: Point, gid: number): Point {
  return gid & FLIPPED_DIAGONALLY ? [height, width] : [width, height]
}

/** Puts a shape where an object is on the screen, in its layer. An object is turned as it is drawn, not on the ground. */
function place(outline: Outline, { rotation, origin }: MapObject, tiling: Tiling): Outline {
  return rotateAndMove(
    outline.map((corner) => tiling.toScreen(corner)),
    rotation,
    tiling.toScreen(origin),
  )
}

/** The shape of an object that is no tile, on the screen in its layer. */
export function outlineOf(object: MapObject, tiling: Tiling): Outline {
  const { shape, size, corners } = object
  const box = shape === 'point' ? rectangle(0, 0, 0, 0) : rectangle(0, 0, ...size)
  return place(corners.length > 0 ? corners : shape === 'ellipse' ? ellipse(...size) : box, object, tiling)
}

/** The width and height of an object that is no tile, before its rotation. */
export function sizeOf({ shape, size, corners }: MapObject): Point {
  if (corners.length === 0) return shape === 'point' ? [0, 0] : size
  const [min, max] = boundsOf(corners)
  return [max[0] - min[0], max[1] - min[1]]
}

/** The convex parts of an object that is a wall, on the screen in its layer. */
export function wallParts(object: MapObject, tiling: Tiling): Outline[] {
  const { shape, where } = object
  if (shape === 'polyline') return thicken(object.corners, LINE_WIDTH).map((part) => place(part, object, tiling))
  if (shape === 'capsule') return [place(capsule(...object.size), object, tiling)]
  checkLimit(where, 'corners', object.corners.length, MAX_CORNERS)
  return convexParts(outlineOf(object, tiling)) ?? fail('levels.malformed', where, "this wall's outline crosses itself")
}

/** A tile's collision shapes, flipped as `gid` says, in fractions of the image's size. */
export function tileParts({ collisionShapes, size, grid }: Tile, gid: number): Outline[] {
  if (collisionShapes.length > 0 && size[0] * size[1] === 0)
    fail('levels.malformed', collisionShapes[0].where, 'its tileset gives no tilewidth and tileheight')
  const [left, top] = grid.orientation === 'isometric' ? [grid.cellSize[0] / 2, size[1] - grid.cellSize[1]] : [0, 0]
  return collisionShapes
    .flatMap((shape) => wallParts(shape, grid))
    .map((part) =>
      part.map((corner) => {
        const [x, y] = flippedSize([(left + corner[0]) / size[0], (top + corner[1]) / size[1]], gid)
        return [gid & FLIPPED_HORIZONTALLY ? 1 - x : x, gid & FLIPPED_VERTICALLY ? 1 - y : y]
      }),
    )
}

/** Stretches a shape in fractions over a box. */
export function stretch(outline: Outline, [left, top]: Point, [width, height]: Point): Outline {
  return outline.map(([x, y]) => [left + x * width, top + y * height])
}
