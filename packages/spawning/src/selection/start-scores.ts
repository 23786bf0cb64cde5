import type { Vec3 } from '@bitplay/core'
import { readPosition } from '@bitplay/core/plugin'
import { scoreStart, whyStartIsClosed } from '@bitplay/rules'
import { readAccess } from '../starts/starts.ts'
import type { SpawningState } from '../state.ts'
import { describeUnseen, NO_HISTORY, type History, type SpawnCandidate } from './candidate.ts'
import { SLACK, Spot } from './spot.ts'
import { TeamView } from './team-view.ts'

/**
 * The starts that are open to one team, oldest first, with a spot and a score at the same index. One spawn changes
 * few of the scores, so the next choice works out only those again.
 */
export class StartScores {
  readonly view: TeamView
  readonly starts: number[] = []
  readonly spots: Spot[] = []
  /** Whether any of the starts is closed to some of the team. */
  readonly hasRestricted: boolean = false
  /** For a character without a history, if no enemy saw the start. */
  private readonly scores: number[]
  /** The indexes whose scores are out of date. */
  private readonly stale = new Set<number>()
  /** The starts' x, y and z. A pass over these costs less than an index would to build, for all but vast crowds. */
  private readonly coordinates: number[] = []

  constructor(
    private readonly spawning: SpawningState,
    candidate: SpawnCandidate,
    allStarts: readonly number[],
  ) {
    this.view = new TeamView(spawning.grid, candidate)
    const leastEntitled = { team: candidate.team, tags: [], isFirstSpawn: false }
    for (const start of allStarts) {
      const closed = whyStartIsClosed(readAccess(spawning, start), leastEntitled)
      const position: Vec3 = [0, 0, 0]
      if (closed === 'disabled' || closed === 'other-team' || !readPosition(spawning.world, start, position)) continue
      if (closed) this.hasRestricted = true
      this.starts.push(start)
      this.spots.push(new Spot(this.view, position))
      this.coordinates.push(position[0], position[1], position[2])
    }
    this.scores = this.starts.map((_, index) => this.score(index, NO_HISTORY))
  }

  /** A character was added or removed: updates the nearby spots, and marks their scores stale. */
  update(entry: number, change: 'add' | 'remove'): void {
    const { grid, neighbourhood } = this.view
    const radius = Math.max(neighbourhood, grid.settings.sightRange)
    for (const index of this.findNear(grid.readFeet(entry, [0, 0, 0]), radius)) {
      const spot = this.spots[index]
      const { enemyDistance, teammates } = spot
      if (change === 'add') spot.add(entry)
      else spot.remove(entry)
      if (spot.enemyDistance !== enemyDistance || spot.teammates !== teammates) this.stale.add(index)
    }
  }

  markStale(start: number): void {
    const index = this.starts.indexOf(start)
    if (index >= 0) this.stale.add(index)
  }

  /** A new list of each start's score, if no enemy saw it, and without the game's terms. */
  scoresFor(history: History): number[] {
    for (const index of this.stale) this.scores[index] = this.score(index, NO_HISTORY)
    this.stale.clear()
    const scores = this.scores.slice()
    const { lastDeath, lastStart } = history
    const affected = lastDeath ? this.findNear(lastDeath, this.view.grid.settings.scoring.lastDeathRadius) : []
    const last = lastStart === 0 ? -1 : this.starts.indexOf(lastStart)
    if (last >= 0) affected.push(last)
    for (const index of affected) scores[index] = this.score(index, history)
    return scores
  }

  private findNear([x, y, z]: Readonly<Vec3>, radius: number): number[] {
    const { coordinates } = this
    const limit = radius * radius * SLACK
    const indexes: number[] = []
    for (let at = 0; at < coordinates.length; at += 3) {
      const dx = coordinates[at] - x
      const dy = coordinates[at + 1] - y
      const dz = coordinates[at + 2] - z
      if (dx * dx + dy * dy + dz * dz <= limit) indexes.push(at / 3)
    }
    return indexes
  }

  private score(index: number, history: History): number {
    const description = describeUnseen(this.spawning, history, this.spots[index], this.starts[index])
    return scoreStart(description, this.spawning.installed.settings.scoring)
  }
}
