import { StartScores } from './start-scores.ts'
import { orderedStartsOf } from '../starts/starts.ts'
import type { SpawningState } from '../state.ts'
import type { Profile } from './team-view.ts'

/** Each outlook must hear of every character that moves, so only so many are kept. */
const MOST_OUTLOOKS = 16

/** Keeps the grid and the spots of the starts in step, through the placements of one action. */
export class ScoreCache {
  private outlooks: StartScores[] = []
  /** The grid's fill, and the list of starts, that the outlooks were made from. */
  private fill = -1
  private starts: readonly number[] = []
  /** The character that is left out because a place is being chosen for it. */
  private absent = 0

  constructor(private readonly spawning: SpawningState) {}

  /** Makes the grid hold everyone but this character, which must not count for or against itself. */
  leaveOut(character: number): void {
    const { grid } = this.spawning
    if (this.fill !== grid.fills) {
      grid.fill()
      this.fill = grid.fills
      this.outlooks = []
      this.absent = 0
    }
    this.relocate(this.absent)
    this.remove(character)
    this.absent = character
  }

  /** Counts a character where it is now, and no longer where it was. */
  relocate(character: number): void {
    const { grid } = this.spawning
    if (this.fill !== grid.fills) return
    if (character === this.absent) this.absent = 0
    this.remove(character)
    const body = grid.add(character)
    if (body < 0) return
    for (const outlook of this.outlooks) outlook.follow(body, 'add')
  }

  /** A start has just been used. */
  noteUse(start: number): void {
    for (const outlook of this.outlooks) outlook.noteUse(start)
  }

  /** Call `leaveOut` first. */
  of(profile: Profile): StartScores {
    const starts = orderedStartsOf(this.spawning)
    if (starts !== this.starts) this.outlooks = []
    this.starts = starts
    const known = this.outlooks.find(({ view }) => view.suits(profile))
    if (known) return known
    const outlook = new StartScores(this.spawning, profile, starts)
    if (this.outlooks.length === MOST_OUTLOOKS) this.outlooks.pop()
    this.outlooks.push(outlook)
    return outlook
  }

  private remove(character: number): void {
    const body = this.spawning.grid.remove(character)
    if (body < 0) return
    for (const outlook of this.outlooks) outlook.follow(body, 'remove')
  }
}
