import { attach, batch, coreOf, emit, getPosition, getTime, read, tagName, write, type Position } from '@bitplay/core'
import { checkEntity, checkOptions, is, setTransform, sortBySerial, type Checks } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { PointCaptured } from '../events.ts'
import { award } from '../scores/scores.ts'
import { findContenders, findSide, getSide } from '../scores/sides.ts'
import { MAX_SECONDS, POINTS, SECONDS } from '../settings.ts'
import { isLive, matchState, type MatchWorld } from '../state.ts'
import { decideCapture, secondsDone, type CaptureCourse } from './capture.ts'

/** The options of `addCapturePoint`. */
export interface CapturePointOptions {
  /** Its centre. */
  position: Position
  /** How near a character's feet must be. Default 5 m. */
  radius?: number
  /** The seconds for which one side must stand there alone, however many it brings. Default 5. */
  captureTime?: number
  /** What its holder scores in each interval, unless the point is contested. Default 1. */
  score?: number
  /** Seconds, at least 0.1. Default 1. */
  scoreInterval?: number
}

/** What `getCaptureState` answers. */
export interface CaptureState {
  /** The side that holds the point, or `''`. */
  readonly team: string
  /** How far `capturer` has come, from 0 to 1. Without one it is 1 for a point that is held, and else 0. */
  readonly progress: number
  /** The side whose capture is under way, or `''`. */
  readonly capturer: string
  /** Whether several sides stand on it, which stops both the capture and the scoring. */
  readonly contested: boolean
}

const CHECKS: Checks<CapturePointOptions> = {
  position: is.required(is.position),
  radius: is.positive,
  captureTime: SECONDS,
  score: POINTS,
  scoreInterval: is.between(0.1, MAX_SECONDS),
}

const NO_CAPTURE = { capturer: '', trend: 'still', done: 0, turnsAt: Infinity } as const

/** Makes an entity a place that a side takes by standing there, and that then scores for it. Returns `eid`. */
export function addCapturePoint(world: World, eid: number, options: CapturePointOptions): number {
  const { CapturePoint } = matchState(world)
  checkEntity(world, 'addCapturePoint', eid)
  checkOptions('addCapturePoint', options, CHECKS)
  const { position, radius = 5 * coreOf(world).settings.unitsPerMetre, captureTime = 5, score, scoreInterval } = options
  return batch(world, () => {
    setTransform(world, eid, position)
    return attach(world, eid, CapturePoint, { radius, captureTime, score, scoreInterval })
  })
}

/** Who holds a point and who is taking it, as of this machine's clock. `undefined` for anything else. */
export function getCaptureState(world: World, eid: number): CaptureState | undefined {
  const { CapturePoint, points } = matchState(world)
  if (!points.has(eid)) return undefined
  const point = read(world, eid, CapturePoint)
  const { team, capturer, contested, captureTime } = point
  const progress = capturer === '' ? Number(team !== '') : secondsDone(point, getTime(world)) / (captureTime || 1)
  return { team, progress, capturer, contested }
}

/** Looks at who stands on each point. A row changes only when its course does, so a capture costs a client one message. */
export function reviewPoints(match: MatchWorld): void {
  const { world, CapturePoint } = match
  for (const eid of sortBySerial(world, match.points.toArray())) {
    const point = read(world, eid, CapturePoint)
    const position = getPosition(world, eid)
    const present = position ? findContenders(world, position, point.radius) : []
    const course = decideCapture(point, [...new Set(present.map((who) => getSide(world, who)))], getTime(world))
    if (course) write(world, eid, CapturePoint, course)
    // At once, since a deadline that is armed for the present again would have to wait.
    if (course?.trend === 'rising' && course.turnsAt <= getTime(world)) finishCourse(world, eid)
  }
}

/** The capture is whole, or has drained away. */
export function finishCourse(world: World, eid: number): void {
  const { CapturePoint } = matchState(world)
  const { trend, capturer, team, scoreInterval } = read(world, eid, CapturePoint)
  write(world, eid, CapturePoint, NO_CAPTURE)
  if (trend !== 'rising') return
  write(world, eid, CapturePoint, { team: capturer, scoresAt: roundTime(getTime(world) + scoreInterval) })
  emit(world, PointCaptured, { point: eid, team: capturer, previous: team })
}

export function scorePoint(world: World, eid: number): void {
  const match = matchState(world)
  const { CapturePoint } = match
  if (!isLive(match)) return
  const side = findSide(match, tagName(world, CapturePoint.team[eid]))
  // Its holder was a player, who has left.
  if (typeof side !== 'string') return write(world, eid, CapturePoint, { team: '' })
  write(world, eid, CapturePoint, { scoresAt: roundTime(getTime(world) + CapturePoint.scoreInterval[eid]) })
  if (CapturePoint.contested[eid] === 0) award(match, side, CapturePoint.score[eid])
}

export function freezePoints({ world, points, CapturePoint }: MatchWorld): void {
  for (const eid of points.toArray()) {
    const done = secondsDone(read(world, eid, CapturePoint), getTime(world))
    const still: Partial<CaptureCourse> = { trend: 'still', done, turnsAt: Infinity }
    write(world, eid, CapturePoint, { ...still, scoresAt: Infinity })
  }
}

export function resetPoints({ world, points, CapturePoint }: MatchWorld): void {
  for (const eid of points.toArray())
    write(world, eid, CapturePoint, { ...NO_CAPTURE, team: '', contested: false, scoresAt: Infinity })
}
