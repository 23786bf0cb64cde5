import { distanceBetween, type Obstacles, type Vec3 } from '@bitplay/core'
import { passesThroughDoor } from '@bitplay/rules'
import { toGround, type Outline } from '../geometry.ts'
import type { Level, LevelDoor } from '../level.ts'
import { reachesFeet, reachesLine } from './door-height.ts'
import { Grid } from './grid.ts'
import { CROSSES, MISSES, Query, Shapes } from './shapes.ts'

/** In tiles: far above any rounding error, and far below anything that a designer draws. */
const TOLERANCE = 1e-9
/** In tiles: a ray stops this far short, so that a blast or a bounce where it hits is outside the wall. */
const RAY_GAP = 1e-6

/** A level's walls and closed doors, seen from above: height counts only for a door that was modelled. */
export class LevelObstacles implements Obstacles {
  /** The doors, then the walls. */
  private readonly shapes: Shapes
  private readonly doorCount: number
  private readonly opaque: Grid
  private readonly solid: Grid
  /** The index of the ground's second axis in a position. */
  private readonly depth: 1 | 2
  private readonly doors: readonly LevelDoor[]
  private readonly rayGap: number
  /** The ends of the line being tested. */
  private from: Readonly<Vec3> = [0, 0, 0]
  private to: Readonly<Vec3> = [0, 0, 0]
  /** Whether it is a ray, which also hits a door that it begins or ends in. */
  private isRay = false
  /** In fractions of the line: where the nearest block that was found so far begins. Only a nearer one counts. */
  private nearest = 1
  private readonly query = new Query()
  private readonly lineEnd = new Query()

  /** `isClosed` takes an index into `doors`. */
  constructor(
    { walls, doors, up, tileSize }: Pick<Level, 'walls' | 'doors' | 'up' | 'tileSize'>,
    private readonly isClosed: (door: number) => boolean,
  ) {
    const outlines = [
      ...doors.map((door) => panelOf(door, up)),
      ...walls.map(({ outline }) => outline.map((corner) => toGround(corner, up))),
    ]
    const all = outlines.map((_, shape) => shape)
    const opaque = all.filter((shape) => shape < doors.length || walls[shape - doors.length].blocksSight)
    this.shapes = new Shapes(outlines, tileSize * TOLERANCE)
    this.doors = doors
    this.rayGap = tileSize * RAY_GAP
    this.doorCount = doors.length
    this.solid = new Grid(this.shapes, all, tileSize)
    this.opaque = opaque.length === all.length ? this.solid : new Grid(this.shapes, opaque, tileSize)
    this.depth = up === 'z' ? 1 : 2
    this.lineEnd.radius = 0
  }

  isVisible(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    this.setLine(from, to, false)
    return this.isClearTo(to[0], to[this.depth])
  }

  castRay(from: Readonly<Vec3>, to: Readonly<Vec3>): number | undefined {
    const { query } = this
    this.setLine(from, to, true)
    // The first shape found may only be met several cells further on, so look again until the way to it is clear.
    while (!this.isClearTo(query.x + query.dx * this.nearest, query.y + query.dy * this.nearest));
    return this.nearest < 1 ? Math.max(0, this.nearest * distanceBetween(from, to) - this.rayGap) : undefined
  }

  isFree(position: Readonly<Vec3>, radius: number): boolean {
    const { query, shapes, solid: grid } = this
    query.x = position[0]
    query.y = position[this.depth]
    query.radius = radius
    const left = grid.columnAt(query.x - radius)
    const right = grid.columnAt(query.x + radius)
    for (let row = grid.rowAt(query.y - radius), last = grid.rowAt(query.y + radius); row <= last; row++) {
      const end = grid.offsets[row * grid.columns + right + 1]
      for (let i = grid.offsets[row * grid.columns + left]; i < end; i++) {
        const shape = grid.entries[i]
        if (shapes.overlaps(shape, query) && (shape >= this.doorCount || this.blocksFeet(shape, position))) return false
      }
    }
    return true
  }

