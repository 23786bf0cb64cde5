import { NO_IDS, withRoom } from './arrays.ts'

/** An `EntitySet` that someone else keeps. */
export type Members = Readonly<Pick<EntitySet, 'items' | 'size' | 'has' | 'indexOf' | 'toArray'>>

/**
 * A dense set of entity ids or pool rows. Its order depends on history, so sort by serial wherever order shows.
 * Deleting moves the last item into the gap: loop backwards to delete as you go.
 */
export class EntitySet {
  /** Valid below `size`. Replaced when it grows. */
  items = NO_IDS
  size = 0
  /** Each member's index in `items`, plus one. */
  private places = NO_IDS

  has(eid: number): boolean {
    return eid < this.places.length && this.places[eid] > 0
  }

  /** A member's index in `items`. */
  indexOf(eid: number): number {
    return this.places[eid] - 1
  }

  add(eid: number): void {
    if (this.has(eid)) return
    if (this.size === this.items.length) this.items = withRoom(this.items, this.size)
    if (eid >= this.places.length) this.places = withRoom(this.places, eid)
    this.items[this.size] = eid
    this.places[eid] = ++this.size
  }

  delete(eid: number): void {
    if (!this.has(eid)) return
    const place = this.places[eid]
    const last = this.items[--this.size]
    this.items[place - 1] = last
    this.places[last] = place
    this.places[eid] = 0
  }

  /** @internal Lets a member and the one at `index` change places. */
  moveTo(eid: number, index: number): void {
    if (!this.has(eid) || index >= this.size) return
    const other = this.items[index]
    this.items[this.indexOf(eid)] = other
    this.places[other] = this.places[eid]
    this.items[index] = eid
    this.places[eid] = index + 1
  }

  clear(): void {
    while (this.size > 0) this.places[this.items[--this.size]] = 0
  }

  /** Adds or deletes, as `member` says. */
  toggle(eid: number, member: boolean): void {
    if (member) this.add(eid)
    else this.delete(eid)
  }

  toArray(): number[] {
    // `Array.from` would go through an iterator, which is several times slower.
    const array: number[] = []
    for (let i = 0; i < this.size; i++) array.push(this.items[i])
    return array
  }
}
