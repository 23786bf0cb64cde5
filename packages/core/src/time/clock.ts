import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { coreState } from '../world.ts'

/** A world's clock. */
export class Clock {
  /** Seconds, always a whole number of microseconds. */
  time = 0
  /** How far the latest step moved it, in seconds. */
  delta = 0
  /** The part of a microsecond that the steps so far were ahead of the clock, from -0.5 to 0.5. */
  carry = 0

  /** Takes a step of `dt` seconds, and returns the time at its end. The caller moves `time` there. */
  plan(dt: number): number {
    const exact = this.carry + dt * 1e6
    const micros = Math.round(exact)
    this.carry = exact - micros
    this.delta = Math.max(0, micros) / 1e6
    return roundTime(this.time + this.delta)
  }
}

/** Seconds on the world's clock. Inside a deadline's `onDue` and its listeners, that deadline's stamp. */
export function getTime(world: World): number {
  return coreState(world).clock.time
}

/** How many seconds the latest `step` or `advanceClock` moved the clock. */
export function getDelta(world: World): number {
  return coreState(world).clock.delta
}
