import { ByteWriter } from '@bitplay/codec'
import type { Rename } from '../wire/ids.ts'
import { CHANGE, NEXT_CHANGE, OPS, other, ROWS, SPLICE, WHOLE } from '../wire/messages.ts'
import { writeRows, type WireTable } from '../wire/protocol.ts'
import type { Splice } from '../wire/splices.ts'
import { writeId, writeRow, type WireRow } from '../wire/values.ts'
import type { ChangeSink } from './mirror.ts'
import type { Server } from './server.ts'
import type { TableSet } from './table-sets.ts'

/** One entity's changes, by table: the operation for some fields or rows, or `'rows'` where the rows changed as a whole. */
type Changes = (Uint8Array | 'rows' | undefined)[]

/** A larger difference between two net ids would take as many bytes as the id itself. */
const MAX_DISTANCE = 0x4_0000

/** The operations of one round of updates. Each is encoded at most once, however many clients get it. */
export class Records implements ChangeSink {
  /** The changes that every open link gets, for which no client need be looked at. */
  readonly shared = new ByteWriter()
  /** By entity: the other changes. */
  readonly changed = new Map<number, Changes>()
  /** By table or set of tables, then by entity: the operations that hold whole rows. */
  private readonly wholes = new Map<WireTable | TableSet, (Uint8Array | undefined)[]>()
  private scratch = new ByteWriter()
  /** Whether all clients see the same entities, and did so before. */
  private isUniform = false
  /** The table and the entity's number of the last shared change. */
  private lastTable: WireTable | undefined = undefined
  private lastNumber = 0
  private renamed: ReadonlySet<number> | undefined = undefined

  constructor(private readonly server: Server) {}

  /** Starts a round with what has changed since the last. */
  collect(renames: readonly Rename[]): void {
    this.renamed = renames.length > 0 ? new Set(renames.map(({ eid }) => eid)) : undefined
    const { net, dirtyScope, mirrors } = this.server
    this.isUniform = net.relevance.list.length === 0 && dirtyScope !== 'all'
    mirrors.forEach((mirror) => mirror.collect(this))
  }

  /** Ends a round. The scratch may have held the whole world, so it is let go. */
  clear(): void {
    this.shared.size = 0
    this.lastTable = undefined
    if (this.changed.size > 0) this.changed.clear()
    if (this.scratch.size === 0) return
    this.wholes.clear()
    this.scratch = new ByteWriter()
  }

  takeFields(table: WireTable, eid: number, fields: WireRow): void {
    if (this.isUniform && table.store.options.replicate === 'all') return this.share(table, eid, fields)
    this.changesOf(eid)[table.index] = this.encodeFields(table, eid, fields)
  }

  takeRows(table: WireTable, eid: number): void {
    this.changesOf(eid)[table.index] = 'rows'
  }

  takeSplices(table: WireTable, eid: number, splices: readonly Splice[]): void {
    // A client looks for the old rows before it has applied the update, and so by the old name.
    if (this.renamed?.has(eid)) return this.takeRows(table, eid)
    const out = this.scratch
    const start = out.size
    out.count(other(SPLICE))
    out.count(table.index)
    writeId(out, this.server.net.ids.of(eid))
    out.count(splices.length)
    for (const { keep, drop, rows } of splices) {
      out.count(keep)
      out.count(drop)
      writeRows(out, table, rows)
    }
    this.changesOf(eid)[table.index] = this.writtenSince(start)
  }

  /** An entity with its rows in these tables, and no others. */
  entity(eid: number, set: TableSet): Uint8Array {
    return (this.wholesOf(set)[eid] ??= this.encodeEntity(eid, set))
  }

  /** All of an entity's rows in a table. */
  rows(table: WireTable, eid: number): Uint8Array {
    return (this.wholesOf(table)[eid] ??= this.encodeRows(table, eid, this.rowsOf(table, eid)))
  }

  none(table: WireTable, eid: number): Uint8Array {
    return this.encodeRows(table, eid, [])
  }

  /** What `maxRate` holds back of an entity's rows in a table, if anything. */
  early(table: WireTable, eid: number): Uint8Array | undefined {
    const rows = this.server.mirrors[table.index].takeEarly(eid)
    if (!rows) return undefined
    // A component goes as a change, which leaves the client's `local` fields alone.
    return table.store.lists ? this.encodeRows(table, eid, rows) : this.encodeFields(table, eid, rows[0])
  }

  private share(table: WireTable, eid: number, fields: WireRow): void {
    const number = this.server.net.ids.numberOf(eid)
    const distance = table === this.lastTable && this.lastNumber > 0 ? number - this.lastNumber : 0
    if (distance > 0 && distance <= MAX_DISTANCE) this.shared.count(NEXT_CHANGE + OPS * distance)
    else this.writeHead(this.shared, CHANGE, table, eid)
    writeRow(this.shared, table.layout, fields)
    this.lastTable = table
    this.lastNumber = number
  }

  private encodeEntity(eid: number, { tables }: TableSet): Uint8Array {
    const out = this.scratch
    const start = out.size
    out.count(other(WHOLE))
    writeId(out, this.server.net.ids.of(eid))
    out.count(tables.length)
    for (const table of tables) {
      out.count(table.index)
      writeRows(out, table, this.rowsOf(table, eid))
    }
    return this.writtenSince(start)
  }

  private encodeFields(table: WireTable, eid: number, fields: WireRow): Uint8Array {
    const start = this.scratch.size
    this.writeHead(this.scratch, CHANGE, table, eid)
    writeRow(this.scratch, table.layout, fields)
    return this.writtenSince(start)
  }

  private encodeRows(table: WireTable, eid: number, rows: readonly WireRow[]): Uint8Array {
    const start = this.scratch.size
    this.writeHead(this.scratch, ROWS, table, eid)
    writeRows(this.scratch, table, rows)
    return this.writtenSince(start)
  }

  private writeHead(out: ByteWriter, op: number, table: WireTable, eid: number): void {
    out.count(op + OPS * table.index)
    writeId(out, this.server.net.ids.of(eid))
  }

  /** The view stays good when the scratch grows, because nothing in it is ever overwritten. */
  private writtenSince(start: number): Uint8Array {
    return this.scratch.view().subarray(start)
  }

  private rowsOf(table: WireTable, eid: number): WireRow[] {
    return this.server.mirrors[table.index].rowsOf(eid)
  }

  private changesOf(eid: number): Changes {
    let changes = this.changed.get(eid)
    if (!changes) this.changed.set(eid, (changes = []))
    return changes
  }

  private wholesOf(key: WireTable | TableSet): (Uint8Array | undefined)[] {
    let known = this.wholes.get(key)
    if (!known) this.wholes.set(key, (known = []))
    return known
  }
}
