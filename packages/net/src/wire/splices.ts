import { MalformedBytes } from '@bitplay/codec'
import type { WireTable } from './protocol.ts'
import { isSameValue, type WireRow } from './values.ts'

/** Of the rows that remain of the old list, `keep` stay and the next `drop` give way to `rows`. */
export interface Splice {
  readonly keep: number
  drop: number
  readonly rows: WireRow[]
}

/** An entity's rows in a pool, and the numbers that they have in the server's columns. */
export interface RowList {
  readonly rows: WireRow[]
  readonly numbers: readonly number[]
}

/** A shorter list is sent whole, which spares clients a copy of it. */
const MIN_SPLICED_ROWS = 8

/** Whether the next change to these rows may come as splices. Both ends must agree. */
export function maySplice({ layout }: WireTable, rows: readonly WireRow[]): boolean {
  return rows.length >= MIN_SPLICED_ROWS && layout.length > 0
}

export function isSameRow(a: WireRow, b: WireRow): boolean {
  return a.every((value, i) => isSameValue(value, b[i]))
}

/** What turns one list into the other. The numbers only suggest which rows to compare. */
export function findSplices(before: RowList, after: RowList): Splice[] {
  const places = new Map(before.numbers.map((number, place) => [number, place]))
  const splices: Splice[] = []
  // The old rows before `next` are dealt with, and the last `kept` of those stay.
  let next = 0
  let kept = 0
  const current = (): Splice => {
    if (kept > 0 || splices.length === 0) splices.push({ keep: kept, drop: 0, rows: [] })
    kept = 0
    return splices[splices.length - 1]
  }
  after.rows.forEach((row, i) => {
    const place = places.get(after.numbers[i]) ?? -1
    if (place < next || !isSameRow(row, before.rows[place])) return void current().rows.push(row)
    if (place > next) current().drop += place - next
    next = place + 1
    kept++
  })
  if (next < before.rows.length) current().drop += before.rows.length - next
  return splices
}

export function applySplices(before: readonly WireRow[], splices: readonly Splice[]): WireRow[] {
  const parts: WireRow[][] = []
  let next = 0
  for (const { keep, drop, rows } of splices) {
    parts.push(before.slice(next, next + keep), rows)
    next += keep + drop
  }
  if (next > before.length) throw new MalformedBytes(`a splice reaches row ${next} of ${before.length}`)
  parts.push(before.slice(next))
  return parts.flat()
}
