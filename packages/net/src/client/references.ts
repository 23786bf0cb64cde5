import type { Engine, StoredColumn } from '@bitplay/core/engine'
import { follow, inTransaction } from '@bitplay/core/plugin'
import type { NetIds } from '../wire/ids.ts'
import type { Protocol } from '../wire/protocol.ts'
import type { NetId } from '../wire/values.ts'

/** The `entity` fields whose target the client cannot see. They read 0, until it comes into sight. */
export class References {
  /** By column, then row: the target's name. */
  private readonly waiting = new Map<StoredColumn, Map<number, NetId>>()

  constructor(
    private readonly engine: Engine,
    private readonly ids: NetIds,
    { tables }: Protocol,
  ) {
    const { world } = engine
    for (const column of tables.flatMap(({ columns }) => columns).filter(({ field }) => field.kind === 'entity')) {
      const { store } = column
      const rows = new Map<number, NetId>()
      this.waiting.set(column, rows)
      // A row that goes inside a transaction may come back.
      follow(world, store.table, (row) => store.has[row] === 1 || inTransaction(world) || rows.delete(row))
    }
  }

  /** The entity that a name stands for here, or 0. One that waits for `destroy` counts as gone. */
  find(id: NetId): number {
    const eid = this.ids.find(id)
    return this.engine.destroyed.has(eid) ? 0 : eid
  }

  /** The name of the hidden target that a field waits for, if any. */
  awaited(column: StoredColumn, row: number): NetId | undefined {
    return this.waiting.get(column)?.get(row)
  }

  /** Records what a field has just been told to point at. */
  note(column: StoredColumn, row: number, id: NetId): void {
    const rows = this.waiting.get(column)!
    if (id !== 0 && this.find(id) === 0) rows.set(row, id)
    else rows.delete(row)
  }

  /** For an entity that is about to go, and may come back under the same name. */
  suspend(eid: number, id: NetId): void {
    for (const [column, rows] of this.waiting) for (const row of column.referrers(eid)) rows.set(row, id)
  }

  /** Points the waiting fields at the targets that have come. */
  resume(): void {
    for (const [column, rows] of this.waiting) {
      for (const [row, id] of rows) {
        const eid = this.find(id)
        if (eid === 0) continue
        rows.delete(row)
        column.set(row, eid)
        column.store.reindex(row)
      }
    }
  }

  /** For a new link, whose names mean other entities. */
  clear(): void {
    for (const rows of this.waiting.values()) rows.clear()
  }
}
