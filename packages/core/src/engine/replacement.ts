import type { CoreState } from '../core-state.ts'
import { ensureSerial } from '../determinism/serials.ts'
import { isLeavingPrediction } from '../entities/destroy.ts'
import { putComponent } from '../storage/components.ts'
import { insertRow, removeRowsOf } from '../storage/pools.ts'
import type { Store } from '../storage/store.ts'
import type { PlainRow } from '../storage/values.ts'
import type { StoredColumn, StoredTable } from './tables.ts'
import { restoreTimeline, type Timeline } from './timeline.ts'

/** Entities that were noted at once. `epochs` is by id, and `before` has only those that had rows. */
interface NotedGroup {
  readonly store: Store
  readonly entities: Uint32Array
  readonly epochs: ArrayLike<number>
  readonly before: ReadonlyMap<number, PlainRow[]>
}

const NO_ROWS: readonly PlainRow[] = []

function readRowsOf(store: Store, eid: number): PlainRow[] {
  return store.rowsOf(eid).map((row) => store.read(row))
}

/** The writes of a load or of an update from the server. Nothing is checked: the caller has checked all of it first. */
export class Replacement {
  private readonly noted = new Map<Store, Map<number, { epoch: number; before: PlainRow[] }>>()
  private readonly groups: NotedGroup[] = []

  constructor(private readonly core: CoreState) {}

  /** Call it before an entity's rows change, so that `onReplaced` can be told what they were. */
  note(table: StoredTable, eid: number): void {
    const store = table as Store
    if (store.onReplaced.list.length === 0) return
    let entities = this.noted.get(store)
    if (!entities) this.noted.set(store, (entities = new Map()))
    const epoch = this.core.epochs[eid]
    if (entities.get(eid)?.epoch !== epoch) entities.set(eid, { epoch, before: readRowsOf(store, eid) })
  }

  /** `note` for many entities, of which none is noted in any other way. Those without rows cost next to nothing. */
  noteAll(table: StoredTable, entities: Uint32Array): void {
    const store = table as Store
    if (store.onReplaced.list.length === 0) return
    const before = new Map<number, PlainRow[]>()
    for (const eid of entities) if (store.hasRows(eid)) before.set(eid, readRowsOf(store, eid))
    this.groups.push({ store, entities, epochs: this.core.epochs.slice(), before })
  }

  /** Runs `change`, and drops the events that it emits. */
  silently<T>(change: () => T): T {
    const { events } = this.core.queue
    const queued = events.size
    const result = change()
    events.truncate(queued)
    return result
  }

  /** Moves a client's clock to the server's, forwards or back. */
  setTime(time: number): void {
    this.core.clock.time = time
  }

  /**
   * Sets the timeline, and gives each of `entities` but 0 the serial at its index. Other entities become the youngest,
   * and armed deadlines keep the time that they had left.
   */
  restoreTimeline(timeline: Timeline, entities: Uint32Array, serials: Float64Array): void {
    restoreTimeline(this.core, timeline, entities, serials)
  }

  /** Makes each of these new entities but 0 the youngest in turn, as `putRows` does not. */
  giveSerials(entities: Uint32Array): void {
    for (const eid of entities) if (eid !== 0) ensureSerial(this.core, eid)
  }

  /** Adds a row to a pool, or sets a component or a resource, from stored values in column order. Returns the row. */
  putRow(table: StoredTable, eid: number, stored: readonly unknown[]): number {
    if (table.lists) return insertRow(table as Store, eid, stored)
    putComponent(table as Store, eid, stored)
    return eid
  }

  removeRows(pool: StoredTable, eid: number): void {
    removeRowsOf(pool as Store, eid)
  }

  /**
   * `putRow` in bulk: one row for each of `owners`, whose values `fill` sets a column at a time. Returns the rows. The
   * caller then reindexes them, and adds the bitECS components.
   */
  putRows(
    table: StoredTable,
    owners: Uint32Array,
    fill: (column: StoredColumn, rows: Uint32Array) => void,
  ): Uint32Array {
    const store = table as Store
    const rows = new Uint32Array(owners.length)
    let last = -1
    for (let i = 0; i < rows.length; i++) {
      rows[i] = store.lists ? store.lists.insert(owners[i]) : owners[i]
      last = Math.max(last, rows[i])
    }
    store.makeRoom(last)
    for (const column of store.columns) fill(column, rows)
    for (let i = 0; i < rows.length; i++) store.has[rows[i]] = 1
    return rows
  }

  /** Runs `onReplaced` for the noted entities whose rows differ now. `Engine.replace` ends with it. */
  announce(): void {
    for (const [store, entities] of this.noted)
      for (const [eid, { epoch, before }] of entities) this.compare(store, eid, epoch, before)
    for (const { store, entities, epochs, before } of this.groups)
      for (const eid of entities) this.compare(store, eid, epochs[eid], before.get(eid) ?? NO_ROWS)
  }

  private compare(store: Store, eid: number, epoch: number, before: readonly PlainRow[]): void {
    const { core } = this
    if (core.epochs[eid] !== epoch || isLeavingPrediction(core, eid) || holdsSame(store, eid, before)) return
    for (const hook of store.onReplaced.list) core.queue.guard(() => hook(eid, before))
  }
}

function holdsSame(store: Store, eid: number, before: readonly PlainRow[]): boolean {
  if (before.length === 0) return !store.hasRows(eid)
  const after = readRowsOf(store, eid)
  return before.length === after.length && before.every((row, i) => isSameRow(store, row, after[i]))
}

function isSameRow({ columns }: Store, a: PlainRow, b: PlainRow): boolean {
  return columns.every(
    ({ name, field }) =>
      field.local ||
      a[name] === b[name] ||
      (field.kind === 'data' && JSON.stringify(a[name]) === JSON.stringify(b[name])),
  )
}
