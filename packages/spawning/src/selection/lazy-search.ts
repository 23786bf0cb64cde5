import { randomInt, type Vec3 } from '@bitplay/core'
import { applySightPenalty, whyOutOfTier, type StartScoring, type StartSearch, type StartTier } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Spot } from './spot.ts'

/** Narrows the contenders to those that the caller needs. `qualifies` casts rays, so it is asked as seldom as can be. */
export type Picker = (contenders: number[], qualifies: (index: number) => boolean) => number[]

export const pickAll: Picker = (contenders, qualifies) => contenders.filter(qualifies)
export const pickFirst: Picker = (contenders, qualifies) => [contenders.find(qualifies)!]

/** Draws among the contenders until one qualifies, so each that does is as likely as any other. */
export function pickRandom(world: World): Picker {
  return (contenders, qualifies) => {
    for (;;) {
      const at = randomInt(world, contenders.length)
      if (qualifies(contenders[at])) return [contenders[at]]
      contenders[at] = contenders[contenders.length - 1]
      contenders.pop()
    }
  }
}

/**
 * Answers `selectBestStarts` with indexes into `spots`, casting as few rays as it can. Walls, sight and danger only count
 * against a spot, so what is known so far gives a ceiling on its score, and it is examined only while that matters.
 */
export class LazySearch implements StartSearch<number> {
  /** In an open world: the enemies, who all see every spot. They put none ahead of another, so no tier minds them. */
  private seenByAll = 0
  /** By index, for those that were asked about. A danger may depend on the character, so a spot cannot keep it. */
  private readonly inDanger: (boolean | undefined)[] = []

  /** `spots` must not be empty. `unseenScores` holds each one's score if nobody saw it. */
  constructor(
    private readonly spots: readonly Spot[],
    private readonly unseenScores: readonly number[],
    private readonly scoring: StartScoring,
    private readonly pick: Picker,
    private readonly isInDanger: ((position: Readonly<Vec3>) => boolean) | undefined,
  ) {}

  findTopScore(tier: StartTier): number | undefined {
    const top = this.findHighest(tier)
    const { view } = this.spots[0]
    if (top === undefined || !view.isOpen) return top
    this.seenByAll = view.countEnemies(this.countThatMatters(top, view.neighbours.inPlay.size))
    return applySightPenalty(top, this.seenByAll, this.scoring)
  }

  findStarts(tier: StartTier, minScore: number): number[] {
    // The contenders ignore the rays cast so far, so that a crowd draws the same numbers as one spawn after another.
    const { unseenScores } = this
    const contenders: number[] = []
    for (let index = 0; index < unseenScores.length; index++)
      if (unseenScores[index] >= minScore) contenders.push(index)
    return this.pick(contenders, (index) => this.reaches(index, tier, minScore))
  }

  /** Examines whichever spot has the highest ceiling, until that one has nothing more to lose. */
  private findHighest(tier: StartTier): number | undefined {
    const { spots } = this
    let favourite = 0
    let highest = -Infinity
    for (let index = 0; index < spots.length; index++) {
      if (this.unseenScores[index] <= highest) continue
      const ceiling = this.ceiling(index, tier)
      if (ceiling > highest) favourite = index
      if (ceiling > highest) highest = ceiling
    }
    if (highest === -Infinity) return undefined
    // Mostly the favourite holds up, and there is no need for a heap.
    if (this.reaches(favourite, tier, highest)) return highest
    const ceilings = spots.map((_, index) => this.ceiling(index, tier))
    const heap = spots.map((_, index) => index)
    for (let at = (heap.length >> 1) - 1; at >= 0; at--) sink(heap, ceilings, at)
    while (ceilings[heap[0]] > -Infinity) {
      if (!this.examine(heap[0], tier)) return ceilings[heap[0]]
      ceilings[heap[0]] = this.ceiling(heap[0], tier)
      sink(heap, ceilings, 0)
    }
    return undefined
  }

  /**
   * A penalty that all spots share changes only which are contenders, until all are, and how a score right on the limit
   * is rounded. Returns the number of enemies, of at most `most`, beyond which it changes neither.
   */
  private countThatMatters(top: number, most: number): number {
    const { enemySightPenalty, pickTolerance } = this.scoring
    if (enemySightPenalty === 0) return 0
    const limit = top - pickTolerance
    const rounding = 1e-14 * (Math.abs(top) + Math.abs(limit) + enemySightPenalty * most)
    const isWhole = rounding < 1 && [top, limit, enemySightPenalty].every(Number.isInteger)
    let lowest = top
    for (const score of this.unseenScores) {
      if (score !== top && Math.abs(score - limit) < rounding && !(isWhole && score === limit)) return Infinity
      lowest = Math.min(lowest, score)
    }
    return lowest >= limit ? 0 : (limit - lowest) / enemySightPenalty + 1
  }

  /** The most that a spot may still score; `-Infinity` once it is known to be out of the tier. */
  private ceiling(index: number, tier: StartTier): number {
    const spot = this.spots[index]
    if (whyOutOfTier(spot, tier, this.inDanger[index])) return -Infinity
    return applySightPenalty(this.unseenScores[index], spot.seenBy + this.seenByAll, this.scoring)
  }

  /** Finds out more about a spot. False if its ceiling is its score. */
  private examine(index: number, tier: StartTier): boolean {
    const spot = this.spots[index]
    if (tier.free && spot.checkRoom()) return true
    const sightMatters = tier.hidden || this.scoring.enemySightPenalty > 0
    if (this.spots.length === 1) return false
    if (sightMatters && spot.findViewers()) return true
    // Last, since a danger may have to look at every shot in flight.
    if (!tier.safe || !this.isInDanger || this.inDanger[index] !== undefined) return false
    return (this.inDanger[index] = this.isInDanger(spot.position))
  }

  private reaches(index: number, tier: StartTier, minScore: number): boolean {
    do {
      const ceiling = this.ceiling(index, tier)
      if (ceiling < minScore || ceiling === -Infinity) return false
    } while (this.examine(index, tier))
    return true
  }
}

/** Moves an item down a binary heap that has the greatest key on top. */
function sink(heap: number[], keys: readonly number[], from: number): void {
  const item = heap[from]
  let at = from
  for (let child = at * 2 + 1; child < heap.length; child = at * 2 + 1) {
    if (child + 1 < heap.length && keys[heap[child + 1]] > keys[heap[child]]) child++
    if (keys[heap[child]] <= keys[item]) break
    heap[at] = heap[child]
    at = child
  }
  heap[at] = item
}
