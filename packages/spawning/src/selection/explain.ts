import { getPosition, isInPlay, type Position, type Result, type Vec3 } from '@bitplay/core'
import { checkValue, exists, is, noEntity, readPosition, sortBySerial } from '@bitplay/core/plugin'
import {
  scoreStart,
  selectBestStarts,
  whyStartIsClosed,
  whyStartLost,
  type StartDescription,
  type StartScoring,
} from '@bitplay/rules'
import type { World } from 'bitecs'
import { orderedStartsOf, readAccess } from '../starts/starts.ts'
import { spawningState, type SpawningState } from '../state.ts'
import { describeCandidate, describeUnseen, type SpawnCandidate } from './candidate.ts'
import type { Neighbours } from './neighbours.ts'
import { itemize, type StartPoints } from './score-breakdown.ts'
import { Spot, type Surroundings } from './spot.ts'
import { TeamView } from './team-view.ts'
import { askTerm, askVetoes, badTerm, findDanger } from './terms.ts'

/** Why a start is no candidate: the first of these that applies. The last four lost to another start. */
export type StartVerdict =
  | 'nowhere'
  | 'disabled'
  | 'other-team'
  | 'missing-tags'
  | 'not-first-spawn'
  | 'vetoed'
  | 'blocked'
  | 'in-danger'
  | 'in-view'
  | 'low-score'

/** How one start stands for one character. */
export interface StartExplanation {
  /** The start's entity. */
  readonly start: number
  /** `undefined` for a candidate. */
  readonly ruledOut: StartVerdict | undefined
  /** The name of the veto that closed it, if one did. */
  readonly vetoedBy: string | undefined
  /** The name of the first danger that threatens it, if one does. They are not asked about a closed start. */
  readonly endangeredBy: string | undefined
  /** The sum of `points` and `terms`. */
  readonly score: number
  /** The points of the built-in terms. */
  readonly points: StartPoints
  /** Your terms, in the order of adding. Empty for a start that is closed to the character: they are not asked. */
  readonly terms: readonly { readonly name: string; readonly points: number }[]
  /** The enemies that see it, oldest first. */
  readonly seenBy: readonly number[]
  /** The distance to the closest enemy; `Infinity` for none. */
  readonly enemyDistance: number
  /** Whether a wall or another character leaves no room there. */
  readonly blocked: boolean
}

/** What `explainSpawn` answers. */
export interface SpawnExplanation {
  /** What `findBestStarts` lists. */
  readonly candidates: number[]
  /** Every start, oldest first. */
  readonly starts: StartExplanation[]
}

/** `ruledOut` says only whether the start is closed, since it has not been ranked yet. */
interface Finding
  extends StartDescription, Pick<StartExplanation, 'start' | 'ruledOut' | 'vetoedBy' | 'endangeredBy' | 'terms'> {
  readonly viewers: readonly number[]
}

const NOWHERE = { position: undefined, blocked: false, enemyDistance: Infinity, teammates: 0, viewers: [] }

/**
 * Says how every start stands for `who`, who may be dead or have no character. It changes nothing. It casts every ray
 * that `spawn` spares, so it is for tuning and debugging.
 */
export function explainSpawn(
  world: World,
  who: number,
): Result<SpawnExplanation, 'core.no-entity' | 'core.bad-answer'> {
  const spawning = spawningState(world)
  if (!exists(world, who)) return noEntity(who)
  const neighbours = spawning.neighbours.take()
  const explanation = explain(spawning, neighbours, who)
  spawning.neighbours.giveBack(neighbours)
  return explanation
}

/**
 * Says how each of some positions stands for `who` under the respawn rule `'safest'`, which takes the first that is not
 * ruled out. One who is in play counts as having died where it stands. Each `start` is 0. It changes nothing.
 */
export function explainSafest(
  world: World,
  who: number,
  positions: readonly Position[],
): Result<{ places: StartExplanation[] }, 'core.no-entity'> {
  checkValue('explainSafest', 'the positions', positions, is.listOf(is.position))
  const spawning = spawningState(world)
  if (!exists(world, who)) return noEntity(who)
  const known = describeCandidate(spawning, who)
  const candidate = isInPlay(world, who) ? { ...known, lastDeath: getPosition(world, who) } : known
  const neighbours = spawning.neighbours.take()
  const view = lookAround(neighbours, candidate)
  const findings = positions.map((at) => examinePlace(spawning, view, candidate, [at[0], at[1], at[2] ?? 0]))
  spawning.neighbours.giveBack(neighbours)
  const { scoring, preferHidden } = spawning.installed.settings
  return { ok: true, places: rank(findings, { ...scoring, pickTolerance: 0 }, preferHidden).starts }
}

