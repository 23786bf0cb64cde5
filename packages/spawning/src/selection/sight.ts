import type { Vec3 } from '@bitplay/core'
import type { TeamView } from './team-view.ts'

/** After this many rings, each twice as wide as the last, the next takes in all that is left. */
const RINGS = 7
/** Sorting a ring with more enemies than this costs more than the rays that it saves. */
const MOST_SORTED = 128

/**
 * Counts the enemies that see one place past obstacles, lazily. Near ones are the likeliest to see it, so they are listed ring by
 * ring and tested nearest first.
 */
export class Sight {
  /** The entries that are known to see the place. Made for the first of them. */
  private viewers: Set<number> | undefined = undefined
  /** The listed entries that no ray has been cast for. The last goes first. */
  private readonly pending: number[] = []
  /** The squared radius within which all enemies have been listed. */
  private listed = -1
  private rings = 0
  private isSorted = true

  constructor(
    private readonly view: TeamView,
    private readonly position: Readonly<Vec3>,
  ) {}

  /** How many enemies are known to see the place. */
  get seenBy(): number {
    return this.viewers?.size ?? 0
  }

  /** Takes a search that has just been made anyway as its first rings, unless it found too many to sort. */
  begin(count: number, radius: number): void {
    if (count > MOST_SORTED) return
    this.list(count, Math.min(radius, this.view.neighbours.settings.sightRange))
    this.rings = radius < this.view.neighbours.reach ? 1 : 2
  }

  /** Casts rays until more enemies are known to see the place, if more do. */
  findMore(): void {
    // The step grows with the count, so that a place that thousands see is not ranked again for each of them.
    const goal = this.seenBy + 1 + (this.seenBy >> 3)
    while (this.seenBy < goal) {
      if (!this.isSorted) this.sort()
      if (this.pending.length > 0) this.castNextRay()
      else if (!this.listNextRing()) break
    }
  }

  /** An enemy has come, at this squared distance. */
  add(entry: number, squared: number): void {
    if (squared <= this.listed) this.pending.push(entry)
  }

  /** An enemy has left. */
  remove(entry: number): void {
    this.viewers?.delete(entry)
  }

  private castNextRay(): void {
    const { view, pending } = this
    const entry = pending[pending.length - 1]
    if (view.neighbours.isPresent(entry) && view.isSeenBy(entry, this.position)) {
      this.viewers ??= new Set()
      this.viewers.add(entry)
    }
    // Popped last, so that a ray that threw is cast again for the next character.
    pending.pop()
  }

  /** False if all enemies in range were listed already. */
  private listNextRing(): boolean {
    const { neighbours } = this.view
    const { sightRange } = neighbours.settings
    if (this.listed >= sightRange * sightRange) return false
    const next = this.rings < RINGS ? (neighbours.reach / 2) * (1 << this.rings++) : Infinity
    // A thin last ring would search nearly the same ground again.
    const radius = 1.5 * next < sightRange ? next : sightRange
    const count = neighbours.search.findNear(this.position, radius)
    this.list(count, radius)
    // Further rings would cost about as much as a look at everyone, so the next is the last.
    if (count > Math.min(neighbours.inPlay.size - 2, Math.max(MOST_SORTED, neighbours.inPlay.size / 16)))
      this.rings = RINGS
    return true
  }

  /** Lists the enemies within `radius` among those that the latest search found. */
  private list(count: number, radius: number): void {
    const { view, pending, listed: inner } = this
    const { found, foundSquared } = view.neighbours.search
    const outer = (this.listed = radius * radius)
    for (let i = 0; i < count; i++) {
      const squared = foundSquared[i]
      if (squared > inner && squared <= outer && view.relationTo(found[i]) === 'hostile') pending.push(found[i])
    }
    this.isSorted = false
  }

  private sort(): void {
    const { view, position, pending } = this
    this.isSorted = true
    if (pending.length > MOST_SORTED) return
    const distances = pending.map((entry) => view.neighbours.squaredDistance(entry, position))
    sortFarthestFirst(pending, distances)
  }
}

/** A stable insertion sort. `Array.sort` with a comparator was a hot spot in the crowd-spawn benchmark. */
function sortFarthestFirst(entries: number[], distances: number[]): void {
  for (let i = 1; i < entries.length; i++) {
    const entry = entries[i]
    const distance = distances[i]
    let at = i
    for (; at > 0 && distances[at - 1] < distance; at--) {
      entries[at] = entries[at - 1]
      distances[at] = distances[at - 1]
    }
    entries[at] = entry
    distances[at] = distance
  }
}
