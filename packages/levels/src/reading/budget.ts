import { checkLimit, fail, type Where } from './faults.ts'

/** These bound the time, and the memory outside the heap. */
const LIMITS = {
  characters: 64_000_000,
  'tiles in all layers': 32_000_000,
  'linked files': 1000,
  'characters of templates, counted at each use': 64_000_000,
}

/** The bytes of V8's heap that one of each takes, with all that is made from it. */
const COSTS = {
  text: 1,
  'XML elements': 400,
  'XML attributes and entities': 30,
  'JSON objects and lists': 56,
  'JSON values': 8,
  'different JSON keys': 200,
  // On top of their cost as JSON: Tiled's reader makes something of each, while the others skip most.
  'entries of the map': 250,
  'tiles of tilesets': 500,
  layers: 1200,
  chunks: 400,
  objects: 500,
  nodes: 1000,
  primitives: 1400,
  solids: 500,
  'things to place and objects for the game': 900,
  fields: 250,
  'properties, counted at each object that has or inherits them': 24,
  corners: 190,
  warnings: 400,
}

/** What a heap of 256 MB has left beside a small program and the collector's own needs. */
const MAX_HEAP_BYTES = 225_000_000

/** Size limits that a file shares with those it links to. Call it before allocating. */
export class Budget {
  private readonly spent = new Map<string, number>()
  private readonly held = new Map<string, number>()
  private heap = 0

  spend(what: keyof typeof LIMITS, count: number, where: Where): void {
    checkLimit(where, what, add(this.spent, what, count), LIMITS[what])
  }

  /** All kinds share one heap, so much of one leaves less for the others. */
  hold(what: keyof typeof COSTS, count: number, where: Where): void {
    add(this.held, what, count * COSTS[what])
    this.heap += count * COSTS[what]
    if (this.heap <= MAX_HEAP_BYTES) return
    const [[largest]] = [...this.held].sort((a, b) => b[1] - a[1])
    fail('levels.too-large', where, `the level would not fit in 256 MB of memory; the most goes to its ${largest}`)
  }
}

/** What a string counts as `text`. One character beyond Latin-1 doubles the size of all. */
export function bytesOf(text: string): number {
  return text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1)
}

function add(totals: Map<string, number>, what: string, amount: number): number {
  const total = (totals.get(what) ?? 0) + amount
  totals.set(what, total)
  return total
}