function explain(
  spawning: SpawningState,
  neighbours: Neighbours,
  who: number,
): Result<SpawnExplanation, 'core.bad-answer'> {
  const { scoring, preferHidden } = spawning.installed.settings
  const candidate = describeCandidate(spawning, who)
  const view = lookAround(neighbours, candidate)
  const findings: Finding[] = []
  for (const start of orderedStartsOf(spawning)) {
    const examined = examine(spawning, view, candidate, start)
    if (!examined.ok) return examined
    findings.push(examined.finding)
  }
  return { ok: true, ...rank(findings, scoring, preferHidden) }
}

function lookAround(neighbours: Neighbours, candidate: SpawnCandidate): TeamView {
  neighbours.reset()
  neighbours.remove(candidate.character)
  return new TeamView(neighbours, candidate)
}

function rank(findings: readonly Finding[], scoring: StartScoring, preferHidden: boolean): SpawnExplanation {
  const open = findings.filter(({ ruledOut }) => ruledOut === undefined)
  const best = selectBestStarts(open, scoring, preferHidden)
  const winners = new Set(best)
  const starts = findings.map((finding) => {
    const { start, vetoedBy, endangeredBy, terms, viewers, enemyDistance, blocked } = finding
    const ruledOut = winners.has(finding)
      ? undefined
      : (finding.ruledOut ?? whyStartLost(finding, best[0], preferHidden))
    const score = scoreStart(finding, scoring)
    const points = itemize(finding, scoring)
    return { start, ruledOut, vetoedBy, endangeredBy, score, points, terms, seenBy: viewers, enemyDistance, blocked }
  })
  return { candidates: best.map(({ start }) => start), starts }
}

/** A place that is no start has no access, vetoes, terms or history of use. */
function examinePlace(spawning: SpawningState, view: TeamView, candidate: SpawnCandidate, position: Vec3): Finding {
  const { viewers, ...surroundings } = measureExactly(view, position)
  const endangeredBy = findDanger(spawning, position, candidate.subject)
  return {
    ...describeUnseen(spawning, candidate, surroundings, 0),
    inDanger: endangeredBy !== undefined,
    seenBy: viewers.length,
    viewers,
    start: 0,
    ruledOut: undefined,
    vetoedBy: undefined,
    endangeredBy,
    terms: [],
  }
}

function examine(
  spawning: SpawningState,
  view: TeamView,
  candidate: SpawnCandidate,
  start: number,
): Result<{ finding: Finding }, 'core.bad-answer'> {
  const position: Vec3 = [0, 0, 0]
  const isPlaced = readPosition(spawning.world, start, position)
  const { viewers, ...surroundings } = isPlaced ? measureExactly(view, position) : NOWHERE
  const closed = isPlaced ? whyStartIsClosed(readAccess(spawning, start), candidate, candidate.squads) : 'nowhere'
  const answer = closed ? undefined : askVetoes(spawning, start, candidate.subject)
  if (answer?.ok === false) return answer
  const vetoedBy = answer?.vetoedBy
  const ruledOut = vetoedBy === undefined ? closed : 'vetoed'
  const asked = ruledOut ? [] : spawning.terms.list
  const terms = asked.map(({ name, ask }) => ({ name, points: askTerm(ask, start, candidate.subject) }))
  const extraPoints = terms.reduce((sum, { points }) => sum + points, 0)
  if (!Number.isFinite(extraPoints)) return badTerm(start)
  const endangeredBy = ruledOut ? undefined : findDanger(spawning, position, candidate.subject)
  const unseen = { ...describeUnseen(spawning, candidate, surroundings, start), inDanger: endangeredBy !== undefined }
  return {
    ok: true,
    finding: {
      ...unseen,
      extraPoints,
      seenBy: viewers.length,
      viewers,
      start,
      ruledOut,
      vetoedBy,
      endangeredBy,
      terms,
    },
  }
}

/** A `Spot` stops at what can change the choice; this tests every enemy. */
function measureExactly(view: TeamView, position: Vec3): Surroundings & { viewers: number[] } {
  const { neighbours } = view
  const { sightRange } = neighbours.settings
  const viewers: number[] = []
  let closest = Infinity
  const { items, size } = neighbours.inPlay
  for (let i = 0; i < size; i++) {
    const entry = neighbours.entryOf(items[i])
    if (!neighbours.isPresent(entry) || view.relationTo(entry) !== 'hostile') continue
    const squared = neighbours.squaredDistance(entry, position)
    closest = Math.min(closest, squared)
    if (squared <= sightRange * sightRange && view.isSeenBy(entry, position))
      viewers.push(neighbours.characterOf(entry))
  }
  const spot = new Spot(view, position)
  spot.checkRoom()
  const { blocked, teammates } = spot
  return {
    position,
    blocked,
    teammates,
    enemyDistance: Math.sqrt(closest),
    viewers: sortBySerial(neighbours.world, viewers),
  }
}
