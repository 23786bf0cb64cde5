// A Tiled map with the differences between file formats and versions taken out. Lengths are pixels.

import type { Outline, Point } from '../geometry.ts'
import type { Where } from '../reading/faults.ts'
import type { Properties } from '../reading/properties.ts'

interface Element {
  readonly where: Where
  readonly name: string
  readonly className: string
  readonly properties: Properties
}

export interface TiledObject extends Element {
  readonly id: number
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
export interface TiledLayer extends Element {
  readonly offset: Point
  readonly chunks: readonly Chunk[]
  readonly objects: readonly TiledObject[]
  readonly layers: readonly TiledLayer[]
}

export interface Tile {
  readonly className: string
  readonly properties: Properties
  readonly size: Point
  readonly collisionShapes: readonly TiledObject[]
}

export interface Tileset {
  readonly firstGid: number
  readonly tileCount: number
  readonly tileSize: Point
  readonly tileOffset: Point
  /** Whether a tile layer stretches these tiles to the map's grid. */
  readonly fitsGrid: boolean
  /** Where a tile object's origin is in its image, in fractions of its size. */
  readonly anchor: Point
  /** By local id: only the tiles that the tileset describes, such as by a class or properties. */
  readonly tiles: ReadonlyMap<number, Tile>
}

export interface TiledMap extends Element {
  /** In tiles. An infinite map has none. */
  readonly size: Point | undefined
  readonly tileSize: Point
  /** By rising `firstGid`. */
  readonly tilesets: readonly Tileset[]
  readonly layers: readonly TiledLayer[]
}
