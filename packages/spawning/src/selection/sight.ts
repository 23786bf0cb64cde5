import type { Vec3 } from '@bitplay/core'
import type { TeamView } from './team-view.ts'

/** After this many rings, each twice as wide as the last, the next takes in all that is left. */
const RINGS = 7
/** Sorting a ring with more enemies than this costs more than the rays that it saves. */
const MOST_SORTED = 128

/**
 * Who sees one place, found out only as far as it is asked. Near enemies are the likeliest to see it, so they are
 * listed ring by ring, and asked nearest first.
 */
export class Sight {
  /** How many enemies are known to see the place. */
  seenBy = 0
  /** Where there is cover: those enemies' bodies. */
  private readonly viewers: number[] = []
  /** The listed bodies that no ray has been cast for. The last goes first. */
  private readonly unasked: number[] = []
  /** The squared radius within which all enemies have been listed. */
  private listed = -1
  private rings = 0

  constructor(
    private readonly view: TeamView,
    private readonly position: Readonly<Vec3>,
  ) {}

  /** Looks on until more enemies are known to see the place. False if there are no more: `seenBy` is then exact. */
  findMore(): boolean {
    const known = this.seenBy
    // Longer strides as the count grows keep a place that thousands see from being ranked anew for each of them.
    const goal = known + 1 + (known >> 3)
    while (this.seenBy < goal) {
      if (this.unasked.length > 0) this.askNext()
      else if (!this.listNextRing()) break
    }
    return this.seenBy > known
  }

  /** An enemy has come, at this squared distance. */
  add(body: number, squared: number): void {
    if (squared > this.listed) return
    if (this.view.hasCover) this.unasked.push(body)
    else this.seenBy++
  }

  /** An enemy has left, from this squared distance. */
  remove(body: number, squared: number): void {
    if (squared > this.listed) return
    if (this.view.hasCover) {
      const at = this.viewers.indexOf(body)
      if (at < 0) return
      this.viewers.splice(at, 1)
    }
    this.seenBy--
  }

  private askNext(): void {
    const { view, unasked } = this
    const body = unasked[unasked.length - 1]
    if (view.grid.isPresent(body) && view.isSeenBy(body, this.position)) this.seenBy = this.viewers.push(body)
    // Only now, so that an enemy whose ray threw is asked again for the next character.
    unasked.pop()
  }

  /** False if all enemies in range were listed already. */
  private listNextRing(): boolean {
    const { view, position, unasked, listed: inner } = this
    const { grid } = view
    const { index } = grid
    const { sightRange } = grid.settings
    if (inner >= sightRange * sightRange) return false
    if (!view.hasCover && sightRange === Infinity) {
      // Every enemy sees every place, so one count serves them all.
      this.seenBy = view.countEnemies()
      this.listed = Infinity
      return true
    }
    const radius = this.rings < RINGS ? Math.min(sightRange, (grid.reach / 2) * (1 << this.rings++)) : sightRange
    const count = index.findNear(position[0], position[1], position[2], radius)
    this.listed = count === index.size ? sightRange * sightRange : radius * radius
    for (let i = 0; i < count; i++) {
      const body = index.found[i]
      const squared = index.foundSquared[i]
      if (squared > inner && grid.isPresent(body) && view.relationTo(body) === 'hostile') this.add(body, squared)
    }
    if (unasked.length <= MOST_SORTED)
      unasked.sort((a, b) => grid.squaredDistance(b, position) - grid.squaredDistance(a, position))
    return true
  }
}
