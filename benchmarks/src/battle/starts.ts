// The choice of starts by hand, with bitplay's default scoring. Times are in microseconds.
import { createDice, TEAMS } from '../work.ts'
import { Grid, type Placed } from './grid.ts'
import { placeOfStart, SIGHT_RANGE } from './rules.ts'

const ELBOW_ROOM = 0.8
const DISTANCE_WEIGHT = 100
const SAFE_DISTANCE = 30
const SIGHT_PENALTY = 200
const TEAMMATE_BONUS = 25
const TEAMMATE_RADIUS = 15
const DEATH_PENALTY = 100
const DEATH_RADIUS = 10
const RECENT_PENALTY = 150
const RECENT_TIME = 3e6
const REPEAT_PENALTY = 60
const REPEAT_TIME = 30e6
const OWN_START_PENALTY = 40
const TOLERANCE = 25
/** More than any score, so that a free start beats a blocked one, and a hidden one a start in view. */
const TIER = 1e9

export interface Body extends Placed {
  readonly team: number
  lastStart: Start | undefined
}

export class Start implements Placed {
  cell = -1
  slot = 0
  usedAt = -Infinity
  /** The time at which the rest was counted. */
  surveyedAt = -1
  blocked = false
  closestSquared = 0
  seenBy = 0
  teammates = 0
  /** The part of its score that is the same for the whole team. */
  score = 0

  constructor(
    public x: number,
    public z: number,
    readonly team: number,
  ) {}

  count(body: Body): void {
    const squared = (body.x - this.x) * (body.x - this.x) + (body.z - this.z) * (body.z - this.z)
    if (squared > SIGHT_RANGE * SIGHT_RANGE) return
    if (squared < ELBOW_ROOM * ELBOW_ROOM) this.blocked = true
    if (body.team !== this.team) {
      this.seenBy++
      if (squared < this.closestSquared) this.closestSquared = squared
    } else if (squared <= TEAMMATE_RADIUS * TEAMMATE_RADIUS) this.teammates++
  }

  rescore(now: number): void {
    const sinceUse = now - this.usedAt
    this.score =
      TIER * (this.blocked ? 0 : this.seenBy > 0 ? 1 : 2) +
      (DISTANCE_WEIGHT * Math.sqrt(this.closestSquared)) / SAFE_DISTANCE +
      TEAMMATE_BONUS * this.teammates -
      SIGHT_PENALTY * this.seenBy -
      (sinceUse < RECENT_TIME ? RECENT_PENALTY : 0) -
      REPEAT_PENALTY * Math.max(0, 1 - sinceUse / REPEAT_TIME)
  }
}

/** Surveys a start once for all who respawn together, and then counts each newcomer in at the starts near it. */
export class Starts {
  private readonly byTeam = TEAMS.map((): Start[] => [])
  private readonly grid = new Grid<Start>()
  private readonly dice = createDice(1)
  private readonly scores: Float64Array
  private readonly candidates: Start[] = []
  private readonly nearBodies: Body[][] = []
  private readonly nearStarts: Start[][] = []

  constructor(
    count: number,
    private readonly bodies: Grid<Body>,
  ) {
    this.scores = new Float64Array(count)
    for (let index = 0; index < count; index++) {
      const [x, , z] = placeOfStart(index)
      const start = new Start(x, z, index % TEAMS.length)
      this.byTeam[start.team].push(start)
      this.grid.update(start)
    }
  }

  /** Moves a body from where it died to one of its team's best starts. */
  place(body: Body, now: number): void {
    const chosen = this.choose(body, now)
    chosen.usedAt = now
    body.lastStart = chosen
    body.x = chosen.x
    body.z = chosen.z
    this.bodies.update(body)
    for (let i = this.grid.findLists(body, SIGHT_RANGE, this.nearStarts) - 1; i >= 0; i--) {
      for (const start of this.nearStarts[i]) {
        start.count(body)
        start.rescore(now)
      }
    }
  }

  private choose(body: Body, now: number): Start {
    const { scores, candidates } = this
    const starts = this.byTeam[body.team]
    let top = -Infinity
    for (let i = 0; i < starts.length; i++) {
      const start = starts[i]
      if (start.surveyedAt !== now) this.survey(start, now)
      const toDeath = (body.x - start.x) * (body.x - start.x) + (body.z - start.z) * (body.z - start.z)
      scores[i] =
        start.score -
        (toDeath <= DEATH_RADIUS * DEATH_RADIUS ? DEATH_PENALTY : 0) -
        (start === body.lastStart ? OWN_START_PENALTY : 0)
      if (scores[i] > top) top = scores[i]
    }
    let count = 0
    for (let i = 0; i < starts.length; i++) if (scores[i] >= top - TOLERANCE) candidates[count++] = starts[i]
    return candidates[this.dice(count)]
  }

  private survey(start: Start, now: number): void {
    start.surveyedAt = now
    start.blocked = false
    start.closestSquared = SAFE_DISTANCE * SAFE_DISTANCE
    start.seenBy = start.teammates = 0
    for (let i = this.bodies.findLists(start, SIGHT_RANGE, this.nearBodies) - 1; i >= 0; i--) {
      for (const body of this.nearBodies[i]) start.count(body)
    }
    start.rescore(now)
  }
}
