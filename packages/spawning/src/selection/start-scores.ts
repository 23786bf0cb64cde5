import type { Vec3 } from '@bitplay/core'
import { readPosition } from '@bitplay/core/internal'
import { scoreStart } from '@bitplay/rules'
import { findTeamBar, isKept } from '../starts/access.ts'
import { describeUnseen, NO_HISTORY, type History } from './candidate.ts'
import type { SpawningState } from '../state.ts'
import { SLACK, Spot } from './spot.ts'
import { TeamView, type Profile } from './team-view.ts'

/**
 * The starts that are open to one profile, oldest first, with a spot and a score of each. A start's place is its
 * index here. One arrival changes few of the scores, so the next choice works out only those again.
 */
export class StartScores {
  readonly view: TeamView
  readonly starts: number[] = []
  readonly spots: Spot[] = []
  /** Whether any of them is closed to some characters of this profile. */
  readonly hasKept: boolean
  /** By place: the score for one without a history, if no enemy saw it. */
  private readonly scores: number[]
  /** The places whose scores are out of date. */
  private readonly stale = new Set<number>()
  /** By place: x, y and z. A pass over these costs less than an index would to build, for all but vast crowds. */
  private readonly coordinates: number[] = []

  constructor(
    private readonly spawning: SpawningState,
    profile: Profile,
    candidates: readonly number[],
  ) {
    const { core, grid } = spawning
    this.view = new TeamView(grid, profile)
    for (const start of candidates) {
      const position: Vec3 = [0, 0, 0]
      if (findTeamBar(spawning, start, profile.team) || !readPosition(core, start, position)) continue
      this.starts.push(start)
      this.spots.push(new Spot(this.view, position))
      this.coordinates.push(position[0], position[1], position[2])
    }
    this.hasKept = this.starts.some((start) => isKept(spawning, start))
    this.scores = this.starts.map((_, place) => this.score(place, NO_HISTORY))
  }

  /** Tells the spots that it concerns of a body that the grid has just gained or lost. */
  follow(body: number, change: 'add' | 'remove'): void {
    const { view } = this
    const { grid } = view
    const { coordinates } = grid.index
    const horizon = Math.max(view.neighbourhood, grid.settings.sightRange)
    const position: Vec3 = [coordinates[body * 3], coordinates[body * 3 + 1], coordinates[body * 3 + 2]]
    for (const place of this.placesNear(position, horizon)) {
      const spot = this.spots[place]
      const { enemyDistance, teammates } = spot
      if (change === 'add') spot.add(body)
      else spot.remove(body)
      if (spot.enemyDistance !== enemyDistance || spot.teammates !== teammates) this.stale.add(place)
    }
  }

  /** A start has just been used. */
  noteUse(start: number): void {
    const place = this.starts.indexOf(start)
    if (place >= 0) this.stale.add(place)
  }

  /** A new list of each place's score, if no enemy saw it, and without the game's terms. */
  scoresFor(history: History): number[] {
    for (const place of this.stale) this.scores[place] = this.score(place, NO_HISTORY)
    this.stale.clear()
    const scores = this.scores.slice()
    for (const place of this.placesIn(history)) scores[place] = this.score(place, history)
    return scores
  }

  /** At least those places that a history counts against. */
  private placesIn({ lastDeath, lastStart }: History): number[] {
    const { lastDeathRadius } = this.spawning.installed.settings.scoring
    const places = lastDeath ? this.placesNear(lastDeath, lastDeathRadius) : []
    const last = lastStart === 0 ? -1 : this.starts.indexOf(lastStart)
    if (last >= 0) places.push(last)
    return places
  }

  private placesNear([x, y, z]: Readonly<Vec3>, radius: number): number[] {
    const { coordinates } = this
    const limit = radius * radius * SLACK
    const places: number[] = []
    for (let at = 0; at < coordinates.length; at += 3) {
      const dx = coordinates[at] - x
      const dy = coordinates[at + 1] - y
      const dz = coordinates[at + 2] - z
      if (dx * dx + dy * dy + dz * dz <= limit) places.push(at / 3)
    }
    return places
  }

  private score(place: number, history: History): number {
    const { spawning } = this
    const description = describeUnseen(spawning, history, this.spots[place], this.starts[place], 0)
    return scoreStart(description, spawning.installed.settings.scoring)
  }
}
