import type { Where } from '../reading/faults.ts'
import { NO_PROPERTIES } from '../reading/properties.ts'
import type { MapContents } from './contents.ts'
import type { FlatMap, Tile, Tileset } from './map.ts'
import { withoutFlips } from './outlines.ts'

/** What a global tile id stands for. */
export interface ResolvedTile {
  readonly tile: Tile
  readonly tileset: Omit<Tileset, 'firstGid' | 'tileCount' | 'tiles'>
  /** Whether its tileset says nothing of it. */
  readonly isPlain: boolean
}

export function resolveTile(
  gid: number,
  { tilesets, tiling }: Pick<FlatMap, 'tilesets' | 'tiling'>,
  contents: MapContents,
  where: Where,
): ResolvedTile {
  const id = withoutFlips(gid)
  const plain = { className: '', properties: NO_PROPERTIES, collisionShapes: [], grid: tiling }
  const tileset = tilesets.findLast(({ firstGid }) => firstGid <= id)
  const tile = tileset?.tiles.get(id - tileset.firstGid)
  if (tileset && (tile || id - tileset.firstGid < tileset.tileCount))
    return { tileset, tile: tile ?? { ...plain, size: tileset.tileSize }, isPlain: !tile }
  contents.warn(where, `tile ${id} is in no tileset, so it has no class and no properties`)
  return {
    tileset: { tileSize: tiling.cellSize, tileOffset: [0, 0], fitsGrid: true, anchor: undefined },
    tile: { ...plain, size: tiling.cellSize },
    isPlain: true,
  }
}
