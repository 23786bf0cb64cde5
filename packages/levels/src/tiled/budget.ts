import { checkLimit, type Where } from '../reading/faults.ts'

const LIMITS = {
  characters: 64_000_000,
  'tiles in all layers': 32_000_000,
  'linked files': 1000,
  'characters of templates, counted at each use': 64_000_000,
}

/** Size limits that a map shares with its linked files. Call `spend` before allocating. */
export class Budget {
  private readonly spent = new Map<string, number>()

  spend(what: keyof typeof LIMITS, count: number, where: Where): void {
    const total = (this.spent.get(what) ?? 0) + count
    checkLimit(where, what, total, LIMITS[what])
    this.spent.set(what, total)
  }
}
