import type { CoreState } from '../core-state.ts'
import type { Store } from '../storage/store.ts'
import type { PlainRow } from '../storage/values.ts'

/** Entities that were noted at once. `epochs` is by id, and `before` has only those that had rows. */
interface Crowd {
  readonly store: Store
  readonly entities: Uint32Array
  readonly epochs: ArrayLike<number>
  readonly before: ReadonlyMap<number, PlainRow[]>
}

const NO_ROWS: readonly PlainRow[] = []

function readRowsOf(store: Store, eid: number): PlainRow[] {
  return store.rowsOf(eid).map((row) => store.read(row))
}

/**
 * State that is being set from outside, by a load or the server, where no action runs that would tell of it. Note each entity
 * before it changes, and announce at the end: each table's `onReplaced` then hears of those that really differ.
 */
export class Replacement {
  private readonly noted = new Map<Store, Map<number, { epoch: number; before: PlainRow[] }>>()
  private readonly crowds: Crowd[] = []

  constructor(private readonly core: CoreState) {}

  note(store: Store, eid: number): void {
    if (store.onReplaced.list.length === 0) return
    let entities = this.noted.get(store)
    if (!entities) this.noted.set(store, (entities = new Map()))
    const epoch = this.core.epochs[eid]
    if (entities.get(eid)?.epoch !== epoch) entities.set(eid, { epoch, before: readRowsOf(store, eid) })
  }

  /** `note` for many entities, of which none is noted in any other way. Those without rows cost next to nothing. */
  noteAll(store: Store, entities: Uint32Array): void {
    if (store.onReplaced.list.length === 0) return
    const before = new Map<number, PlainRow[]>()
    for (const eid of entities) if (hasRows(store, eid)) before.set(eid, readRowsOf(store, eid))
    this.crowds.push({ store, entities, epochs: this.core.epochs.slice(), before })
  }

  announce(): void {
    for (const [store, entities] of this.noted)
      for (const [eid, { epoch, before }] of entities) this.compare(store, eid, epoch, before)
    for (const { store, entities, epochs, before } of this.crowds)
      for (const eid of entities) this.compare(store, eid, epochs[eid], before.get(eid) ?? NO_ROWS)
  }

  private compare(store: Store, eid: number, epoch: number, before: readonly PlainRow[]): void {
    const { core } = this
    if (core.epochs[eid] !== epoch || holdsSame(store, eid, before)) return
    for (const hook of store.onReplaced.list) core.queue.guard(() => hook(eid, before))
  }
}

function hasRows({ lists, has }: Store, eid: number): boolean {
  return lists ? lists.firstOf(eid) !== 0 : eid < has.length && has[eid] === 1
}

function holdsSame(store: Store, eid: number, before: readonly PlainRow[]): boolean {
  if (before.length === 0) return !hasRows(store, eid)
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
