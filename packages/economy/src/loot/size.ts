import type { Entry } from './entries.ts'

/** The worst that a roll can come to. */
interface Size {
  /** Entries looked at. */
  readonly steps: number
  readonly items: number
  /** Entries within entries. */
  readonly depth: number
}

/** So that a roll takes milliseconds, its counts fit a pickup, and it cannot overflow the call stack. */
const LIMITS: Size = { steps: 1e6, items: 1e9, depth: 100 }
const EMPTY: Size = { steps: 0, items: 0, depth: 0 }

/** Throws if one of these tables includes itself or is too large. One that `find` does not know counts as empty. */
export function checkSizes(ids: Iterable<string>, find: (id: string) => Entry | undefined): void {
  const sizes = new Map<string, Size>()
  const measureTable = (id: string, path: readonly string[]): Size => {
    if (path.includes(id)) throw new Error(`defineLoot: "${id}" includes itself: ${[...path, id].join(' > ')}`)
    const entry = find(id)
    const size = sizes.get(id) ?? (entry ? measure(entry, (inner) => measureTable(inner, [...path, id])) : EMPTY)
    const fault = findExcess(size)
    if (fault !== undefined) throw new Error(`defineLoot: one roll of "${id}" could ${fault}`)
    sizes.set(id, size)
    return size
  }
  for (const id of ids) measureTable(id, [])
}

function measure({ rolls, drop, table, children, picksOne }: Entry, measureTable: (id: string) => Size): Size {
  const inner = table === undefined ? children.map((child) => measure(child, measureTable)) : [measureTable(table)]
  const most = (key: keyof Size): number => inner.reduce((highest, size) => Math.max(highest, size[key]), 0)
  const worst = picksOne ? most : (key: keyof Size): number => inner.reduce((sum, size) => sum + size[key], 0)
  return {
    steps: rolls[1] * (1 + inner.length + worst('steps')),
    items: rolls[1] * (drop?.count[1] ?? worst('items')),
    depth: 1 + most('depth'),
  }
}

function findExcess({ steps, items, depth }: Size): string | undefined {
  if (steps > LIMITS.steps) return `look at ${steps} entries; the limit is ${LIMITS.steps}`
  if (items > LIMITS.items) return `give ${items} items; the limit is ${LIMITS.items}`
  return depth > LIMITS.depth ? `go ${depth} entries deep; the limit is ${LIMITS.depth}` : undefined
}
