import { boundsOf, convexParts, ellipse, rectangle, rotateAndMove, type Outline, type Point } from '../geometry.ts'
import { checkLimit, fail } from '../reading/faults.ts'
import type { Tile, TiledObject } from './map.ts'

const MAX_CORNERS = 256
const FLIPPED_HORIZONTALLY = 0x8000_0000
const FLIPPED_VERTICALLY = 0x4000_0000
const FLIPPED_DIAGONALLY = 0x2000_0000

/** The fourth flag belongs to hexagonal maps, but Tiled keeps it in others too. */
export function withoutFlips(gid: number): number {
  return gid & 0x0fff_ffff
}

/** The size of a tile's image once it is flipped. */
export function flippedSize([width, height]: Point, gid: number): Point {
  return gid & FLIPPED_DIAGONALLY ? [height, width] : [width, height]
}

/** The shape of an object that is no tile, in its layer's coordinates. */
export function outlineOf({ shape, size, corners, rotation, origin }: TiledObject): Outline {
  const box = shape === 'point' ? rectangle(0, 0, 0, 0) : rectangle(0, 0, ...size)
  return rotateAndMove(corners.length > 0 ? corners : shape === 'ellipse' ? ellipse(...size) : box, rotation, origin)
}

/** The width and height of an object that is no tile, before its rotation. */
export function sizeOf({ shape, size, corners }: TiledObject): Point {
  if (corners.length === 0) return shape === 'point' ? [0, 0] : size
  const [min, max] = boundsOf(corners)
  return [max[0] - min[0], max[1] - min[1]]
}

/** The convex parts of an object that is a wall. */
export function wallParts(object: TiledObject): Outline[] {
  const { shape, where } = object
  if (shape === 'polyline' || shape === 'capsule')
    fail(
      'levels.unsupported',
      where,
      `a ${shape} is not supported as a wall; draw a rectangle, a polygon or an ellipse`,
    )
  checkLimit(where, 'corners', object.corners.length, MAX_CORNERS)
  return convexParts(outlineOf(object)) ?? fail('levels.malformed', where, "this wall's outline crosses itself")
}

/** A tile's collision shapes, flipped as `gid` says, in fractions of the image's size. */
export function tileParts({ collisionShapes, size }: Tile, gid: number): Outline[] {
  if (collisionShapes.length > 0 && size[0] * size[1] === 0)
    fail('levels.malformed', collisionShapes[0].where, 'its tileset gives no tilewidth and tileheight')
  return collisionShapes.flatMap(wallParts).map((part) =>
    part.map((corner) => {
      const [x, y] = flippedSize([corner[0] / size[0], corner[1] / size[1]], gid)
      return [gid & FLIPPED_HORIZONTALLY ? 1 - x : x, gid & FLIPPED_VERTICALLY ? 1 - y : y]
    }),
  )
}

/** Stretches a shape in fractions over a box. */
export function stretch(outline: Outline, [left, top]: Point, [width, height]: Point): Outline {
  return outline.map(([x, y]) => [left + x * width, top + y * height])
}
