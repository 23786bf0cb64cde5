import type { WireTable } from './protocol.ts'
import type { WireRow } from './values.ts'

/** Where an entity's present values come from, as they travel, by their place in the layout. */
export interface RowSource {
  valueAt(eid: number, index: number): unknown
}

/**
 * What a declaration's `validate` finds wrong with a row as it travels, if anything. The values that the row leaves out are
 * those of `eid` in `source`, or the defaults. Its entities are numbered from 1 as they come, so that the server and every
 * client judge alike, whatever their ids and whichever of them they can see.
 */
export function validateRow(
  { store, columns }: WireTable,
  row: WireRow,
  source?: RowSource,
  eid = 0,
): string | undefined {
  if (!store.options.validate) return undefined
  const values = store.readDefaults()
  let entities: unknown[] | undefined
  for (let i = 0; i < columns.length; i++) {
    const { name, field } = columns[i]
    const value = row[i] === undefined ? source?.valueAt(eid, i) : row[i]
    if (value === undefined || value === field.initial) continue
    values[name] = field.kind === 'entity' ? numberIn((entities ??= []), value) : value
  }
  return store.findRowFault(values)
}

/** A value's place in a list, from 1. A new one is added. */
function numberIn(list: unknown[], value: unknown): number {
  return list.indexOf(value) + 1 || list.push(value)
}
