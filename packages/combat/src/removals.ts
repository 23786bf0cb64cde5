import { onRollback } from '@bitplay/core'
import { getEpoch, onRemoving, withRoom } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/**
 * Tells whether an id still means the entity, or the life, that it did at an earlier `mark`. Unlike `getEpoch` it reads
 * nothing of the entity unless something was removed or revived since, which saves a hit a cache miss.
 */
export class Removals {
  /** How many removals, revivals and resets there have been. */
  private count = 0
  /** By entity: `count` after its latest removal, and after its latest revival. */
  private removedAt = new Float64Array(0)
  private revivedAt = new Float64Array(0)
  /** `count` after the latest reset of the level. */
  private resetAt = 0
  /** An entity whose removal may be under way, or 0, and the epoch that it has until that is over. */
  private leaving = 0
  private leavingEpoch = 0

  constructor(private readonly world: World) {
    onRemoving(world, (eid) => this.noteRemoval(eid))
  }

  /** The present, for the questions below. Inside `onRemoving`, the removal is still to come. */
  mark(): number {
    return this.leaving !== 0 && this.isRemoving() ? this.removedAt[this.leaving] - 1 : this.count
  }

  /** Whether anything was removed or revived since the mark. */
  anySince(mark: number): boolean {
    return mark !== this.count
  }

  /** `eid`, or 0 if it was removed since the mark. */
  unlessRemoved(eid: number, mark: number): number {
    return this.anySince(mark) && eid < this.removedAt.length && this.removedAt[eid] > mark ? 0 : eid
  }

  /** Whether it has begun a new life since the mark, as all do when the level is reset. */
  wasRevived(eid: number, mark: number): boolean {
    return this.resetAt > mark || (eid < this.revivedAt.length && this.revivedAt[eid] > mark)
  }

  noteReset(): void {
    const before = this.resetAt
    this.resetAt = ++this.count
    onRollback(this.world, () => void (this.resetAt = before))
  }

  noteRevival(eid: number): void {
    this.revivedAt = withRoom(this.revivedAt, eid)
    const before = this.revivedAt[eid]
    this.revivedAt[eid] = ++this.count
    onRollback(this.world, () => void (this.revivedAt[eid] = before))
  }

  private isRemoving(): boolean {
    if (getEpoch(this.world, this.leaving) !== this.leavingEpoch) this.leaving = 0
    return this.leaving !== 0
  }

  private noteRemoval(eid: number): void {
    this.leaving = eid
    this.leavingEpoch = getEpoch(this.world, eid)
    this.removedAt = withRoom(this.removedAt, eid)
    this.removedAt[eid] = ++this.count
  }
}
