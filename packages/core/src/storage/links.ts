import { NO_IDS, withRoom } from '../collections/arrays.ts'

/**
 * For one `entity` field, the rows that point at each target, as doubly linked lists. Removing a target then costs
 * only what points at it. Rows are stored plus one, because a resource's row is 0.
 */
export class Links {
  private heads = NO_IDS
  private nexts = NO_IDS
  private previous = NO_IDS

  /** A row that points at `target`, or -1. */
  first(target: number): number {
    return target < this.heads.length ? this.heads[target] - 1 : -1
  }

  /** All rows that point at `target`, in an order that depends on history. */
  all(target: number): number[] {
    const rows: number[] = []
    for (let row = this.first(target); row >= 0; row = this.nexts[row] - 1) rows.push(row)
    return rows
  }

  link(row: number, target: number): void {
    this.heads = withRoom(this.heads, target)
    this.nexts = withRoom(this.nexts, row)
    this.previous = withRoom(this.previous, row)
    const next = this.heads[target]
    this.nexts[row] = next
    this.previous[row] = 0
    if (next !== 0) this.previous[next - 1] = row + 1
    this.heads[target] = row + 1
  }

  unlink(row: number, target: number): void {
    const next = this.nexts[row]
    const previous = this.previous[row]
    if (next !== 0) this.previous[next - 1] = previous
    if (previous !== 0) this.nexts[previous - 1] = next
    else this.heads[target] = next
  }
}
