import type { SpawningSettings } from '../settings.ts'
import type { Spot } from './spot.ts'

/** Which places compete: the first of these groups that is not empty. */
type Group = 'hidden' | 'free' | 'all'

/**
 * Gives what `selectBestStarts` would, without describing every place. Walls and sight can only count against a
 * place, so what is known so far gives a ceiling on its score, and a place is looked at only while that matters.
 * Places are numbered as in `spots`.
 */
export class Ranking {
  private group: Group = 'all'
  private top = -Infinity

  /** `spots` must not be empty. `unseenScores` holds each place's score if nobody saw it. */
  constructor(
    private readonly spots: readonly Spot[],
    private readonly unseenScores: readonly number[],
    private readonly settings: SpawningSettings,
  ) {
    const groups: Group[] = settings.preferHidden ? ['hidden', 'free', 'all'] : ['free', 'all']
    for (const group of groups) {
      this.group = group
      this.top = this.findTop()
      if (this.top > -Infinity) break
    }
  }

  /** Whether every place is blocked. */
  get blocked(): boolean {
    return this.group === 'all'
  }

  /** The first place with the top score. */
  first(): number {
    return this.spots.findIndex((_, place) => this.reaches(place, this.top))
  }

  /** The places within the tolerance of the top score, in order. */
  best(): number[] {
    return this.contenders().filter((place) => this.reaches(place, this.floor))
  }

  /** One of `best`, each as likely as any other. It draws among the contenders until one holds up. */
  draw(randomBelow: (count: number) => number): number {
    const left = this.contenders()
    for (;;) {
      const at = randomBelow(left.length)
      if (this.reaches(left[at], this.floor)) return left[at]
      left[at] = left[left.length - 1]
      left.pop()
    }
  }

  private get floor(): number {
    return this.top - this.settings.scoring.pickTolerance
  }

  /** It ignores the rays cast so far, so that a crowd draws the same numbers as one spawn after another. */
  private contenders(): number[] {
    const { unseenScores, floor } = this
    const places: number[] = []
    for (let place = 0; place < unseenScores.length; place++) if (unseenScores[place] >= floor) places.push(place)
    return places
  }

  /** The most that a place may still score; `-Infinity` once it is known not to be in the group. */
  private ceiling(place: number): number {
    const { blocked, sight } = this.spots[place]
    if (this.group !== 'all' && blocked) return -Infinity
    if (this.group === 'hidden' && sight.seenBy > 0) return -Infinity
    return this.unseenScores[place] - this.settings.scoring.enemySightPenalty * sight.seenBy
  }

  /** Finds out more about a place. False if its ceiling is its score. */
  private learn(place: number): boolean {
    const spot = this.spots[place]
    if (this.group !== 'all' && spot.askForRoom()) return true
    const sightMatters = this.group === 'hidden' || this.settings.scoring.enemySightPenalty > 0
    return sightMatters && this.spots.length > 1 && spot.sight.findMore()
  }

  private reaches(place: number, floor: number): boolean {
    do {
      const ceiling = this.ceiling(place)
      if (ceiling < floor || ceiling === -Infinity) return false
    } while (this.learn(place))
    return true
  }

  /** Looks at whichever place has the highest ceiling, until that one has nothing more to lose. */
  private findTop(): number {
    const ceilings = this.unseenScores.slice()
    let highest = 0
    for (let place = 0; place < ceilings.length; place++) {
      ceilings[place] = this.ceiling(place)
      if (ceilings[place] > ceilings[highest]) highest = place
    }
    // Mostly the favourite holds up, and there is no need for a heap.
    if (ceilings[highest] === -Infinity || this.reaches(highest, ceilings[highest])) return ceilings[highest]
    ceilings[highest] = this.ceiling(highest)
    const heap = ceilings.map((_, place) => place)
    for (let at = (heap.length >> 1) - 1; at >= 0; at--) sink(heap, ceilings, at)
    while (ceilings[heap[0]] > -Infinity && this.learn(heap[0])) {
      ceilings[heap[0]] = this.ceiling(heap[0])
      sink(heap, ceilings, 0)
    }
    return ceilings[heap[0]]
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
