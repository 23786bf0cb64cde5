import { NO_BYTES, withRoom } from '../collections/arrays.ts'
import type { Nearby } from './nearby.ts'

// An entity's numbers, side by side, so that following a list costs one cache miss an entity.
const NEXT = 0
const PREVIOUS = 1
const COLUMN = 2
const ROW = 3
const STRIDE = 4

/** A row's key holds its level in this many low bits. */
const LEVEL_BITS = 6

/**
 * Entities in square cells of the ground plane, at up to 64 levels. Cells share buckets by a hash, so there are no
 * bounds. Each bucket is a doubly linked list, so a move costs the same in a crowd as alone.
 */
export class Cells {
  size = 0
  /** By level: how many entities it has. */
  readonly counts: number[] = []
  /** By entity: 1 while it is in a cell. */
  private isListed = NO_BYTES
  private links = new Int32Array(0)
  /** By bucket: its first entity, or 0. */
  private heads = new Int32Array(16)

  /** Puts an entity in a cell. Columns and rows wrap round at 32 bits, which only makes far-apart cells one. */
  put(eid: number, level: number, column: number, row: number): void {
    const key = (row << LEVEL_BITS) | level
    const at = eid * STRIDE
    if (this.has(eid) && this.links[at + COLUMN] === column && this.links[at + ROW] === key) return
    this.move(eid, column, key)
  }

  has(eid: number): boolean {
    return eid < this.isListed.length && this.isListed[eid] === 1
  }

  remove(eid: number): void {
    if (!this.has(eid)) return
    const { links } = this
    const at = eid * STRIDE
    const next = links[at + NEXT]
    const previous = links[at + PREVIOUS]
    if (next !== 0) links[next * STRIDE + PREVIOUS] = previous
    if (previous !== 0) links[previous * STRIDE + NEXT] = next
    else this.heads[this.bucketOf(links[at + COLUMN], links[at + ROW])] = next
    this.isListed[eid] = 0
    this.counts[levelOf(links[at + ROW])]--
    this.size--
  }

  /** Adds the entities of a rectangle of cells to `out`. */
  collect(level: number, left: number, top: number, columns: number, rows: number, out: Nearby): void {
    const { links, heads } = this
    for (let down = 0; down < rows; down++) {
      const key = ((top + down) << LEVEL_BITS) | level
      for (let across = 0; across < columns; across++) {
        const column = (left + across) | 0
        for (let eid = heads[this.bucketOf(column, key)]; eid !== 0; eid = links[eid * STRIDE + NEXT]) {
          if (links[eid * STRIDE + COLUMN] === column && links[eid * STRIDE + ROW] === key) out.add(eid)
        }
      }
    }
  }

  private move(eid: number, column: number, key: number): void {
    this.remove(eid)
    if (eid >= this.isListed.length) {
      this.isListed = withRoom(this.isListed, eid)
      this.links = withRoom(this.links, this.isListed.length * STRIDE)
    }
    this.links[eid * STRIDE + COLUMN] = column
    this.links[eid * STRIDE + ROW] = key
    this.isListed[eid] = 1
    while (this.counts.length <= levelOf(key)) this.counts.push(0)
    this.counts[levelOf(key)]++
    if (++this.size > this.heads.length) this.rehash()
    else this.link(eid)
  }

  private link(eid: number): void {
    const { links, heads } = this
    const at = eid * STRIDE
    const bucket = this.bucketOf(links[at + COLUMN], links[at + ROW])
    const next = heads[bucket]
    links[at + NEXT] = next
    links[at + PREVIOUS] = 0
    if (next !== 0) links[next * STRIDE + PREVIOUS] = eid
    heads[bucket] = eid
  }

  private rehash(): void {
    this.heads = new Int32Array(2 * this.heads.length)
    for (let eid = 1; eid < this.isListed.length; eid++) if (this.isListed[eid] === 1) this.link(eid)
  }

  /** The cells of a row lie side by side, so a search reads few cache lines. The high bits of both are mixed in too. */
  private bucketOf(column: number, key: number): number {
    const mixed = Math.imul(key ^ Math.imul(column >> 4, 0x85ebca6b), 0x9e3779b1)
    return (column + (mixed ^ (mixed >>> 15))) & (this.heads.length - 1)
  }
}

function levelOf(key: number): number {
  return key & ((1 << LEVEL_BITS) - 1)
}
