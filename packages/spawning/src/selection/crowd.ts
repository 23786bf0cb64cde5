import {
  getCharacter,
  OK,
  onRollback,
  refuse,
  type CoreReason,
  type Position,
  type Refusal,
  type Result,
  type Vec3,
} from '@bitplay/core'
import {
  channelOf,
  checkValue,
  exists,
  is,
  isAuthority,
  noEntity,
  NOT_AUTHORITY,
  reportFinding,
} from '@bitplay/core/plugin'
import { scoreStart, selectBestStarts, whyStartIsClosed } from '@bitplay/rules'
import type { World } from 'bitecs'
import { SpawnExplained } from '../events.ts'
import { explainSpawn } from './explain.ts'
import { recordUse } from '../starts/history.ts'
import { readAccess } from '../starts/starts.ts'
import { spawningState, type SpawningState } from '../state.ts'
import { describeCandidate, describeUnseen, type SpawnCandidate } from './candidate.ts'
import { LazySearch, pickAll, pickFirst, pickRandom, type Picker } from './lazy-search.ts'
import { ScoreCache } from './score-cache.ts'
import type { StartScores } from './start-scores.ts'
import { askVetoes, badTerm, findDanger, sumTerms } from './terms.ts'

/** Where a character goes. */
export interface StartChoice {
  /** The start's entity. */
  readonly start: number
  /** True if no start was free, so that the character stands in a wall or in another character. */
  readonly blocked: boolean
}

/** Why no start can be chosen. */
export type ChoiceReason = 'spawning.no-place' | 'core.bad-answer'

/** Chooses places for many characters, and moves none. `who` may be dead, or a controller without a character. */
export interface Crowd {
  /** Draws one of the best starts. It changes only the random state, and not even that when it refuses. */
  chooseStart(who: number): Result<StartChoice, ChoiceReason | 'core.no-entity'>
  /** The starts that `chooseStart` draws among, oldest first. */
  listBestStarts(who: number): number[]
  /**
   * The index of the best position, the first among equals; -1 if there is none, or no such entity. They are scored as
   * starts are, with dangers but without terms and vetoes. It draws no random number, and throws for a bad position.
   */
  chooseSafest(who: number, positions: readonly Position[]): number
  /** Counts `who`'s character where it now stands for the next choices, and records the use of `start`, if that is one. */
  notePlaced(who: number, start?: number): Result<object, CoreReason>
}

/**
 * Opens a crowd, for the placements of one action. It keeps what it has measured until the clock has moved: tell it
 * of each move with `notePlaced`.
 */
export function openCrowd(world: World): Crowd {
  const spawning = spawningState(world)
  const scores = new ScoreCache(spawning)
  return {
    chooseStart(who) {
      const best = scores.use((cache) => selectStarts(spawning, cache, who, pickRandom(world)))
      if (best.ok) announceChoice(world, who, best.starts[0])
      return best.ok ? { ok: true, start: best.starts[0], blocked: best.blocked } : best
    },
    listBestStarts(who) {
      const best = scores.use((cache) => selectStarts(spawning, cache, who, pickAll))
      if (!best.ok && best.reason === 'core.bad-answer') reportFinding(world, best.message)
      return best.ok ? best.starts : []
    },
    chooseSafest: (who, positions) => scores.use((cache) => chooseSafest(spawning, cache, who, positions)),
    notePlaced: (who, start = 0) => scores.use((cache) => notePlaced(spawning, cache, who, start)),
  }
}

function announceChoice(world: World, who: number, start: number): void {
  const channel = channelOf(world, SpawnExplained)
  const explanation = channel.heard ? explainSpawn(world, who) : undefined
  if (explanation?.ok) channel.publish({ who, start, starts: explanation.starts })
}

