// Where the cells of a map lie. "The screen" is the map as the editor draws it, and "the ground" is where its objects
// have their x and y. The two differ only on an isometric map, whose cells are squares on the ground.

import { boundsOf, rectangle, rotateAndMove, withoutRepeats, type Outline, type Point } from '../geometry.ts'

export const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'] as const

/** A cell's column and row. */
export type Cell = Point

/** Which rows or columns of a staggered or hexagonal map are shifted by half a cell. */
export interface Stagger {
  readonly axis: 'x' | 'y'
  readonly index: 'odd' | 'even'
  /** Of a hexagon's two sides that run along the axis. 0 makes it a diamond. */
  readonly side: number
}

export class Tiling {
  /** A cell on the screen, from the top left of the box round it. */
  private readonly shape: Outline
  /** On the screen, from one column and one row to the next. */
  private readonly pitch: Point

  /** `cellSize` is that of the box round a cell on the screen. */
  constructor(
    readonly orientation: (typeof ORIENTATIONS)[number],
    readonly cellSize: Point,
    private readonly stagger?: Stagger,
  ) {
    const [width, height] = cellSize
    this.pitch = cellSize
    this.shape = orientation === 'isometric' ? diamond(0, width, height) : rectangle(0, 0, width, height)
    if (!stagger) return
    // Worked out for shifted rows, and mirrored for shifted columns. Tiled rounds the slopes down to whole pixels.
    const turn = ([x, y]: Point): Point => (stagger.axis === 'y' ? [x, y] : [y, x])
    const [across, along] = turn(cellSize)
    const [half, slope] = [Math.floor(across / 2), Math.floor((along - stagger.side) / 2)]
    const step = slope + stagger.side
    const hexagon: Outline = [
      [half, 0],
      [2 * half, slope],
      [2 * half, step],
      [half, step + slope],
      [0, step],
      [0, slope],
    ]
    this.shape = withoutRepeats(hexagon).map(turn)
    this.pitch = turn([2 * half, step])
  }

  /** A cell's side on the ground; the shorter one if they differ. */
  get tileSize(): number {
    return this.orientation === 'isometric' ? this.cellSize[1] : Math.min(...this.cellSize)
  }

  /** Whether cells are rectangles on the ground, so that a block of them is one too. */
  get isRectangular(): boolean {
    return !this.stagger
  }

  toScreen(point: Point): Point {
    if (this.orientation !== 'isometric') return point
    const [width, height] = this.cellSize
    return [((point[0] - point[1]) * width) / height / 2, (point[0] + point[1]) / 2]
  }

  toGround(point: Point): Point {
    if (this.orientation !== 'isometric') return point
    const across = (point[0] * this.cellSize[1]) / this.cellSize[0]
    return [point[1] + across, point[1] - across]
  }

  /** A shape on the screen, moved there by `offset`, on the ground. */
  lay(outline: Outline, offset: Point): Outline {
    return rotateAndMove(outline, 0, offset).map((corner) => this.toGround(corner))
  }

  /** On the screen, the top left of the box round a cell, in a layer with this offset. */
  cornerOf([column, row]: Cell, [left, top]: Point): Point {
    const { stagger } = this
    const [width, height] = this.pitch
    if (this.orientation === 'isometric')
      return [left + ((column - row - 1) * width) / 2, top + ((column + row) * height) / 2]
    const isShifted = (axis: 'x' | 'y', index: number): boolean =>
      stagger?.axis === axis && (index % 2 === 0) === (stagger.index === 'even')
    return [
      left + (column + (isShifted('y', row) ? 0.5 : 0)) * width,
      top + (row + (isShifted('x', column) ? 0.5 : 0)) * height,
    ]
  }

  /** A cell on the ground. */
  outlineOf(cell: Cell, offset: Point): Outline {
    return this.lay(this.shape, this.cornerOf(cell, offset))
  }

  /** On the ground, the rectangle round the block of cells between two, both included. */
  boxOf(first: Cell, last: Cell, offset: Point): Outline {
    // Every other row or column may stick out, so the second counts too.
    const ends = (axis: 0 | 1): number[] => [first[axis], Math.min(first[axis] + 1, last[axis]), last[axis]]
    const cells = this.stagger ? ends(0).flatMap((column) => ends(1).map((row): Cell => [column, row])) : [first, last]
    const [[left, top], [right, bottom]] = boundsOf(cells.flatMap((cell) => this.outlineOf(cell, offset)))
    return [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ]
  }

  /** Whether two cells share an edge. */
  areNeighbours(a: Cell, b: Cell): boolean {
    const [ours, theirs] = [a, b].map((cell) => rotateAndMove(this.shape, 0, this.cornerOf(cell, [0, 0])))
    return ours.filter(([x, y]) => theirs.some((corner) => corner[0] === x && corner[1] === y)).length === 2
  }
}

/** Clockwise from its top corner, so that it is a rectangle's corners on isometric ground. */
export function diamond(top: number, width: number, height: number): Outline {
  return [
    [width / 2, top],
    [width, top + height / 2],
    [width / 2, top + height],
    [0, top + height / 2],
  ]
}
