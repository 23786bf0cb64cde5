import type { StoredColumn, StoredTable } from '@bitplay/core/engine'
import type { WireRow } from './values.ts'

/** Where an entity's present values come from, as they travel, by their place in the layout. */
export interface RowSource {
  valueAt(eid: number, index: number): unknown
}

/** Asks a declaration's `validate` about rows as they travel. */
export class RowValidator {
  /** The last row. Rows are mostly alike and a write by name is slow, so only what differs is written. */
  private readonly values: Record<string, unknown>
  /** The same, by place in the layout. */
  private readonly last: unknown[]

  constructor(
    private readonly store: StoredTable,
    private readonly columns: readonly StoredColumn[],
  ) {
    this.values = store.readDefaults()
    this.last = columns.map(({ field }) => field.initial)
  }

  /**
   * What is wrong with a row, if anything. The values that it leaves out are those of `eid` in `source`, or the defaults.
   * Its entities are numbered from 1 as they come, so that the server and every client judge alike, whatever their ids
   * and whichever of them they can see.
   */
  findFault(row: WireRow, source?: RowSource, eid = 0): string | undefined {
    const { store, columns, values, last } = this
    if (!store.options.validate) return undefined
    let entities: unknown[] | undefined
    for (let i = 0; i < columns.length; i++) {
      const { name, field } = columns[i]
      let value = row[i] === undefined ? source?.valueAt(eid, i) : row[i]
      if (value === undefined) value = field.initial
      else if (field.kind === 'entity' && value !== field.initial) value = numberIn((entities ??= []), value)
      if (value !== last[i]) values[name] = last[i] = value
    }
    // A copy, since `validate` may keep what it is given.
    return store.findRowFault({ ...values })
  }
}

/** A value's place in a list, from 1. A new one is added. */
function numberIn(list: unknown[], value: unknown): number {
  return list.indexOf(value) + 1 || list.push(value)
}
