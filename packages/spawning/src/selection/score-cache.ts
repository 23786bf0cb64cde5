import { getTime, type Position, type Vec3 } from '@bitplay/core'
import { orderedStartsOf } from '../starts/starts.ts'
import type { SpawningState } from '../state.ts'
import type { SpawnCandidate } from './candidate.ts'
import type { Neighbours } from './neighbours.ts'
import { SpotList, type Change } from './spot-list.ts'
import type { Spot } from './spot.ts'
import { StartScores } from './start-scores.ts'
import { TeamView } from './team-view.ts'

/** Each list is updated for every character that moves, so only so many of a kind are kept. */
const MAX_CACHED = 16

/** Keeps the neighbours and each team's scores in step, through the placements of one crowd. */
export class ScoreCache {
  private scores: StartScores[] = []
  /** For `chooseSafest`. */
  private places: SpotList[] = []
  /** The neighbours' `resets`, the time and the list of starts that the scores were made from. */
  private resets = -1
  private time = 0
  private starts: readonly number[] = []
  /** The character that is left out because a place is being chosen for it. */
  private excluded = 0
  /** Those of the latest `use`. */
  private neighbours!: Neighbours
  private isInUse = false

  constructor(private readonly spawning: SpawningState) {}

  /**
   * Runs one of a crowd's calls, with neighbours that are its alone. A choice that a term, an obstacle or any other
   * callback makes meanwhile thus disturbs nothing, even if it asks the same crowd.
   */
  use<Answer>(call: (cache: ScoreCache) => Answer): Answer {
    if (this.isInUse) return new ScoreCache(this.spawning).use(call)
    const neighbours = this.spawning.neighbours.take()
    if (neighbours !== this.neighbours) this.clear()
    this.neighbours = neighbours
    this.isInUse = true
    try {
      return call(this)
    } finally {
      this.isInUse = false
      this.spawning.neighbours.giveBack(neighbours)
    }
  }

  /** False once it was cleared, or another crowd has chosen. */
  private get isCurrent(): boolean {
    return this.resets === this.neighbours.resets
  }

  /** Counts everyone but this character, which must not count for or against itself. */
  private exclude(character: number): void {
    const { neighbours } = this
    const { world } = this.spawning
    if (!this.isCurrent || this.time !== getTime(world)) {
      neighbours.reset()
      this.resets = neighbours.resets
      this.time = getTime(world)
      this.scores = []
      this.places = []
      this.excluded = 0
    }
    this.relocate(this.excluded)
    this.remove(character)
    this.excluded = character
  }

  /** Counts a character where it is now, and no longer where it was. */
  relocate(character: number): void {
    if (!this.isCurrent || character === 0) return
    if (character === this.excluded) this.excluded = 0
    else this.remove(character)
    this.update(this.neighbours.add(character), 'added')
  }

  markStale(start: number): void {
    for (const scores of this.scores) scores.markStale(start)
  }

  /** Makes the next choice read the world afresh. */
  clear(): void {
    this.resets = -1
  }

  scoresFor(candidate: SpawnCandidate): StartScores {
    this.exclude(candidate.character)
    const starts = orderedStartsOf(this.spawning)
    if (starts !== this.starts) this.scores = []
    this.starts = starts
    for (const known of this.scores) if (known.view.matches(candidate)) return known
    return keep(this.scores, new StartScores(this.spawning, this.neighbours, candidate, starts))
  }

  spotsAt(candidate: SpawnCandidate, positions: readonly Position[]): readonly Spot[] {
    this.exclude(candidate.character)
    for (const { view, spots } of this.places) if (view.matches(candidate) && areAt(spots, positions)) return spots
    const places = positions.map((position): Vec3 => [position[0], position[1], position[2] ?? 0])
    return keep(this.places, new SpotList(new TeamView(this.neighbours, candidate), places)).spots
  }

  private remove(character: number): void {
    const { neighbours } = this
    const entry = neighbours.remove(character)
    if (entry >= 0) this.update(entry, neighbours.hasStrayed(entry) ? 'strayed' : 'removed')
  }

  private update(entry: number, change: Change): void {
    if (entry < 0) return
    for (const list of this.scores) list.update(entry, change)
    for (const list of this.places) list.update(entry, change)
  }
}

function keep<List>(lists: List[], list: List): List {
  if (lists.length === MAX_CACHED) lists.pop()
  lists.push(list)
  return list
}

function areAt(spots: readonly Spot[], positions: readonly Position[]): boolean {
  const isAt = ({ position: [x, y, z] }: Spot, index: number): boolean =>
    x === positions[index][0] && y === positions[index][1] && z === (positions[index][2] ?? 0)
  return spots.length === positions.length && spots.every(isAt)
}
