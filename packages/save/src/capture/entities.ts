import { byName } from '@bitplay/codec'
import type { Engine, StoredTable } from '@bitplay/core/engine'

/** A pool is left out with the component that it is part of, since its rows cannot stand alone. */
export function savedStores({ tables }: Engine): StoredTable[] {
  const unsaved = tables.filter(({ options }) => options.save === false).flatMap((store) => [store, ...store.pools])
  return tables.filter((store) => !unsaved.includes(store)).sort(byName)
}

/** An export leaves out what describes the world that it was made in: its resources, and how it was set up. */
export function exportedStores(engine: Engine): StoredTable[] {
  return savedStores(engine).filter(
    ({ kind, table }) => kind !== 'resource' && table !== engine.SetUpRecord && table !== engine.Placement,
  )
}

/** The entities that wait to be removed, with the parts that will follow them. */
export function findGoing(engine: Engine): Set<number> {
  const going = new Set(engine.destroyed)
  // Iterating a set also visits what is added meanwhile.
  for (const eid of going) for (const child of engine.childrenOf(eid)) going.add(child)
  return going
}

/** The entities that have any saved state, oldest first. */
export function listSavedEntities(engine: Engine, stores: readonly StoredTable[] = savedStores(engine)): Uint32Array {
  const isSaved = new Uint8Array(engine.idLimit)
  for (const store of stores) {
    if (store.kind === 'component') markFlagged(isSaved, store.has)
    else if (store.kind === 'pool') markOwners(isSaved, store)
  }
  const entities = listMarked(isSaved)
  return areInOrder(engine.serials, entities) ? entities : radixSort(engine, entities)
}

/** ORs `flags` into `marks`, four bytes at a time. */
function markFlagged(marks: Uint8Array, flags: Uint8Array): void {
  const length = Math.min(marks.length, flags.length)
  const ours = new Int32Array(marks.buffer, 0, length >>> 2)
  const theirs = new Int32Array(flags.buffer, flags.byteOffset, length >>> 2)
  for (let i = 0; i < ours.length; i++) ours[i] |= theirs[i]
  for (let eid = ours.length * 4; eid < length; eid++) marks[eid] |= flags[eid]
}

function markOwners(marks: Uint8Array, pool: StoredTable): void {
  const { has } = pool
  for (let row = 0; row < has.length; row++) if (has[row] === 1) marks[pool.ownerOf(row)] = 1
}

function listMarked(marks: Uint8Array): Uint32Array {
  const entities = new Uint32Array(marks.length)
  let count = 0
  for (let eid = 1; eid < marks.length; eid++) if (marks[eid] === 1) entities[count++] = eid
  return entities.subarray(0, count)
}

function areInOrder(serials: Float64Array, entities: Uint32Array): boolean {
  for (let i = 1; i < entities.length; i++) if (serials[entities[i - 1]] > serials[entities[i]]) return false
  return true
}

const RADIX = 2048

/** Sorts by serial. Where ids have been reused, a comparison sort would take as long as all the rest of a save. */
function radixSort(engine: Engine, entities: Uint32Array): Uint32Array {
  const { serials } = engine
  const { lastSerial } = engine.takeTimeline()
  let from = entities
  let to: Uint32Array = new Uint32Array(entities.length)
  for (let unit = 1; unit <= lastSerial; unit *= RADIX) {
    const digitOf = (eid: number): number => (serials[eid] / unit) & (RADIX - 1)
    const starts = new Uint32Array(RADIX + 1)
    for (let i = 0; i < from.length; i++) starts[digitOf(from[i]) + 1]++
    for (let digit = 1; digit < RADIX; digit++) starts[digit] += starts[digit - 1]
    for (let i = 0; i < from.length; i++) to[starts[digitOf(from[i])]++] = from[i]
    ;[from, to] = [to, from]
  }
  return from
}
