import { randomInt } from '@bitplay/core'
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
 * Answers `selectBestStarts` with indexes into `spots`, casting as few rays as it can. Walls and sight can only count
 * against a spot, so what is known so far gives a ceiling on its score, and it is examined only while that matters.
 */
export class LazySearch implements StartSearch<number> {
  /** `spots` must not be empty. `unseenScores` holds each one's score if nobody saw it. */
  constructor(
    private readonly spots: readonly Spot[],
    private readonly unseenScores: readonly number[],
    private readonly scoring: StartScoring,
    private readonly pick: Picker,
  ) {}

  /** Examines whichever spot has the highest ceiling, until that one has nothing more to lose. */
  findTopScore(tier: StartTier): number | undefined {
    const ceilings = this.unseenScores.slice()
    let highest = 0
    for (let index = 0; index < ceilings.length; index++) {
      ceilings[index] = this.ceiling(index, tier)
      if (ceilings[index] > ceilings[highest]) highest = index
    }
    if (ceilings[highest] === -Infinity) return undefined
    // Mostly the favourite holds up, and there is no need for a heap.
    if (this.reaches(highest, tier, ceilings[highest])) return ceilings[highest]
    ceilings[highest] = this.ceiling(highest, tier)
    const heap = ceilings.map((_, index) => index)
    for (let at = (heap.length >> 1) - 1; at >= 0; at--) sink(heap, ceilings, at)
    while (ceilings[heap[0]] > -Infinity) {
      if (!this.examine(heap[0], tier)) return ceilings[heap[0]]
      ceilings[heap[0]] = this.ceiling(heap[0], tier)
      sink(heap, ceilings, 0)
    }
    return undefined
  }

  findStarts(tier: StartTier, minScore: number): number[] {
    // The contenders ignore the rays cast so far, so that a crowd draws the same numbers as one spawn after another.
    const { unseenScores } = this
    const contenders: number[] = []
    for (let index = 0; index < unseenScores.length; index++)
      if (unseenScores[index] >= minScore) contenders.push(index)
    return this.pick(contenders, (index) => this.reaches(index, tier, minScore))
  }

  /** The most that a spot may still score; `-Infinity` once it is known to be out of the tier. */
  private ceiling(index: number, tier: StartTier): number {
    const spot = this.spots[index]
    return whyOutOfTier(spot, tier) ? -Infinity : applySightPenalty(this.unseenScores[index], spot.seenBy, this.scoring)
  }

  /** Finds out more about a spot. False if its ceiling is its score. */
  private examine(index: number, tier: StartTier): boolean {
    const spot = this.spots[index]
    if (tier.free && spot.checkRoom()) return true
    const sightMatters = tier.hidden || this.scoring.enemySightPenalty > 0
    return sightMatters && this.spots.length > 1 && spot.sight.findMore()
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
