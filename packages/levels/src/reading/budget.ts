import { checkLimit, type Where } from './faults.ts'

/** Chosen so that a file at any one of them is read within a heap of 256 MB. */
const LIMITS = {
  characters: 64_000_000,
  'XML elements': 250_000,
  'XML attributes and entities': 1_500_000,
  'JSON values': 16_000_000,
  'JSON objects and lists': 400_000,
  // Most are the tiles of auto-layers, which are parsed and never looked at.
  'JSON objects and lists in LDtk files': 2_000_000,
  layers: 10_000,
  objects: 100_000,
  fields: 400_000,
  'tiles in all layers': 32_000_000,
  'linked files': 1000,
  'characters of templates, counted at each use': 64_000_000,
  'corners of walls': 600_000,
  'things to place and objects for the game': 100_000,
  warnings: 100_000,
}

/** Size limits that a map shares with its linked files. Call `spend` before allocating. */
export class Budget {
  private readonly spent = new Map<string, number>()

  spend(what: keyof typeof LIMITS, count: number, where: Where): void {
    const total = (this.spent.get(what) ?? 0) + count
    checkLimit(where, what, total, LIMITS[what])
    this.spent.set(what, total)
  }

  left(what: keyof typeof LIMITS): number {
    return LIMITS[what] - (this.spent.get(what) ?? 0)
  }
}
