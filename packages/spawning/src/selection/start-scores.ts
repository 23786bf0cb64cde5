import type { Vec3 } from '@bitplay/core'
import { readPosition } from '@bitplay/core/plugin'
import { scoreStart, whyStartIsClosed } from '@bitplay/rules'
import { readAccess } from '../starts/starts.ts'
import type { SpawningState } from '../state.ts'
import { describeUnseen, NO_HISTORY, type History, type SpawnCandidate } from './candidate.ts'
import type { Neighbours } from './neighbours.ts'
import { SpotList } from './spot-list.ts'
import { TeamView } from './team-view.ts'

/**
 * The starts that are open to one team, oldest first, with a spot and a score at the same index. One spawn changes
 * few of the scores, so the next choice works out only those again.
 */
export class StartScores extends SpotList {
  readonly starts: readonly number[]
  /** Whether any of the starts is closed to some of the team. */
  readonly hasRestricted: boolean
  /** If no enemy saw the start. Those that are not stale hold for a character without a history. */
  private readonly scores: number[]
  /** The indexes whose scores are out of date. */
  private readonly stale: number[] = []
  /** By index: whether it is in `stale`. */
  private readonly isStale: boolean[]

  constructor(
    private readonly spawning: SpawningState,
    neighbours: Neighbours,
    candidate: SpawnCandidate,
    allStarts: readonly number[],
  ) {
    const { starts, positions, hasRestricted } = listStarts(spawning, candidate, allStarts)
    super(new TeamView(neighbours, candidate), positions)
    this.starts = starts
    this.hasRestricted = hasRestricted
    this.scores = this.starts.map((_, index) => this.score(index, NO_HISTORY))
    this.isStale = this.starts.map(() => false)
  }

  markStale(start: number): void {
    const index = this.starts.indexOf(start)
    if (index >= 0) this.onSpotChanged(index)
  }

  /** Each start's score, if no enemy saw it, and without the game's terms. The next call overwrites the list. */
  scoresFor(history: History): readonly number[] {
    const { scores, stale } = this
    this.refresh()
    const { lastDeath, lastStart } = history
    const { lastDeathRadius } = this.view.neighbours.settings.scoring
    if (lastDeath) this.forEachNear(lastDeath, lastDeathRadius, (index) => this.onSpotChanged(index))
    if (lastStart !== 0) this.markStale(lastStart)
    for (const index of stale) scores[index] = this.score(index, history)
    return scores
  }

  protected override onSpotChanged(index: number): void {
    if (!this.isStale[index]) this.stale.push(index)
    this.isStale[index] = true
  }

  private refresh(): void {
    const { scores, stale } = this
    for (let index = stale.pop(); index !== undefined; index = stale.pop()) {
      scores[index] = this.score(index, NO_HISTORY)
      this.isStale[index] = false
    }
  }

  private score(index: number, history: History): number {
    const description = describeUnseen(this.spawning, history, this.spots[index], this.starts[index])
    return scoreStart(description, this.spawning.installed.settings.scoring)
  }
}

/** The starts that someone of this team may use, and where they are. */
function listStarts(
  spawning: SpawningState,
  { team, squads }: SpawnCandidate,
  allStarts: readonly number[],
): { starts: number[]; positions: Vec3[]; hasRestricted: boolean } {
  const leastEntitled = { team, tags: [], isFirstSpawn: false }
  const starts: number[] = []
  const positions: Vec3[] = []
  let hasRestricted = false
  for (const start of allStarts) {
    const closed = whyStartIsClosed(readAccess(spawning, start), leastEntitled, squads)
    if (closed === 'disabled' || closed === 'other-team') continue
    const position: Vec3 = [NaN, NaN, NaN]
    if (!readPosition(spawning.world, start, position)) continue
    if (closed) hasRestricted = true
    starts.push(start)
    positions.push(position)
  }
  return { starts, positions, hasRestricted }
}
