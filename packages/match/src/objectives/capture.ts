import { roundTime } from '@bitplay/rules'

/** How a capture goes on for as long as nobody comes or leaves. */
export interface CaptureCourse {
  readonly capturer: string
  readonly contested: boolean
  readonly trend: 'still' | 'rising' | 'falling'
  readonly done: number
  readonly turnsAt: number
}

interface Point extends CaptureCourse {
  readonly team: string
  readonly captureTime: number
}

/** How many seconds of the capture are done. It is worked out from a stamp, so the length of steps has no say. */
export function secondsDone({ trend, done, turnsAt, captureTime }: Point, now: number): number {
  const seconds = trend === 'still' ? done : trend === 'rising' ? captureTime - (turnsAt - now) : turnsAt - now
  return Math.max(0, Math.min(captureTime, roundTime(seconds)))
}

/**
 * The new course with these sides on the point, or `undefined` if the old one holds. A side alone captures, once
 * another's progress has drained away. Several sides stop the capture, and without its side it drains.
 */
export function decideCapture(point: Point, present: readonly string[], now: number): CaptureCourse | undefined {
  const contested = present.length > 1
  const challenger = present.length === 1 && present[0] !== point.team ? present[0] : ''
  const done = secondsDone(point, now)
  const capturer = done > 0 ? point.capturer : challenger
  const trend = contested || capturer === '' ? 'still' : capturer === challenger ? 'rising' : 'falling'
  if (trend === point.trend && capturer === point.capturer && contested === point.contested) return undefined
  const left = trend === 'still' ? Infinity : trend === 'rising' ? point.captureTime - done : done
  return { capturer, contested, trend, done, turnsAt: roundTime(now + left) }
}
