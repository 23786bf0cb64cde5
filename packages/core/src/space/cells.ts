import type { Position } from '@bitplay/rules'
import { withRoom } from '../collections/arrays.ts'
import type { Nearby } from './nearby.ts'

// An entity's numbers, side by side, so that following a list costs one cache miss an entity.
const NEXT = 0
const PREVIOUS = 1
const COLUMN = 2
/** The row, with the level in its low bits. 0 for an entity that is in no cell. */
const KEY = 3
const STRIDE = 4

const LEVEL_BITS = 4
/** Levels count from 1, and each has cells four times as wide as the last's. This one has a single cell. */
const TOP_LEVEL = 15
/** Widens a search by more than its arithmetic can round. */
const SLACK = 1 + 1e-9

/**
 * Entities in square cells of the ground plane. Each is at the level whose cells suit its radius, so a giant does not
 * widen the search for the rest. Cells share buckets by a hash, so there are no bounds; columns and rows wrap round,
 * which only makes far-apart cells one. A bucket is a doubly linked list, so a move costs the same in a crowd as alone.
 */
export class Cells {
  private size = 0
  // By level: how many entities it has, the greatest radius that it has had, and its cells per unit.
  private readonly counts = new Int32Array(TOP_LEVEL + 1)
  private readonly widest = new Float64Array(TOP_LEVEL + 1)
  private readonly scales = new Float64Array(TOP_LEVEL + 1)
  private highestLevel = 0
  private links = new Int32Array(0)
  /** By bucket: its first entity, or 0. */
  private heads = new Int32Array(16)

  constructor(smallestSide: number) {
    for (let level = 1, side = smallestSide; level < TOP_LEVEL; level++, side *= 4) this.scales[level] = 1 / side
  }

  /** Whether an entity is in the cell that this place is in. */
  isAt(eid: number, x: number, depth: number): boolean {
    const { links } = this
    const at = eid * STRIDE
    const key = at + KEY < links.length ? links[at + KEY] : 0
    const scale = this.scales[key & TOP_LEVEL]
    const row = Math.floor(depth * scale) << LEVEL_BITS
    return key !== 0 && links[at + COLUMN] === (Math.floor(x * scale) | 0) && (key & ~TOP_LEVEL) === row
  }

  /** It takes arrays, since V8 allocates for a fraction that it passes to a call. */
  put(eid: number, position: Position, depthAxis: 1 | 2, radii: Float64Array | undefined): void {
    const x = position[0]
    const depth = position[depthAxis]
    const radius = radii === undefined ? 0 : radii[eid]
    this.remove(eid)
    if (!Number.isFinite(x + depth)) return
    const { scales } = this
    let level = 1
    while (level < TOP_LEVEL && radius * scales[level] > 0.5) level++
    if (radius > this.widest[level]) this.widest[level] = radius
    if (level > this.highestLevel) this.highestLevel = level
    const links = (this.links = withRoom(this.links, eid * STRIDE + KEY))
    links[eid * STRIDE + COLUMN] = Math.floor(x * scales[level]) | 0
    links[eid * STRIDE + KEY] = (Math.floor(depth * scales[level]) << LEVEL_BITS) | level
    this.counts[level]++
    if (++this.size > this.heads.length) this.rehash()
    else this.link(eid)
  }

  remove(eid: number): void {
    const { links } = this
    const at = eid * STRIDE
    if (at + KEY >= links.length || links[at + KEY] === 0) return
    const next = links[at + NEXT]
    const previous = links[at + PREVIOUS]
    if (next !== 0) links[next * STRIDE + PREVIOUS] = previous
    if (previous !== 0) links[previous * STRIDE + NEXT] = next
    else this.heads[this.bucketOf(links[at + COLUMN], links[at + KEY])] = next
    this.counts[links[at + KEY] & TOP_LEVEL]--
    this.size--
    links[at + KEY] = 0
  }

  /**
   * Adds to `out` at least those within `out.reach` of a place, with `padded` plus their own. Gives up with false if that
   * is more cells than there are entities, as for an infinite radius: looking at everyone is then cheaper.
   */
  collect(position: Position, depthAxis: 1 | 2, padded: boolean, out: Nearby): boolean {
    const x = position[0]
    const depth = depthAxis < position.length ? position[depthAxis] : 0
    const radius = out.reach
    for (let level = 1; level <= this.highestLevel; level++) {
      if (this.counts[level] === 0) continue
      const scale = this.scales[level]
      const reach = level === TOP_LEVEL ? 0 : (padded ? radius + this.widest[level] : radius) * SLACK
      const left = Math.floor((x - reach) * scale)
      const top = Math.floor((depth - reach) * scale)
      const columns = Math.floor((x + reach) * scale) - left + 1
      const rows = Math.floor((depth + reach) * scale) - top + 1
      if (!(columns * rows <= this.size + 4)) return false
      for (let down = 0; down < rows; down++)
        this.collectRow((((top | 0) + down) << LEVEL_BITS) | level, left | 0, columns | 0, out)
    }
    return true
  }

  private collectRow(key: number, left: number, columns: number, out: Nearby): void {
    const { links, heads } = this
    for (let across = 0; across < columns; across++) {
      const column = (left + across) | 0
      for (let eid = heads[this.bucketOf(column, key)]; eid !== 0; eid = links[eid * STRIDE + NEXT]) {
        if (links[eid * STRIDE + COLUMN] === column && links[eid * STRIDE + KEY] === key) out.add(eid)
      }
    }
  }

  private link(eid: number): void {
    const { links, heads } = this
    const at = eid * STRIDE
    const bucket = this.bucketOf(links[at + COLUMN], links[at + KEY])
    const next = heads[bucket]
    links[at + NEXT] = next
    links[at + PREVIOUS] = 0
    if (next !== 0) links[next * STRIDE + PREVIOUS] = eid
    heads[bucket] = eid
  }

  private rehash(): void {
    this.heads = new Int32Array(2 * this.heads.length)
    for (let eid = 1; eid * STRIDE + KEY < this.links.length; eid++)
      if (this.links[eid * STRIDE + KEY] !== 0) this.link(eid)
  }

  /** Runs of 16 cells in a row lie side by side, so that a search reads few cache lines. */
  private bucketOf(column: number, key: number): number {
    const mixed = Math.imul(key ^ Math.imul(column >> 4, 0x85ebca6b), 0x9e3779b1)
    return (column + (mixed ^ (mixed >>> 15))) & (this.heads.length - 1)
  }
}
