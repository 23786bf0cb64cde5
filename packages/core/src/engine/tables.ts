import type { ColumnHandle } from '../plugin/handle.ts'
import type { Declared, TableOptions } from '../storage/declaration.ts'
import type { Field, Fields } from '../storage/fields.ts'
import type { PlainRow } from '../storage/values.ts'

/** One field of a table. Call `set` only inside `Engine.replace`: nothing rolls it back. */
export interface StoredColumn extends ColumnHandle {
  readonly store: StoredTable
  readonly name: string
  /** `table.field`. */
  readonly path: string
  readonly field: Field
  /** Its index among the table's columns. */
  readonly place: number
  /** The default, as stored. */
  readonly initial: unknown
  /** A checked value as this column stores it. */
  encode(value: unknown): unknown
  /** A stored value as `read` gives it. */
  decode(stored: unknown): unknown
}

/** A component, pool or resource, for code that knows no feature. A component's row is its entity; a resource's is 0. */
export interface StoredTable {
  /** What its author holds, and what the published calls take. */
  readonly table: Declared
  readonly kind: 'component' | 'pool' | 'resource'
  readonly name: string
  readonly fields: Fields
  readonly options: Readonly<TableOptions>
  readonly columns: readonly StoredColumn[]
  /** 1 for each row in use. Replaced when it grows. */
  readonly has: Readonly<Uint8Array>
  /** For a pool: an entity's first row, and by row the next one. 0 ends the list. */
  readonly lists: { firstOf(eid: number): number; readonly next: Readonly<Uint32Array> } | undefined
  /** For a component: the pools that are `partOf` it. */
  readonly pools: readonly StoredTable[]
  column(name: string): StoredColumn
  ownerOf(row: number): number
  hasRows(eid: number): boolean
  rowsOf(eid: number): number[]
  read(row: number): PlainRow
  readDefaults(): PlainRow
  /** What `validate` says of a whole row, or what it throws. */
  findRowFault(values: PlainRow): string | undefined
  /** Runs the followers of a row whose columns were set. */
  reindex(row: number): void
}
