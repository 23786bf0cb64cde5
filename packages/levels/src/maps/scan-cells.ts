import { boundsOf, rotateAndMove, type Outline, type Point } from '../geometry.ts'
import { checkLimit, type Where } from '../reading/faults.ts'
import { isWall, nounOf, type LabelClassifier, type LevelKind } from '../reading/kinds.ts'
import { doorOptions } from '../reading/object-options.ts'
import { NO_PROPERTIES, type Properties } from '../reading/properties.ts'
import type { MapContents, Marker } from './contents.ts'
import type { PlacedLayer } from './layers.ts'
import type { Chunk, FlatMap } from './map.ts'
import { flippedSize, splitFlags, stretch, tileParts, withoutFlips } from './outlines.ts'
import { resolveTile, type ResolvedTile } from './tiles.ts'
import type { Cell } from './tiling.ts'

const MAX_DIFFERENT_TILES = 1_000_000
/** Beyond this many pieces in a map, each run of wall tiles in a row is one, so that a large map fits in memory. */
const MAX_SINGLE_WALLS = 100_000
const STEPS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]))

/** What all cells with the same tile on one layer share, so that it is classified once. */
interface CellType extends ResolvedTile {
  readonly kind: LevelKind
  readonly properties: readonly Properties[]
  /** Its collision shapes, in fractions of its image. Worked out at its first wall, so that the limit on walls bounds them. */
  parts?: readonly Outline[]
  /** Cells that touch and have the same are one thing. `undefined` for the kinds that have no area. */
  readonly likeness: string | undefined
}

interface MarkedCell {
  readonly cell: Cell
  readonly type: CellType
}

/** Finds the walls and the things to place among the tiles of one layer. */
export class CellScanner {
  private readonly types = new Map<number, CellType>()
  private plainType: CellType | undefined
  private wallCount = 0
  /** By `keyOf`, in the file's order. */
  private readonly marked = new Map<string, MarkedCell>()

  constructor(
    private readonly layer: PlacedLayer,
    private readonly grid: Pick<FlatMap, 'tiling' | 'tilesets'>,
    private readonly classifier: LabelClassifier,
    private readonly contents: MapContents,
  ) {}

  scan(): void {
    const { layer, grid, contents } = this
    for (const chunk of layer.chunks) this.sort(chunk)
    const joinsRows = grid.tiling.isRectangular && contents.walls.length + this.wallCount > MAX_SINGLE_WALLS
    if (this.wallCount > 0) for (const chunk of layer.chunks) this.addWalls(chunk, joinsRows)
    for (const first of this.marked.values()) this.addPatch(this.takePatch(first))
  }

  private sort(chunk: Chunk): void {
    chunk.gids.forEach((gid, i) => {
      if (withoutFlips(gid) === 0) return
      const type = this.types.get(gid) ?? this.addType(gid, cellAt(chunk, i))
      if (isWall(type.kind)) this.wallCount++
      else if (type.kind !== 'ignore') {
        const cell = cellAt(chunk, i)
        this.contents.budget.hold('objects', 1, this.contents.where)
        this.contents.countThing()
        this.marked.set(keyOf(cell), { cell, type })
      }
    })
  }

  private addType(gid: number, cell: Cell): CellType {
    const resolved = resolveTile(gid, this.grid, this.contents, this.layer.where)
    const type = resolved.isPlain ? (this.plainType ??= this.classify(resolved, cell)) : this.classify(resolved, cell)
    checkLimit(this.layer.where, 'different tiles', this.types.set(gid, type).size, MAX_DIFFERENT_TILES)
    return type
  }

  private classify(resolved: ResolvedTile, cell: Cell): CellType {
    const { tile } = resolved
    // An id or a name on the tile would be that of all its cells, so the tile's properties count as inherited.
    const properties = [NO_PROPERTIES, tile.properties, ...this.layer.properties]
    const owner = { where: this.whereIs(cell), properties }
    const kind = this.classifier.classify({
      ...owner,
      className: tile.className,
      name: '',
      layerKinds: this.layer.tileKinds,
      isPoint: false,
      hasCollisionShapes: tile.collisionShapes.length > 0,
    })
    const isArea = kind === 'zone' || kind === 'capturePoint'
    const traits = kind === 'door' ? doorOptions(owner) : isArea ? [tile.className, tile.properties.entries] : undefined
    return { ...resolved, kind, properties, likeness: traits && JSON.stringify([kind, traits]) }
  }

