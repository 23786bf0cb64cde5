import { NO_IDS, withRoom } from '../collections/arrays.ts'

/** A list is walked this far for the row before another. A pool with longer ones gets links that point back. */
const LONGEST_WALK = 64

/**
 * Which of a pool's rows belong to which entity, in the order they were added.
 *
 * Rows are handed out in blocks that one entity keeps to itself, so that its rows stay side by side in memory
 * however items are traded. A row keeps its number while it is in use. Block 0 is never used: row 0 means none.
 */
export class RowLists {
  /** By entity: its first row. Loop with `for (let row = lists.firstOf(eid); row !== 0; row = lists.next[row])`. */
  private first = NO_IDS
  /** By row: the owner's next row. For a spare row, the owner's next spare one. Replaced when it grows. */
  next = NO_IDS
  /** By row: the row before it. Most pools never need it, and save its memory. */
  private previous: Uint32Array | undefined = undefined
  /** By entity: its last row. */
  private last = NO_IDS
  /** By entity: the first of the unused rows in its blocks. */
  private spare = NO_IDS
  /** By block. */
  private owners = NO_IDS
  private blocks = 1
  private readonly freeBlocks: number[] = []
  private readonly shift: number

  /** `blockSize` is a power of two. */
  constructor(private readonly blockSize: number) {
    this.shift = 31 - Math.clz32(blockSize)
  }

  firstOf(eid: number): number {
    return eid < this.first.length ? this.first[eid] : 0
  }

  ownerOf(row: number): number {
    return this.owners[row >>> this.shift]
  }

  /** Whether `a` comes before `b` among the rows of their one owner. */
  precedes(a: number, b: number): boolean {
    // Walking from both at once ends after as many steps as they are apart.
    for (let fromA = a, fromB = b; ; fromA = this.next[fromA], fromB = this.next[fromB]) {
      if (fromA === 0 || fromB === a) return false
      if (fromB === 0 || fromA === b) return true
    }
  }

  /**
   * Gives `eid` a row, before its row `successor` or else last. It takes the row that the entity gave up most
   * recently, which is how a rollback gets the same rows back.
   */
  insert(eid: number, successor = 0): number {
    if (!(this.spare[eid] > 0)) this.takeBlock(eid)
    const row = this.spare[eid]
    this.spare[eid] = this.next[row]
    this.link(eid, successor === 0 ? this.last[eid] : this.before(eid, successor), row)
    this.link(eid, row, successor)
    return row
  }

  remove(row: number): void {
    const eid = this.ownerOf(row)
    this.link(eid, this.before(eid, row), this.next[row])
    this.next[row] = this.spare[eid]
    this.spare[eid] = row
  }

  /** Frees the blocks of an entity that has no rows left. */
  trim(eid: number): void {
    if (this.firstOf(eid) !== 0 || eid >= this.spare.length) return
    for (let row = this.spare[eid]; row !== 0; row = this.next[row]) {
      if (row % this.blockSize === 0) this.freeBlocks.push(row >>> this.shift)
    }
    this.spare[eid] = 0
  }

  /** Makes `b` follow `a`. Either is 0 for an end of the list. */
  private link(eid: number, a: number, b: number): void {
    if (a === 0) this.first[eid] = b
    else this.next[a] = b
    if (b === 0) this.last[eid] = a
    else if (this.previous) this.previous[b] = a
  }

  /** The row before one of `eid`'s, or 0. */
  private before(eid: number, row: number): number {
    if (this.previous) return this.previous[row]
    for (
      let at = this.first[eid], before = 0, steps = 0;
      steps < LONGEST_WALK;
      before = at, at = this.next[at], steps++
    ) {
      if (at === row) return before
    }
    return this.linkBackwards()[row]
  }

  private linkBackwards(): Uint32Array {
    const { next } = this
    const previous = (this.previous = new Uint32Array(next.length))
    for (const first of this.first) for (let row = first; next[row] !== 0; row = next[row]) previous[next[row]] = row
    return previous
  }

  private takeBlock(eid: number): void {
    const block = this.freeBlocks.pop() ?? this.blocks++
    const start = block << this.shift
    const last = start + this.blockSize - 1
    this.first = withRoom(this.first, eid)
    this.last = withRoom(this.last, eid)
    this.spare = withRoom(this.spare, eid)
    this.owners = withRoom(this.owners, block)
    this.next = withRoom(this.next, last)
    this.previous &&= withRoom(this.previous, last)
    this.owners[block] = eid
    this.spare[eid] = start
    for (let row = start; row <= last; row++) this.next[row] = row === last ? 0 : row + 1
  }
}
