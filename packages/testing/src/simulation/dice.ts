import alea from 'seedrandom/lib/alea.js'

/** Seeded choices that leave the world's own generator alone. */
export class Dice {
  private readonly next: () => number

  /** One seed gives one sequence. */
  constructor(seed: string) {
    this.next = alea(seed)
  }

  /** True with this probability, from 0 to 1. */
  chance(share: number): boolean {
    return this.next() < share
  }

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1))
  }

  /** From `min` up to `max`. */
  real(min: number, max: number): number {
    return min + this.next() * (max - min)
  }

  /** One of these; `undefined` if there are none. */
  pick<T>(choices: readonly T[]): T {
    return choices[this.int(0, choices.length - 1)]
  }
}
