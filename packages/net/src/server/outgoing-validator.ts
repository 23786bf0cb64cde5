import { mustBe } from '@bitplay/core/plugin'
import type { WireTable } from '../wire/protocol.ts'
import type { RowSource } from '../wire/validator.ts'
import type { WireRow } from '../wire/values.ts'

/** Keeps back the values that `edit` let in unchecked, over which a client would close its link. */
export class OutgoingValidator {
  /** The entities whose fault has been reported, so that one that lasts is not reported in every step. */
  private readonly reported = new Set<number>()
  private fault: string | undefined = undefined

  constructor(
    private readonly table: WireTable,
    private readonly report: (error: Error) => void,
  ) {}

  /** Whether the layout's field at `index` allows a value. */
  allowsValue(index: number, value: unknown): boolean {
    const column = this.table.columns[index]
    const { field } = column
    if (field.kind === 'entity' || field.check.test(value)) return true
    this.fault ??= mustBe(column.path, field.check.expected, value)
    return false
  }

  /** Whether the declaration's `validate` allows a row: a whole one, or changes to the values of `eid` in `source`. */
  allowsRow(row: WireRow, source?: RowSource, eid?: number): boolean {
    const fault = this.table.validator.findFault(row, source, eid)
    this.fault ??= fault
    return fault === undefined
  }

  /** Whole rows, with the default for each value that is not allowed; `undefined` if `validate` refuses one. */
  sanitize(rows: readonly WireRow[]): WireRow[] | undefined {
    const { layout } = this.table
    const sanitized = rows.map((row) =>
      row.map((value, i) => (this.allowsValue(i, value) ? value : layout[i].field.initial)),
    )
    return sanitized.every((row) => this.allowsRow(row)) ? sanitized : undefined
  }

  /** Ends the checks of one entity, and reports the first fault that they found. */
  finish(eid: number): void {
    const { fault, reported } = this
    if (fault === undefined) return this.forget(eid)
    this.fault = undefined
    if (reported.has(eid)) return
    reported.add(eid)
    this.report(new Error(`A write to ${eid === 0 ? 'a resource' : `entity ${eid}`} is kept from clients: ${fault}`))
  }

  forget(eid: number): void {
    if (this.reported.size > 0) this.reported.delete(eid)
  }
}
