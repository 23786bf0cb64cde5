import { roundTime } from '@bitplay/rules'

/** Seconds. A larger gap is closed at once, and the client runs no further ahead of the last update than this. */
const MAX_GAP = 1
/** The client's clock runs between these shares of its own speed while it closes a smaller gap. */
const SLOWEST = 0.8
const FASTEST = 1.2
/** Seconds over which late updates pull the estimate back: jitter hardly moves it, and a lasting delay does. */
const SMOOTHING_TIME = 1
/** The most weight that one late update gets, since the first after a stall is very late. */
const MAX_WEIGHT = 0.25

/** Follows the server's clock by the least delayed of its updates. */
export class ClockFollower {
  /** The server's time as the client should show it. */
  private estimate = 0
  private heard = 0
  /** Seconds since the last step that had an update. */
  private silence = 0
  /** Whether an update has come since the last step, and whether it set the clock. */
  private news: 'none' | 'update' | 'jump' = 'none'

  hear(time: number, isJump: boolean): void {
    this.heard = time
    if (isJump) this.news = 'jump'
    else if (this.news === 'none') this.news = 'update'
  }

  /** The client's time after a step of `dt`. Never less than `time`. */
  next(time: number, dt: number): number {
    const { news, heard } = this
    const limit = heard + MAX_GAP
    const ahead = Math.min(this.estimate + dt, limit)
    const weight = Math.min(MAX_WEIGHT, (this.silence + dt) / SMOOTHING_TIME)
    this.silence = news === 'none' ? this.silence + dt : 0
    this.news = 'none'
    // An update that has just come tells of the span that this step covers.
    if (news === 'jump') this.estimate = heard
    else this.estimate = news === 'none' ? ahead : Math.max(heard, ahead - (ahead - heard) * weight)
    const gap = this.estimate - time
    const advance = news === 'jump' || gap - dt > MAX_GAP ? gap : Math.min(dt * FASTEST, Math.max(dt * SLOWEST, gap))
    return Math.max(time, roundTime(Math.min(time + advance, limit)))
  }
}
