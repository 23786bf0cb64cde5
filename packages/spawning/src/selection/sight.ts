import type { Vec3 } from '@bitplay/core'
import type { TeamView } from './team-view.ts'

/** After this many rings, each twice as wide as the last, the next takes in all that is left. */
const RINGS = 7
/** Sorting a ring with more enemies than this costs more than the rays that it saves. */
const MOST_SORTED = 128

/**
 * Counts the enemies that see one place, lazily. Near ones are the likeliest to see it, so they are listed ring by
 * ring and tested nearest first.
 */
export class Sight {
  /** How many enemies are known to see the place. */
  seenBy = 0
  /** Those enemies' entries. Kept only if the world has sight blockers. */
  private readonly viewers: number[] = []
  /** The listed entries that no ray has been cast for. The last goes first. */
  private readonly pending: number[] = []
  /** The squared radius within which all enemies have been listed. */
  private listed = -1
  private rings = 0

  constructor(
    private readonly view: TeamView,
    private readonly position: Readonly<Vec3>,
  ) {}

  /** Casts rays until more enemies are known to see the place. False if there are no more: `seenBy` is then exact. */
  findMore(): boolean {
    const known = this.seenBy
    // The step grows with the count, so that a place that thousands see is not ranked again for each of them.
    const goal = known + 1 + (known >> 3)
    while (this.seenBy < goal) {
      if (this.pending.length > 0) this.castNextRay()
      else if (!this.listNextRing()) break
    }
    return this.seenBy > known
  }

  /** An enemy has come, at this squared distance. */
  add(entry: number, squared: number): void {
    if (squared > this.listed) return
    if (this.view.hasBlockers) this.pending.push(entry)
    else this.seenBy++
  }

  /** An enemy has left, from this squared distance. */
  remove(entry: number, squared: number): void {
    if (squared > this.listed) return
    if (this.view.hasBlockers) {
      const at = this.viewers.indexOf(entry)
      if (at < 0) return
      this.viewers.splice(at, 1)
    }
    this.seenBy--
  }

  private castNextRay(): void {
    const { view, pending } = this
    const entry = pending[pending.length - 1]
    if (view.grid.isPresent(entry) && view.isSeenBy(entry, this.position)) this.seenBy = this.viewers.push(entry)
    // Popped last, so that a ray that threw is cast again for the next character.
    pending.pop()
  }

  /** False if all enemies in range were listed already. */
  private listNextRing(): boolean {
    const { view, position, pending, listed: inner } = this
    const { grid } = view
    const { nearby } = grid
    const { sightRange } = grid.settings
    if (inner >= sightRange * sightRange) return false
    if (!view.hasBlockers && sightRange === Infinity) {
      // Every enemy sees every place, so one count serves them all.
      this.seenBy = view.countEnemies()
      this.listed = Infinity
      return true
    }
    const radius = this.rings < RINGS ? Math.min(sightRange, (grid.reach / 2) * (1 << this.rings++)) : sightRange
    const count = grid.findNear(position, radius)
    this.listed = count === grid.size ? sightRange * sightRange : radius * radius
    for (let i = 0; i < count; i++) {
      const entry = nearby.found[i]
      const squared = nearby.foundSquared[i]
      if (squared > inner && grid.isPresent(entry) && view.relationTo(entry) === 'hostile') this.add(entry, squared)
    }
    if (pending.length <= MOST_SORTED)
      sortFarthestFirst(
        pending,
        pending.map((entry) => grid.squaredDistance(entry, position)),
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
