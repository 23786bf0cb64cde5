/** What a grid holds. `cell` is -1 while it is in none. */
export interface Placed {
  x: number
  z: number
  cell: number
  /** Its place in that cell's list. */
  slot: number
}

// A hand-written game knows its map: this covers the largest field and the camps, with room for every query.
const CELL = 16
const MARGIN = 128
const SIDE = 144

const lineOf = (coordinate: number): number => ((coordinate + MARGIN) / CELL) | 0

/** A lasting grid with a list for each cell. */
export class Grid<Item extends Placed> {
  private readonly cells = Array.from({ length: SIDE * SIDE }, (): Item[] => [])

  /** Files an item under its present position. */
  update(item: Item): void {
    const cell = lineOf(item.z) * SIDE + lineOf(item.x)
    if (cell === item.cell) return
    if (item.cell >= 0) this.remove(item)
    item.cell = cell
    item.slot = this.cells[cell].push(item) - 1
  }

  remove(item: Item): void {
    const list = this.cells[item.cell]
    const last = list.pop()!
    if (last !== item) list[(last.slot = item.slot)] = last
    item.cell = -1
  }

  /** Fills `out` with the lists that may have items within `radius`, and returns how many there are. */
  findLists({ x, z }: Placed, radius: number, out: Item[][]): number {
    let count = 0
    for (let row = lineOf(z - radius), lastRow = lineOf(z + radius); row <= lastRow; row++) {
      for (let column = lineOf(x - radius), last = lineOf(x + radius); column <= last; column++) {
        const list = this.cells[row * SIDE + column]
        if (list.length > 0) out[count++] = list
      }
    }
    return count
  }
}
