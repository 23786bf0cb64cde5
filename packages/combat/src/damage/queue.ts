import type { Removals } from '../removals.ts'
import { Hit } from './hit.ts'

/** The hits that wait for `damageSystem`. It keeps the very records that the pipeline takes, so nothing is copied. */
export class HitQueue {
  /** Oldest first. Those from `size` on are spare. */
  hits: Hit[] = []
  size = 0
  /** True while `damageSystem` runs, so that a rule which calls it cannot deal a hit twice. */
  draining = false

  constructor(private readonly removals: Removals) {}

  /** A record to fill. It leaves the queue, so that a callback which queues another hit cannot overwrite it. */
  borrow(): Hit {
    const hits: (Hit | undefined)[] = this.hits
    if (this.size === hits.length) hits.push(undefined)
    const hit = hits[this.size] ?? new Hit()
    hits[this.size] = undefined
    return hit
  }

  /** Returns a borrowed record that is not to be dealt. */
  giveBack(hit: Hit): void {
    this.hits[this.size] = hit
  }

  push(hit: Hit): void {
    this.hits[this.size++] = hit
  }

  /** Takes back the newest hit. */
  readonly pop = (): void => {
    this.size--
  }

  /** Forgets the oldest hits. */
  shift(count: number): void {
    this.size -= count
    if (this.size > 0) this.hits = this.hits.slice(count).concat(this.hits.slice(0, count))
  }

  /** Puts back what `shift` forgot. */
  unshift(hits: Hit[]): void {
    this.hits = hits.concat(this.hits.slice(0, this.size))
    this.size += hits.length
  }

  /** Copies of the waiting hits, which dealing them leaves as they are. */
  copy(): Hit[] {
    return this.hits.slice(0, this.size).map((hit) => Object.assign(new Hit(), hit))
  }

  /** Sets each of a hit's entities to 0 that is no longer the one that was meant. */
  clearStale(hit: Hit): void {
    const { removals } = this
    const { mark } = hit
    hit.target = removals.wasRevived(hit.target, mark) ? 0 : removals.unlessRemoved(hit.target, mark)
    hit.source = removals.unlessRemoved(hit.source, mark)
    hit.attacker = removals.unlessRemoved(hit.attacker, mark)
  }
}
