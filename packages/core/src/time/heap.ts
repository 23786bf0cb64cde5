import { lengthFor, NO_FLOATS, NO_IDS, resized, withRoom } from '../collections/arrays.ts'
import type { Column } from '../storage/column.ts'

/** Each entry has four children, which halves the depth, and so the moves, of a binary heap. */
const CHILDREN = 4

/** The armed deadlines, earliest first. Each knows its place, so re-arming moves an entry and never adds one. */
export class DeadlineHeap {
  size = 0
  // By place, and valid below `size`. The entry that is looking for its place waits at `size`.
  stamps = NO_FLOATS
  rows = NO_IDS
  readonly columns: Column[] = []
  /** The serial of each row's entity. A crowd often shares one stamp, and is then ordered without leaving the heap. */
  private serials = NO_FLOATS

  /** The earliest stamp, or `Infinity`. */
  get earliest(): number {
    return this.size > 0 ? this.stamps[0] : Infinity
  }

  /** Arms, moves or, with `Infinity`, cancels one row's deadline. */
  set(column: Column, row: number, stamp: number): void {
    const place = row < column.heapPlaces.length ? column.heapPlaces[row] - 1 : -1
    if (stamp !== Infinity) {
      const hole = place < 0 ? this.size++ : place
      this.stage(column, row, stamp)
      this.settle(hole)
    } else if (place >= 0) {
      column.heapPlaces[row] = 0
      // The last entry fills the hole.
      if (place < --this.size) this.settle(place)
    }
  }

  private stage(column: Column, row: number, stamp: number): void {
    const { size } = this
    const { store } = column
    if (size >= this.stamps.length) this.grow(lengthFor(size))
    if (row >= column.heapPlaces.length) column.heapPlaces = withRoom(column.heapPlaces, row)
    this.stamps[size] = stamp
    this.serials[size] = store.kind === 'resource' ? 0 : store.core.serials[store.ownerOf(row)]
    this.rows[size] = row
    while (this.columns.length < size) this.columns.push(column)
    this.columns[size] = column
  }

  private grow(length: number): void {
    this.stamps = resized(this.stamps, length)
    this.serials = resized(this.serials, length)
    this.rows = resized(this.rows, length)
  }

  /** Puts the waiting entry into the hole at `start`, moving the hole up or down to where the entry belongs. */
  private settle(start: number): void {
    const risen = this.rise(start)
    this.move(this.size, risen < start ? risen : this.sink(start))
  }

  private rise(start: number): number {
    let hole = start
    while (hole > 0) {
      const parent = ((hole - 1) / CHILDREN) | 0
      if (!this.precedes(this.size, parent)) break
      this.move(parent, hole)
      hole = parent
    }
    return hole
  }

  private sink(start: number): number {
    const { size } = this
    let hole = start
    for (let first = hole * CHILDREN + 1; first < size; first = hole * CHILDREN + 1) {
      const end = Math.min(first + CHILDREN, size)
      let least = first
      for (let child = first + 1; child < end; child++) if (this.precedes(child, least)) least = child
      if (!this.precedes(least, size)) break
      this.move(least, hole)
      hole = least
    }
    return hole
  }

  private move(from: number, to: number): void {
    const { stamps, serials, rows, columns } = this
    stamps[to] = stamps[from]
    serials[to] = serials[from]
    rows[to] = rows[from]
    columns[to] = columns[from]
    columns[from].heapPlaces[rows[from]] = to + 1
  }

  /** Ties go to the older entity, then by field name, then by row order: none of which depends on ids. */
  private precedes(a: number, b: number): boolean {
    const { stamps, serials } = this
    if (stamps[a] !== stamps[b]) return stamps[a] < stamps[b]
    return serials[a] === serials[b] ? this.precedesInEntity(a, b) : serials[a] < serials[b]
  }

  private precedesInEntity(a: number, b: number): boolean {
    const { columns, rows } = this
    return columns[a] === columns[b]
      ? columns[a].store.lists!.precedes(rows[a], rows[b])
      : columns[a].path < columns[b].path
  }
}
