import { getTime } from '@bitplay/core'
import { orderedStartsOf } from '../starts/starts.ts'
import type { SpawningState } from '../state.ts'
import type { SpawnCandidate } from './candidate.ts'
import { StartScores } from './start-scores.ts'

/** Each `StartScores` is updated for every character that moves, so only so many are kept. */
const MAX_CACHED = 16

/** Keeps the grid and each team's scores in step, through the placements of one crowd. */
export class ScoreCache {
  private cached: StartScores[] = []
  /** The grid's fill, the time and the list of starts that the scores were made from. */
  private fill = -1
  private time = 0
  private starts: readonly number[] = []
  /** The character that is left out of the grid because a place is being chosen for it. */
  private excluded = 0

  constructor(private readonly spawning: SpawningState) {}

  /** Makes the grid hold everyone but this character, which must not count for or against itself. */
  exclude(character: number): void {
    const { world, grid } = this.spawning
    if (this.fill !== grid.fills || this.time !== getTime(world)) {
      grid.fill()
      this.fill = grid.fills
      this.time = getTime(world)
      this.cached = []
      this.excluded = 0
    }
    this.relocate(this.excluded)
    this.update(grid.remove(character), 'remove')
    this.excluded = character
  }

  /** Counts a character where it is now, and no longer where it was. */
  relocate(character: number): void {
    const { grid } = this.spawning
    if (this.fill !== grid.fills) return
    if (character === this.excluded) this.excluded = 0
    this.update(grid.remove(character), 'remove')
    if (character !== 0) this.update(grid.add(character), 'add')
  }

  markStale(start: number): void {
    for (const scores of this.cached) scores.markStale(start)
  }

  /** Makes the next choice read the world afresh. */
  clear(): void {
    this.fill = -1
  }

  get(candidate: SpawnCandidate): StartScores {
    this.exclude(candidate.character)
    const starts = orderedStartsOf(this.spawning)
    if (starts !== this.starts) this.cached = []
    this.starts = starts
    const known = this.cached.find(({ view }) => view.matches(candidate))
    if (known) return known
    const scores = new StartScores(this.spawning, candidate, starts)
    if (this.cached.length === MAX_CACHED) this.cached.pop()
    this.cached.push(scores)
    return scores
  }

  private update(entry: number, change: 'add' | 'remove'): void {
    if (entry >= 0) for (const scores of this.cached) scores.update(entry, change)
  }
}
