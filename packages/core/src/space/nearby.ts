import { lengthFor, NO_FLOATS, NO_IDS, resized } from '../collections/arrays.ts'

/** What a search of a `SpatialIndex` found, in no useful order. Reuse one, and searches allocate nothing. */
export class Nearby {
  /** How many were found. */
  size = 0
  /** Valid below `size`. Replaced when it grows, as is `distances`. */
  ids = NO_IDS
  /** From the searched position to each one's. */
  distances = NO_FLOATS

  /** @internal How far the search goes. It is no argument, since V8 allocates for a fraction that it passes to a call. */
  reach = 0

  /** The ids, as a new array. */
  toArray(): number[] {
    const array: number[] = []
    for (let i = 0; i < this.size; i++) array.push(this.ids[i])
    return array
  }

  /** @internal */
  add(eid: number): void {
    if (this.size === this.ids.length) this.grow()
    this.ids[this.size++] = eid
  }

  private grow(): void {
    this.ids = resized(this.ids, lengthFor(this.size))
    this.distances = new Float64Array(this.ids.length)
  }
}

/** Sorts nearest first, and ties oldest first. A Shell sort, since `Array.sort` would allocate. */
export function sortNearby({ ids, distances, size }: Nearby, serials: Float64Array): void {
  let gap = 1
  while (3 * gap + 1 < size / 2) gap = 3 * gap + 1
  for (; gap > 0; gap = (gap / 3) | 0) {
    for (let next = gap; next < size; next++) {
      const eid = ids[next]
      const distance = distances[next]
      let at = next
      for (; at >= gap; at -= gap) {
        const other = distances[at - gap]
        if (other < distance || (other === distance && serials[ids[at - gap]] < serials[eid])) break
        ids[at] = ids[at - gap]
        distances[at] = other
      }
      ids[at] = eid
      distances[at] = distance
    }
  }
}