function selectStarts(
  spawning: SpawningState,
  cache: ScoreCache,
  who: number,
  pick: Picker,
): Result<{ starts: number[]; blocked: boolean }, ChoiceReason | 'core.no-entity'> {
  if (!exists(spawning.world, who)) return noEntity(who)
  if (spawning.starts.size === 0) return refuse('spawning.no-place', 'This world has no start: call addStart first.')
  const candidate = describeCandidate(spawning, who)
  const open = findOpenStarts(spawning, cache.scoresFor(candidate), candidate)
  if (!open.ok) return open
  const { starts, spots } = open
  if (starts.length === 0) {
    const team = candidate.team || 'no team'
    return refuse('spawning.no-place', `No start is open to this character (${team}): explainSpawn says why.`)
  }
  const scores = addTerms(spawning, open, candidate)
  if ('ok' in scores) return scores
  const { scoring, preferHidden } = spawning.installed.settings
  const search = new LazySearch(spots, scores, scoring, pick, dangerFor(spawning, candidate))
  const best = selectBestStarts(search, scoring, preferHidden)
  return { ok: true, starts: best.map((index) => starts[index]), blocked: spots[best[0]].blocked }
}

/** Whether a place is in danger for this candidate; `undefined` in a world without dangers. */
function dangerFor(
  spawning: SpawningState,
  { subject }: SpawnCandidate,
): ((position: Readonly<Vec3>) => boolean) | undefined {
  if (spawning.dangers.list.length === 0) return undefined
  return (position) => findDanger(spawning, position, subject) !== undefined
}

/** Starts, each with its spot and its score if no enemy saw it. They may be the crowd's own lists. */
interface OpenStarts extends Pick<StartScores, 'starts' | 'spots'> {
  readonly scores: readonly number[]
}

function findOpenStarts(
  spawning: SpawningState,
  team: StartScores,
  candidate: SpawnCandidate,
): Result<OpenStarts, 'core.bad-answer'> {
  const { starts, spots, hasRestricted } = team
  const scores = team.scoresFor(candidate)
  if (!hasRestricted && spawning.vetoes.list.length === 0) return { ok: true, starts, spots, scores }
  const open: number[] = []
  for (let index = 0; index < starts.length; index++) {
    if (hasRestricted && whyStartIsClosed(readAccess(spawning, starts[index]), candidate, candidate.squads)) continue
    const answer = askVetoes(spawning, starts[index], candidate.subject)
    if (!answer.ok) return answer
    if (answer.vetoedBy === undefined) open.push(index)
  }
  const keepOpen = <Item>(items: readonly Item[]): Item[] => open.map((index) => items[index])
  return { ok: true, starts: keepOpen(starts), spots: keepOpen(spots), scores: keepOpen(scores) }
}

function addTerms(
  spawning: SpawningState,
  { starts, scores }: OpenStarts,
  { subject }: SpawnCandidate,
): readonly number[] | Refusal<'core.bad-answer'> {
  if (spawning.terms.list.length === 0) return scores
  const sums = scores.slice()
  for (let index = 0; index < starts.length; index++) {
    const points = sumTerms(spawning, starts[index], subject)
    if (!Number.isFinite(points)) return badTerm(starts[index])
    sums[index] += points
  }
  return sums
}

const POSITIONS = is.listOf(is.position)

function chooseSafest(spawning: SpawningState, cache: ScoreCache, who: number, positions: readonly Position[]): number {
  checkValue('chooseSafest', 'the positions', positions, POSITIONS)
  if (!exists(spawning.world, who)) return -1
  if (positions.length <= 1) return positions.length - 1
  const candidate = describeCandidate(spawning, who)
  const spots = cache.spotsAt(candidate, positions)
  const { preferHidden } = spawning.installed.settings
  const scoring = { ...spawning.installed.settings.scoring, pickTolerance: 0 }
  const scores = spots.map((spot) => scoreStart(describeUnseen(spawning, candidate, spot, 0), scoring))
  const search = new LazySearch(spots, scores, scoring, pickFirst, dangerFor(spawning, candidate))
  return selectBestStarts(search, scoring, preferHidden)[0]
}

function notePlaced(
  spawning: SpawningState,
  cache: ScoreCache,
  who: number,
  start: number,
): Result<object, CoreReason> {
  const { world } = spawning
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, who)) return noEntity(who)
  onRollback(world, () => cache.clear())
  cache.relocate(getCharacter(world, who))
  if (!exists(world, start) || !spawning.starts.has(start)) return OK
  cache.markStale(start)
  recordUse(spawning, who, start)
  return OK
}
