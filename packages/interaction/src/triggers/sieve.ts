/** Shared, since even an empty typed array costs 200 bytes. */
const NO_MARKS = new Uint8Array(0)

/** A grid that wraps round, marked around some points. One read rules out most places that are near none of them. */
export class Sieve {
  private marks = NO_MARKS
  private shift = 0
  private cellsPerUnit = 0
  private margin = 0

  /** Empties it, for places up to `reach` from a point. It gets at least `leastCells` cells; a point marks up to four. */
  reset(reach: number, leastCells: number): void {
    // A little beyond the reach, for rounding, and under half a cell, so that a square's corners lie in all its cells.
    this.margin = 1.2 * reach
    this.cellsPerUnit = 1 / Math.max(2.5 * reach, 1e-9)
    this.shift = 1
    while (1 << (2 * this.shift) < leastCells) this.shift++
    const cells = 1 << (2 * this.shift)
    if (this.marks.length < cells) this.marks = new Uint8Array(cells)
    else this.marks.fill(0, 0, cells)
  }

  mark(x: number, depth: number): void {
    const { marks, margin } = this
    marks[this.cellOf(x - margin, depth - margin)] = 1
    marks[this.cellOf(x + margin, depth - margin)] = 1
    marks[this.cellOf(x - margin, depth + margin)] = 1
    marks[this.cellOf(x + margin, depth + margin)] = 1
  }

  /** False only if no marked point is within reach. */
  mayBeNear(x: number, depth: number): boolean {
    return this.marks[this.cellOf(x, depth)] === 1
  }

  /** The masks cut towards zero, which only makes the cells at the axes wider. */
  private cellOf(x: number, depth: number): number {
    const { shift, cellsPerUnit } = this
    const mask = (1 << shift) - 1
    return (((depth * cellsPerUnit) & mask) << shift) | ((x * cellsPerUnit) & mask)
  }
}
