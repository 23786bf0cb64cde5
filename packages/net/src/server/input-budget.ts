import { getDelta, getTime, type GameInput } from '@bitplay/core'
import { INPUT_BUDGET } from '@bitplay/core/engine'
import type { World } from 'bitecs'

/** More than the clock's rounding, in seconds. */
const TOLERANCE = 1e-5

/** How much of each input a player may still run: as many seconds as the world's clock has gone, and a little saved up. */
export class InputBudget {
  /** By input: the time up to which its samples have been spent. */
  private readonly spent = new Map<GameInput, number>()

  constructor(private readonly world: World) {}

  /** Whether there is time for one more sample, which this then spends. */
  take(input: GameInput): boolean {
    const now = getTime(this.world)
    // Samples pile up during a step, however long that is.
    const earliest = now - Math.max(INPUT_BUDGET, 1 / input.rate) - getDelta(this.world)
    const spent = this.spent.get(input) ?? earliest
    // A load may have turned the clock back.
    const until = (spent > now + TOLERANCE ? earliest : Math.max(spent, earliest)) + 1 / input.rate
    if (until > now + TOLERANCE) return false
    this.spent.set(input, until)
    return true
  }
}
