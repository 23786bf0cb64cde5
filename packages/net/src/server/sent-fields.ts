import type { StoredColumn } from '@bitplay/core/engine'
import { withRoom } from '@bitplay/core/plugin'
import type { NetIds } from '../wire/ids.ts'
import { wireValue, type WireTable } from '../wire/protocol.ts'
import type { RowSource } from '../wire/validator.ts'
import { isSameValue, type WireRow } from '../wire/values.ts'
import type { OutgoingValidator } from './outgoing-validator.ts'

/** A component's or a resource's values, as they were last sent. */
export class SentFields implements RowSource {
  /** Row after row: the numbers that the columns held. An entity's lie together, since all are compared when one changes. */
  private numbers = new Float64Array(0)
  /** By field, then entity: the values of the `entity` and `data` fields as they travel. `undefined` for other fields. */
  private readonly others: (unknown[] | undefined)[]
  /** For each field, then each entity that `compare` was given: 1 if it may have changed. */
  private differs = new Uint8Array(0)
  /** One entity's changed fields. */
  private readonly changes: unknown[]
  /** Their indexes, of which the first `changeCount` hold. Few of a row's fields change at once. */
  private readonly changed: Uint32Array
  private changeCount = 0

  constructor(
    private readonly table: WireTable,
    private readonly ids: NetIds,
    private readonly validator: OutgoingValidator,
  ) {
    this.others = table.layout.map(({ field: { kind } }) => (kind === 'entity' || kind === 'data' ? [] : undefined))
    this.changes = table.layout.map(() => undefined)
    this.changed = new Uint32Array(table.layout.length)
  }

  valueAt(eid: number, index: number): unknown {
    const { columns } = this.table
    const others = this.others[index]
    return others ? others[eid] : columns[index].decode(this.numbers[eid * columns.length + index])
  }

  rowOf(eid: number): WireRow {
    return this.changes.map((_, index) => this.valueAt(eid, index))
  }

  /** Takes an entity's first values, with the default for each that is not allowed. False if `validate` refuses them. */
  takeFirst(eid: number): boolean {
    const { columns } = this.table
    this.makeRoom()
    this.clearChanges()
    for (let i = 0; i < columns.length; i++) {
      const { initial } = columns[i]
      const others = this.others[i]
      if (others) others[eid] = initial
      else this.numbers[eid * columns.length + i] = initial as number
      if (columns[i].get(eid) !== initial) this.noteChange(eid, i)
    }
    return this.keepChanges(eid)
  }

  /**
   * Prepares `takeChanges` for these entities. In a large world nearly every value is a cache miss. Going a column at a
   * time lets the processor wait for many at once, where going a row at a time waits for each in turn.
   */
  compare(entities: readonly number[]): void {
    const { columns } = this.table
    this.makeRoom()
    this.differs = withRoom(this.differs, entities.length * columns.length)
    for (let i = 0; i < columns.length; i++) {
      if (this.others[i]) this.differs.fill(1, i * entities.length, (i + 1) * entities.length)
      else this.compareColumn(entities, columns[i], i)
    }
  }

  /** Takes the changed fields that may be sent, if any, of one of the entities compared. The row lasts until the next call. */
  takeChanges(entities: readonly number[], place: number): WireRow | undefined {
    const { changes, differs } = this
    const eid = entities[place]
    this.clearChanges()
    for (let i = 0, at = place; i < changes.length; i++, at += entities.length)
      if (differs[at] === 1) this.noteChange(eid, i)
    return this.changeCount > 0 && this.keepChanges(eid) ? changes : undefined
  }

  private makeRoom(): void {
    const length = this.table.store.has.length * this.changes.length
    if (length <= this.numbers.length) return
    // The exact length, since the table has its slack already.
    const numbers = new Float64Array(length)
    numbers.set(this.numbers)
    this.numbers = numbers
  }

  private compareColumn(entities: readonly number[], column: StoredColumn, index: number): void {
    const { numbers, differs } = this
    const width = this.changes.length
    const first = index * entities.length
    // The fewer instructions a value takes, the more loads are under way, so the commonest array is read directly.
    const doubles = column.values instanceof Float64Array ? column.values : undefined
    for (let place = 0; place < entities.length; place++) {
      const eid = entities[place]
      const sent = numbers[eid * width + index]
      differs[first + place] = doubles ? +(doubles[eid] !== sent) : +(column.get(eid) !== sent)
    }
  }

  private clearChanges(): void {
    while (this.changeCount > 0) this.changes[this.changed[--this.changeCount]] = undefined
  }

  /** Notes the value to send for a field that may have changed, if there is one. */
  private noteChange(eid: number, index: number): void {
    const value = wireValue(this.ids, this.table.columns[index], eid)
    const others = this.others[index]
    if ((others && isSameValue(value, others[eid])) || !this.validator.allowsValue(index, value)) return
    this.changes[index] = value
    this.changed[this.changeCount++] = index
  }

  private keepChanges(eid: number): boolean {
    const { numbers, changes, changed } = this
    const { columns } = this.table
    if (!this.validator.allowsRow(changes, this, eid)) return false
    for (let n = 0; n < this.changeCount; n++) {
      const index = changed[n]
      const others = this.others[index]
      if (others) others[eid] = changes[index]
      else numbers[eid * columns.length + index] = columns[index].get(eid) as number
    }
    return true
  }
}
