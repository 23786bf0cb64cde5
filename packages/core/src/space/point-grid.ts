import { lengthFor, NO_FLOATS, NO_IDS, resized } from '../collections/arrays.ts'

/** The last line of cells on either side. */
const FAR = 0x1fffffff

/** The line of cells that a coordinate is in. Clamped, so that an infinite or far-flung one still counts in whole cells. */
function lineOfCells(coordinate: number, cellsPerUnit: number): number {
  const line = coordinate * cellsPerUnit
  return line > FAR ? FAR : line < -FAR ? -FAR : Math.floor(line) | 0
}

/**
 * Points in a grid over the ground plane. Hosts move things without telling us, so fill it for one call or system
 * run and trust it no longer; only its buffers are kept.
 *
 * The grid wraps round, so it needs no bounds: far-apart points may share a cell, and the distance test parts them.
 * Points are numbered in the order they were added.
 */
export class PointGrid {
  size = 0
  /** By point: the id that it was added with. */
  ids = NO_IDS
  /** By point: x, y and z. */
  coordinates = NO_FLOATS
  /** The points that the latest `findNear` found, and their squared distances. */
  found = NO_IDS
  foundSquared = NO_FLOATS
  /** By point, the next in its cell; by cell, the first. Both plus one. */
  private nexts = NO_IDS
  private heads = NO_IDS
  private side = 1
  private cellsPerUnit = 1

  /** `up` is the index of the up axis. */
  constructor(private readonly up: 1 | 2) {}

  /** Empties the index, as each filling must first. A `cellSize` near the usual search radius is fastest; any gives the same answers. */
  reset(cellSize: number, expected: number): void {
    this.size = 0
    this.cellsPerUnit = cellSize > 1e-300 && cellSize < 1e300 ? 1 / cellSize : 1
    this.side = 1
    while (this.side * this.side < expected) this.side *= 2
    const cells = this.side * this.side
    if (this.heads.length < cells) this.heads = new Uint32Array(cells)
    else this.heads.fill(0, 0, cells)
  }

  /** Returns the point's number. */
  add(id: number, x: number, y: number, z: number): number {
    const point = this.size++
    if (point >= this.ids.length) this.grow(lengthFor(point))
    this.ids[point] = id
    this.coordinates[point * 3] = x
    this.coordinates[point * 3 + 1] = y
    this.coordinates[point * 3 + 2] = z
    const cell = this.cellAt(this.lineOf(x), this.lineOf(this.up === 1 ? z : y))
    this.nexts[point] = this.heads[cell]
    this.heads[cell] = point + 1
    return point
  }

  /** Fills `found` with the points no further than `radius` away, in no useful order, and returns how many. */
  findNear(x: number, y: number, z: number, radius: number): number {
    const { coordinates, heads, nexts, found, foundSquared } = this
    const depth = this.up === 1 ? z : y
    const left = this.lineOf(x - radius)
    const top = this.lineOf(depth - radius)
    const columns = Math.min(this.side, this.lineOf(x + radius) - left + 1)
    const rows = Math.min(this.side, this.lineOf(depth + radius) - top + 1)
    let count = 0
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        for (let point = heads[this.cellAt(left + column, top + row)] - 1; point >= 0; point = nexts[point] - 1) {
          const dx = coordinates[point * 3] - x
          const dy = coordinates[point * 3 + 1] - y
          const dz = coordinates[point * 3 + 2] - z
          const squared = dx * dx + dy * dy + dz * dz
          if (squared > radius * radius) continue
          found[count] = point
          foundSquared[count++] = squared
        }
      }
    }
    return count
  }

  private lineOf(coordinate: number): number {
    return lineOfCells(coordinate, this.cellsPerUnit)
  }

  private cellAt(column: number, row: number): number {
    return (row & (this.side - 1)) * this.side + (column & (this.side - 1))
  }

  private grow(length: number): void {
    this.ids = resized(this.ids, length)
    this.nexts = resized(this.nexts, length)
    this.coordinates = resized(this.coordinates, length * 3)
    this.found = new Uint32Array(length)
    this.foundSquared = new Float64Array(length)
  }
}