  private addWalls(chunk: Chunk, joinsRows: boolean): void {
    const { gids, columns } = chunk
    const { tiling } = this.grid
    const { offset } = this.layer
    for (let i = 0; i < gids.length; i++) {
      const type = this.types.get(gids[i])
      if (!type || !isWall(type.kind)) continue
      const cell = cellAt(chunk, i)
      const continues = (next?: CellType): boolean => next?.kind === type.kind && next.tile.collisionShapes.length === 0
      type.parts ??= tileParts(type.tile, splitFlags(gids[i], tiling).flips)
      let parts: Outline[]
      if (type.parts.length > 0) parts = this.placeParts(type, gids[i], cell)
      else if (joinsRows) {
        while ((i + 1) % columns !== 0 && continues(this.types.get(gids[i + 1]))) i++
        parts = [tiling.boxOf(cell, cellAt(chunk, i), offset)]
      } else parts = [tiling.outlineOf(cell, offset)]
      this.contents.addWall(type.kind, parts, this.whereIs(cell))
    }
  }

  private placeParts({ tile, tileset, parts = [] }: CellType, gid: number, cell: Cell): Outline[] {
    const { tiling } = this.grid
    const { flips, turn } = splitFlags(gid, tiling)
    const [left, top] = tiling.cornerOf(cell, this.layer.offset)
    // An image that is larger than its cell stands on the cell's bottom left corner.
    const size = tileset.fitsGrid ? tiling.cellSize : flippedSize(tile.size, flips)
    const image: Point = [left + tileset.tileOffset[0], top + tiling.cellSize[1] - size[1] + tileset.tileOffset[1]]
    const half: Point = [size[0] / 2, size[1] / 2]
    const turned = (part: Outline): Outline => rotateAndMove(stretch(part, [-half[0], -half[1]], size), turn, half)
    return parts.map((part) => tiling.lay(turn === 0 ? stretch(part, [0, 0], size) : turned(part), image))
  }

  /** Takes a cell out of `marked`, with all like it that it is joined to. */
  private takePatch(first: MarkedCell): MarkedCell[] {
    const { likeness } = first.type
    const patch = [first]
    this.marked.delete(keyOf(first.cell))
    if (likeness === undefined) return patch
    for (const { cell } of patch) {
      for (const [dx, dy] of STEPS) {
        const next = this.marked.get(keyOf([cell[0] + dx, cell[1] + dy]))
        if (next?.type.likeness !== likeness || !this.grid.tiling.areNeighbours(cell, next.cell)) continue
        this.marked.delete(keyOf(next.cell))
        patch.push(next)
      }
    }
    return patch
  }

  private addPatch(patch: readonly MarkedCell[]): void {
    const [first, last] = boundsOf(patch.map(({ cell }) => cell))
    const isBlock = (last[0] - first[0] + 1) * (last[1] - first[1] + 1) === patch.length
    const { type, cell } = patch[0]
    if (patch.length === 1 || (isBlock && this.grid.tiling.isRectangular)) return this.addBlock(type, first, last)
    const cause = `these ${patch.length} tiles touch but are no rectangle, so each is a ${nounOf(type.kind)} of its own`
    this.contents.warn(this.whereIs(cell), cause)
    for (const one of patch) this.addBlock(one.type, one.cell, one.cell)
  }

  private addBlock({ kind, properties }: CellType, first: Cell, last: Cell): void {
    const outline = this.grid.tiling.boxOf(first, last, this.layer.offset)
    const size: Point = [outline[2][0] - outline[0][0], outline[2][1] - outline[0][1]]
    const place = { where: this.whereIs(first), serial: keyOf(first), outline, rotation: 0, size }
    this.contents.addMarker({ kind: kind as Marker['kind'], name: '', properties, ...place })
  }

  private whereIs([column, row]: Cell): Where {
    return [...this.layer.where, `tile at column ${column}, row ${row}`]
  }
}

function cellAt({ origin, columns }: Chunk, index: number): Cell {
  return [origin[0] + (index % columns), origin[1] + Math.floor(index / columns)]
}

function keyOf([column, row]: Cell): string {
  return `${column}-${row}`
}
