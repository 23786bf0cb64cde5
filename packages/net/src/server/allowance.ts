import { getTime } from '@bitplay/core'
import type { World } from 'bitecs'

/** Seconds. A longer gap between two rounds of updates is a stall. */
const MIN_STALL = 0.25

/** The most seconds' worth of messages that may wait for the server. */
export const MAX_STALL = 60

/** Seconds. Nothing but the limits on clients reads it, so the game stays deterministic. */
function realTime(): number {
  return performance.now() / 1000
}

/** For how long the server may not have been reading its sockets, whose messages then come all at once. */
export class Stalls {
  private roundAt = realTime()
  /** It wears off as the server runs, since the first rounds after a stall may come before its messages. */
  private recent = 0

  noteRound(): void {
    const gap = realTime() - this.roundAt
    this.roundAt += gap
    this.recent = gap > MIN_STALL ? Math.min(MAX_STALL, this.recent + gap) : Math.max(0, this.recent - gap)
  }

  secondsAt(now: number): number {
    const gap = now - this.roundAt
    return Math.min(MAX_STALL, this.recent + (gap > MIN_STALL ? gap : 0))
  }
}

/** A token bucket on one clock. */
class Bucket {
  constructor(
    private readonly rate: number,
    private left: number,
    private filledAt: number,
  ) {}

  /** `burst` is in seconds. The debt is bounded too, so that a long pause is not held against the client for long. */
  spend(amount: number, now: number, burst: number): number {
    const earned = now > this.filledAt ? (now - this.filledAt) * this.rate : 0
    const most = burst * this.rate
    this.filledAt = now
    this.left = Math.max(-most, Math.min(most, this.left + earned) - amount)
    return this.left
  }
}

/**
 * So much a second, of which `burst` seconds' worth can be saved up. It goes by whichever clock allows more: the world's
 * may be paused, slowed or stalled while clients go on, or run far ahead of the real one in a simulation.
 */
export class Allowance {
  private readonly byWorldTime: Bucket
  private readonly byRealTime: Bucket

  constructor(
    private readonly world: World,
    rate: number,
    private readonly burst: number,
    private readonly stalls?: Stalls,
  ) {
    this.byWorldTime = new Bucket(rate, burst * rate, getTime(world))
    this.byRealTime = new Bucket(rate, burst * rate, realTime())
  }

  left(): number {
    return this.spend(0)
  }

  /** Returns what is left, which is negative if that was too much. */
  spend(amount: number): number {
    const { burst } = this
    const now = realTime()
    return Math.max(
      this.byWorldTime.spend(amount, getTime(this.world), burst),
      this.byRealTime.spend(amount, now, burst + (this.stalls?.secondsAt(now) ?? 0)),
    )
  }
}
