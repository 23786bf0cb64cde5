import type { Shapes } from './shapes.ts'

/** Cells and entries that a grid may have for each shape, and on top of those. Memory thus grows with the shapes, not the area. */
const SLOTS_PER_SHAPE = 16
const SPARE_SLOTS = 65_536

/** Lists, for each square of the ground, the shapes whose boxes touch it. */
export class Grid {
  readonly left: number
  readonly top: number
  readonly cellSize: number
  readonly columns: number
  readonly rows: number
  /** By cell, row after row: where its shapes begin in `entries`. They end where those of the next cell begin. */
  readonly offsets: Uint32Array
  readonly entries: Uint32Array

  constructor({ boxes, tolerance }: Shapes, members: readonly number[], tileSize: number) {
    const extreme = (side: number, pick: (a: number, b: number) => number): number =>
      members.reduce((best, shape) => pick(best, boxes[shape * 4 + side]), boxes[members[0] * 4 + side] ?? 0)
    // Half a tile off the map's own grid, so that a tile touches four cells and not nine.
    this.left = extreme(0, Math.min) - tileSize / 2
    this.top = extreme(1, Math.min) - tileSize / 2
    const width = extreme(2, Math.max) + tileSize / 2 - this.left
    const height = extreme(3, Math.max) + tileSize / 2 - this.top
    this.cellSize = fittingCellSize(boxes, members, tileSize, width, height)
    this.columns = Math.ceil(width / this.cellSize)
    this.rows = Math.ceil(height / this.cellSize)

    const forEachEntry = (visit: (cell: number, shape: number) => void): void => {
      const margin = 4 * tolerance
      for (const shape of members) {
        const [left, top, right, bottom] = boxes.subarray(shape * 4, shape * 4 + 4)
        for (let row = this.rowAt(top - margin); row <= this.rowAt(bottom + margin); row++)
          for (let column = this.columnAt(left - margin); column <= this.columnAt(right + margin); column++)
            visit(row * this.columns + column, shape)
      }
    }
    const offsets = new Uint32Array(this.columns * this.rows + 1)
    forEachEntry((cell) => offsets[cell]++)
    for (let cell = 1; cell < offsets.length; cell++) offsets[cell] += offsets[cell - 1]
    this.entries = new Uint32Array(offsets.at(-1)!)
    forEachEntry((cell, shape) => (this.entries[--offsets[cell]] = shape))
    this.offsets = offsets
  }

  /** The nearest column, for a place outside the grid. */
  columnAt(x: number): number {
    return Math.max(0, Math.min(this.columns - 1, (x - this.left) / this.cellSize)) | 0
  }

  rowAt(y: number): number {
    return Math.max(0, Math.min(this.rows - 1, (y - this.top) / this.cellSize)) | 0
  }
}

function fittingCellSize(
  boxes: Float64Array,
  members: readonly number[],
  tileSize: number,
  width: number,
  height: number,
): number {
  for (let size = tileSize; ; size *= 2) {
    let needed = (width / size + 1) * (height / size + 1)
    for (const shape of members) {
      const i = shape * 4
      needed += ((boxes[i + 2] - boxes[i]) / size + 1) * ((boxes[i + 3] - boxes[i + 1]) / size + 1)
    }
    if (needed <= members.length * SLOTS_PER_SHAPE + SPARE_SLOTS) return size
  }
}
