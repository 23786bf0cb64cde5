// A flat map with the differences between editors, file formats and versions taken out. It has Tiled's terms. Lengths are pixels.

import type { Outline, Point } from '../geometry.ts'
import type { Where } from '../reading/faults.ts'
import type { Properties } from '../reading/properties.ts'
import type { Tiling } from './tiling.ts'

interface Element {
  readonly where: Where
  readonly name: string
  readonly className: string
  readonly properties: Properties
}

export interface MapObject extends Element {
  /** Tiled's number, or LDtk's `iid`. */
  readonly id: number | string
  readonly shape: 'point' | 'rectangle' | 'ellipse' | 'capsule' | 'polygon' | 'polyline' | 'text' | 'tile'
  readonly origin: Point
  readonly size: Point
  /** Radians about the origin, clockwise on the screen. */
  readonly rotation: number
  /** Of a polygon or a polyline, from the origin. */
  readonly corners: Outline
  /** Of a tile object: the global tile id with its flip flags. */
  readonly gid: number
  /** Of a tile from a template: what `gid` counts in, in place of the map's tilesets. */
  readonly tilesets?: readonly Tileset[]
}

/** A block of tiles. `origin` and `columns` count tiles. */
export interface Chunk {
  readonly origin: Point
  readonly columns: number
  readonly gids: Uint32Array
}

/** A tile layer has chunks, an object layer has objects, and a group has layers. */
export interface MapLayer extends Element {
  readonly offset: Point
  readonly chunks: readonly Chunk[]
  readonly objects: readonly MapObject[]
  readonly layers: readonly MapLayer[]
  /** In place of the map's: each of LDtk's layers has its own grid and values. */
  readonly own?: Pick<FlatMap, 'tiling' | 'tilesets'>
}

export interface Tile {
  readonly className: string
  readonly properties: Properties
  readonly size: Point
  readonly collisionShapes: readonly MapObject[]
  /** The grid that those were drawn on: one cell, at the bottom left of the image if it is isometric. */
  readonly grid: Tiling
}

export interface Tileset {
  readonly firstGid: number
  readonly tileCount: number
  readonly tileSize: Point
  readonly tileOffset: Point
  /** Whether a tile layer stretches these tiles to the map's grid. */
  readonly fitsGrid: boolean
  /** Where a tile object's origin is in its image, in fractions of its size. Without one, the map's orientation decides. */
  readonly anchor: Point | undefined
  /** By local id: only the tiles that the tileset describes, such as by a class or properties. */
  readonly tiles: ReadonlyMap<number, Tile>
}

export interface FlatMap extends Element {
  /** On the ground. An infinite map has none. */
  readonly extent: Outline | undefined
  readonly tiling: Tiling
  /** By rising `firstGid`. */
  readonly tilesets: readonly Tileset[]
  readonly layers: readonly MapLayer[]
}
