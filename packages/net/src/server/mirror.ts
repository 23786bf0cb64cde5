import { getTime } from '@bitplay/core'
import { follow } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import type { NetState } from '../state.ts'
import { liveRows, type WireTable } from '../wire/protocol.ts'
import { findSplices, isSameRow, maySplice, type RowList, type Splice } from '../wire/splices.ts'
import type { WireRow } from '../wire/values.ts'
import { DirtyList } from './dirty-list.ts'
import { OutgoingValidator } from './outgoing-validator.ts'
import { SentFields } from './sent-fields.ts'
import type { Holdings } from './table-sets.ts'

/** Takes what has changed for one entity. */
export interface ChangeSink {
  /** Some fields of its component. The row lasts only for the call. */
  takeFields(table: WireTable, eid: number, fields: WireRow): void
  /** Its rows as a whole, which may have come or gone. */
  takeRows(table: WireTable, eid: number): void
  /** Some of its many rows in a pool. */
  takeSplices(table: WireTable, eid: number, splices: readonly Splice[]): void
}

/** One table as the clients were last told of it, and the entities for which that may be out of date. */
export class Mirror {
  /** The values last sent. A pool has `rows` instead. */
  private readonly fields: SentFields | undefined
  /** For a pool, by entity: the rows last sent. */
  private readonly rows = new Map<number, RowList>()
  private readonly validator: OutgoingValidator
  private readonly dirty: DirtyList
  /** Under `maxRate`, by entity: the time from which it may be sent again. */
  private readonly nextSendAt = new Map<number, number>()
  /** The entities whose held changes some client has had early. The clients then differ, so all are sent every value. */
  private readonly sentEarly = new Set<number>()
  /** The least seconds between two changes of one entity; 0 without `maxRate`. */
  private readonly interval: number

  constructor(
    readonly table: WireTable,
    private readonly net: NetState,
    private readonly holdings: Holdings,
    report: (error: Error) => void,
  ) {
    const { store } = table
    const { world, engine, ids } = net
    this.validator = new OutgoingValidator(table, report)
    this.fields = store.lists ? undefined : new SentFields(table, ids, this.validator)
    this.dirty = new DirtyList(engine, ids)
    this.interval = 1 / (store.options.maxRate ?? Infinity)
    follow(world, store.table, (row) => this.dirty.mark(store.ownerOf(row)), { edits: true })
    for (let row = 0; row < store.has.length; row++)
      if (store.has[row] === 1 && !this.has(store.ownerOf(row))) this.copy(store.ownerOf(row))
  }

  has(eid: number): boolean {
    return this.holdings.of(eid).has(this.table)
  }

  /** The rows as last sent. A client that first sees the entity gets these, so that later changes fit all clients alike. */
  rowsOf(eid: number): WireRow[] {
    if (!this.has(eid)) return []
    return this.fields ? [this.fields.rowOf(eid)] : this.rows.get(eid)!.rows
  }

  /** For an entity that is being removed, whose id may come back before the next update. */
  forget(eid: number): void {
    this.validator.forget(eid)
    if (!this.has(eid)) return
    this.holdings.set(eid, this.holdings.of(eid).without(this.table))
    this.nextSendAt.delete(eid)
    this.sentEarly.delete(eid)
    this.rows.delete(eid)
  }

  /** Marks the rows that point at an entity, whose net id has changed. */
  markReferrers(target: number): void {
    const { store, columns } = this.table
    for (const column of columns.filter(({ field }) => field.kind === 'entity'))
      for (const row of column.referrers(target)) this.dirty.mark(store.ownerOf(row))
  }

  /** Lets held changes go at once, since the clock has jumped. */
  resetRate(): void {
    this.nextSendAt.clear()
  }

  /** After `collect`: an entity's live rows, for one client, if `maxRate` holds them back and they may be sent. */
  takeEarly(eid: number): WireRow[] | undefined {
    if (this.interval === 0 || !this.dirty.has(eid)) return undefined
    const { validator } = this
    const rows = liveRows(this.net.ids, this.table, eid)
    const isAllowed = rows.every(
      (row) => row.every((value, i) => validator.allowsValue(i, value)) && validator.allowsRow(row),
    )
    validator.finish(eid)
    if (!isAllowed) return undefined
    this.sentEarly.add(eid)
    return rows
  }

  /** Catches up with the world, and tells `sink` of each real change. */
  collect(sink: ChangeSink): void {
    if (this.dirty.isEmpty) return
    const entities = this.dirty.take()
    this.fields?.compare(entities)
    for (let place = 0; place < entities.length; place++) this.collectOne(entities, place, sink)
  }

  private collectOne(entities: readonly number[], place: number, sink: ChangeSink): void {
    const eid = entities[place]
    const { store } = this.table
    const had = this.has(eid)
    const has = store.hasRows(eid)
    if (had && has) return this.collectChange(entities, place, sink)
    if (has) this.copy(eid)
    else if (had) this.forget(eid)
    if (this.has(eid) !== had) sink.takeRows(this.table, eid)
  }

  private collectChange(entities: readonly number[], place: number, sink: ChangeSink): void {
    const eid = entities[place]
    const { table, interval } = this
    if (interval > 0 && getTime(this.net.world) < (this.nextSendAt.get(eid) ?? 0)) return this.dirty.mark(eid)
    const before = this.fields ? undefined : this.rows.get(eid)
    const fields = this.fields?.takeChanges(entities, place)
    const hasChanged = this.fields ? fields !== undefined : this.takeRows(eid)
    this.validator.finish(eid)
    const wasSentEarly = interval > 0 && this.sentEarly.delete(eid)
    if (!hasChanged && !wasSentEarly) return
    if (interval > 0) this.nextSendAt.set(eid, roundTime(getTime(this.net.world) + interval) - 1e-6)
    if (this.fields) sink.takeFields(table, eid, wasSentEarly ? this.fields.rowOf(eid) : fields!)
    else if (!wasSentEarly && maySplice(table, before!.rows))
      sink.takeSplices(table, eid, findSplices(before!, this.rows.get(eid)!))
    else sink.takeRows(table, eid)
  }

  /** Whether anything that travels has changed in a pool's rows. */
  private takeRows(eid: number): boolean {
    const rows = this.validator.sanitize(liveRows(this.net.ids, this.table, eid))
    if (!rows) return false
    const sent = this.rowsOf(eid)
    this.rows.set(eid, { rows, numbers: this.table.store.rowsOf(eid) })
    return rows.length !== sent.length || rows.some((row, at) => !isSameRow(row, sent[at]))
  }

  private copy(eid: number): void {
    this.net.ids.of(eid)
    const isAllowed = this.fields ? this.fields.takeFirst(eid) : this.takeRows(eid)
    this.validator.finish(eid)
    if (isAllowed) this.holdings.set(eid, this.holdings.of(eid).with(this.table))
  }
}
