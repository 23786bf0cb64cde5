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
  /** The entries that are known to see the place. */
  private readonly viewers = new Set<number>()
  /** The listed entries that no ray has been cast for. The last goes first. */
  private readonly pending: number[] = []
  /** The squared radius within which all enemies have been listed. */
  private listed = -1
  private rings = 0

  constructor(
    private readonly view: TeamView,
    private readonly position: Readonly<Vec3>,
  ) {}

  /** Casts rays until more enemies are known to see the place, if more do. Returns how many are known, as do the next two. */
  findMore(): number {
    const { viewers } = this
    // The step grows with the count, so that a place that thousands see is not ranked again for each of them.
    const goal = viewers.size + 1 + (viewers.size >> 3)
    while (viewers.size < goal) {
      if (this.pending.length > 0) this.castNextRay()
      else if (!this.listNextRing()) break
    }
    return viewers.size
  }

  /** An enemy has come, at this squared distance. */
  add(entry: number, squared: number): number {
    if (squared <= this.listed) this.pending.push(entry)
    return this.viewers.size
  }

  /** An enemy has left. */
  remove(entry: number): number {
    this.viewers.delete(entry)
    return this.viewers.size
  }

  private castNextRay(): void {
    const { view, pending } = this
    const entry = pending[pending.length - 1]
    if (view.neighbours.isPresent(entry) && view.isSeenBy(entry, this.position)) this.viewers.add(entry)
    // Popped last, so that a ray that threw is cast again for the next character.
    pending.pop()
  }

  /** False if all enemies in range were listed already. */
  private listNextRing(): boolean {
    const { view, position, pending, listed: inner } = this
    const { neighbours } = view
    const { sightRange } = neighbours.settings
    if (inner >= sightRange * sightRange) return false
    const radius = this.rings < RINGS ? Math.min(sightRange, (neighbours.reach / 2) * (1 << this.rings++)) : sightRange
    const count = neighbours.findNear(position, radius)
    this.listed = radius * radius
    if (neighbours.foundAll) this.rings = RINGS
    const { found, foundSquared } = neighbours
    for (let i = 0; i < count; i++)
      if (foundSquared[i] > inner && view.relationTo(found[i]) === 'hostile') pending.push(found[i])
    if (pending.length <= MOST_SORTED)
      sortFarthestFirst(
        pending,
        pending.map((entry) => neighbours.squaredDistance(entry, position)),
      )
    return true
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
