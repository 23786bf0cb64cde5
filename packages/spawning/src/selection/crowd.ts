import { randomInt, refuse, type Position, type Refusal, type Result } from '@bitplay/core'
import { toVec3 } from '@bitplay/core/internal'
import { scoreStart } from '@bitplay/rules'
import type { World } from 'bitecs'
import { narrow } from '../starts/access.ts'
import { describeCandidate, describeUnseen, recordUse, type SpawnCandidate } from './candidate.ts'
import { ScoreCache } from './score-cache.ts'
import { Ranking } from './lazy-search.ts'
import { spawningState, type SpawningState } from '../state.ts'
import { Spot } from './spot.ts'
import { badTerm, sumTerms } from './terms.ts'
import { TeamView } from './team-view.ts'

/** Where a character goes. */
export interface StartChoice {
  /** The start's entity. */
  readonly start: number
  /** True if no start was free, so that the character stands in a wall or in another character. */
  readonly blocked: boolean
}

/** Why no start can be chosen. */
export type ChoiceReason = 'spawning.no-place' | 'core.bad-answer'

/**
 * Chooses places for one or many characters against one index, which it builds at the first choice. It hears of no
 * move but through `notePlaced`, so it must not outlive the action that opened it. In its methods, `who` may be a
 * controller whose character is dead or missing.
 */
export class Crowd {
  private readonly outlooks: ScoreCache

  constructor(private readonly spawning: SpawningState) {
    this.outlooks = new ScoreCache(spawning)
  }

  /** Draws one of the best starts. It changes only the random state, and not even that when it refuses. */
  chooseStart(who: number): Result<StartChoice, ChoiceReason> {
    const ranked = this.rankStarts(who)
    if (!ranked.ok) return ranked
    const place = ranked.ranking.draw((count) => randomInt(this.spawning.core.world, count))
    return { ok: true, start: ranked.starts[place], blocked: ranked.ranking.blocked }
  }

  /** The starts that `chooseStart` draws among, oldest first. */
  listBestStarts(who: number): number[] {
    const ranked = this.rankStarts(who)
    return ranked.ok ? ranked.ranking.best().map((place) => ranked.starts[place]) : []
  }

  /**
   * The index of the best place, the first among equals; -1 for an empty list. They are scored as starts are, but
   * have no history and meet none of the game's terms and vetoes. It draws no random number.
   */
  chooseSafest(who: number, places: readonly { readonly position: Position }[]): number {
    if (places.length <= 1) return places.length - 1
    const { spawning } = this
    const candidate = this.admit(who)
    const view = new TeamView(spawning.grid, candidate)
    const spots = places.map(({ position }) => new Spot(view, toVec3(position)))
    const { scoring } = spawning.installed.settings
    const scores = spots.map((spot) => scoreStart(describeUnseen(spawning, candidate, spot, 0, 0), scoring))
    return new Ranking(spots, scores, spawning.installed.settings).first()
  }

  /** Records that `who` used a start, which counts against it in later choices. */
  noteStart(who: number, start: number): void {
    if (!this.spawning.starts.has(start)) return
    recordUse(this.spawning, who, start)
    this.outlooks.noteUse(start)
  }

  /** A character now stands in play at its present position, and counts there for the next choices. */
  notePlaced(character: number): void {
    this.outlooks.relocate(character)
  }

  private admit(who: number): SpawnCandidate {
    const candidate = describeCandidate(this.spawning, who)
    this.outlooks.leaveOut(candidate.character)
    return candidate
  }

  private rankStarts(who: number): Result<{ starts: readonly number[]; ranking: Ranking }, ChoiceReason> {
    const { spawning } = this
    const candidate = describeCandidate(spawning, who)
    // Without a start there is no need for the index.
    if (spawning.starts.size === 0) return noStart(spawning, candidate)
    this.outlooks.leaveOut(candidate.character)
    const open = narrow(spawning, this.outlooks.of(candidate), candidate)
    if (!open.ok) return open
    const { starts, spots, scores } = open
    if (starts.length === 0) return noStart(spawning, candidate)
    const unscored = addTerms(spawning, candidate, starts, scores)
    if (unscored !== 0) return badTerm(unscored)
    return { ok: true, starts, ranking: new Ranking(spots, scores, spawning.installed.settings) }
  }
}

/** Adds the game's terms to the scores. Returns the first start for which they give no finite points, or 0. */
function addTerms(
  spawning: SpawningState,
  { subject }: SpawnCandidate,
  starts: readonly number[],
  scores: number[],
): number {
  if (spawning.terms.list.length === 0) return 0
  for (let place = 0; place < starts.length; place++) {
    const points = sumTerms(spawning, starts[place], subject)
    if (!Number.isFinite(points)) return starts[place]
    scores[place] += points
  }
  return 0
}

function noStart({ core, starts }: SpawningState, { team }: SpawnCandidate): Refusal<'spawning.no-place'> {
  if (starts.size === 0) return refuse('spawning.no-place', 'This world has no start: call addStart first.')
  return refuse(
    'spawning.no-place',
    `No start is open to this character (${core.tags.names[team] || 'no team'}): explainSpawn says why.`,
  )
}

/** One index for several placements inside one action. */
export function openCrowd(world: World): Crowd {
  return new Crowd(spawningState(world))
}