  private setLine(from: Readonly<Vec3>, to: Readonly<Vec3>, isRay: boolean): void {
    const { query } = this
    this.from = from
    this.to = to
    this.isRay = isRay
    this.nearest = 1
    query.x = from[0]
    query.y = from[this.depth]
    query.dx = to[0] - query.x
    query.dy = to[this.depth] - query.y
  }

  /** Visits only the cells under the line up to a point on it, row by row, and stops at the first that blocks it. */
  private isClearTo(x: number, y: number): boolean {
    const { query, opaque: grid } = this
    const { offsets, columns } = grid
    const lastRow = grid.rowAt(y)
    const rowStep = query.dy > 0 ? 1 : -1
    const slope = query.dx / query.dy
    let column = grid.columnAt(query.x)
    for (let row = grid.rowAt(query.y); ; row += rowStep) {
      const rowEnd = grid.top + (rowStep > 0 ? row + 1 : row) * grid.cellSize
      const exit = grid.columnAt(row === lastRow ? x : query.x + (rowEnd - query.y) * slope)
      const columnStep = exit > column ? 1 : -1
      for (; ; column += columnStep) {
        const cell = row * columns + column
        if (offsets[cell] !== offsets[cell + 1] && this.blocksLine(offsets[cell], offsets[cell + 1])) return false
        if (column === exit) break
      }
      if (row === lastRow) return true
    }
  }

  private blocksFeet(door: number, feet: Readonly<Vec3>): boolean {
    return this.isClosed(door) && reachesFeet(this.doors[door], 3 - this.depth, feet)
  }

  /** Whether one cell's shapes block the line. */
  private blocksLine(first: number, end: number): boolean {
    for (let i = first; i < end; i++) {
      const intersection = this.intersect(this.opaque.entries[i])
      if (intersection === MISSES) continue
      if (intersection === CROSSES ? this.noteBlock(this.query.enter) : this.closesSeam(intersection, i + 1, end))
        return true
    }
    return false
  }

  /** The line has just run along an edge. It is in a seam if another shape lies on its other side at the same place. */
  private closesSeam(side: number, first: number, end: number): boolean {
    const { query } = this
    const { enter, leave } = query
    for (let i = first; i < end; i++) {
      const isSeam = this.intersect(this.opaque.entries[i]) === -side && query.enter < leave && query.leave > enter
      if (isSeam && this.noteBlock(Math.max(enter, query.enter))) return true
    }
    return false
  }

  /** Whether a block that begins here is the nearest so far. */
  private noteBlock(fraction: number): boolean {
    const isNearer = fraction < this.nearest
    if (isNearer) this.nearest = fraction
    return isNearer
  }

  private intersect(shape: number): number {
    const intersection = this.shapes.intersect(shape, this.query)
    if (intersection === MISSES || shape >= this.doorCount) return intersection
    if (!reachesLine(this.doors[shape], 3 - this.depth, this.from, this.to)) return MISSES
    return this.isClosed(shape) && (this.isRay || !this.endsIn(shape) || this.passesThrough(shape))
      ? intersection
      : MISSES
  }

  private passesThrough(door: number): boolean {
    const { position, facing, size } = this.doors[door]
    return passesThroughDoor({ middle: position, facing, thickness: size.thickness }, this.from, this.to)
  }

  /** A line to the door itself ends inside its panel, and a door must not hide itself from those who would use it. */
  private endsIn(door: number): boolean {
    const { query, lineEnd, shapes } = this
    lineEnd.x = query.x
    lineEnd.y = query.y
    if (shapes.overlaps(door, lineEnd)) return true
    lineEnd.x += query.dx
    lineEnd.y += query.dy
    return shapes.overlaps(door, lineEnd)
  }
}

/** The ground that a closed door covers. */
function panelOf({ position, facing, size }: LevelDoor, up: 'y' | 'z'): Outline {
  const [x, y] = toGround(position, up)
  const [normalX, normalY] = toGround(facing, up)
  const length = 2 * Math.sqrt(normalX * normalX + normalY * normalY)
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([along, across]) => [
    x + (across * size.thickness * normalX - along * size.width * normalY) / length,
    y + (across * size.thickness * normalY + along * size.width * normalX) / length,
  ])
}
