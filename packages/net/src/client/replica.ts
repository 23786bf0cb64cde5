import { MalformedBytes } from '@bitplay/codec'
import { coreOf, destroy, detach, findByStableId, getStableId, setStableId, type GameEvent } from '@bitplay/core'
import type { Replacement, StoredColumn } from '@bitplay/core/engine'
import { handleOf, onRemoving } from '@bitplay/core/plugin'
import { addEntity, removeComponent, removeEntity } from 'bitecs'
import { LinkFault } from '../endpoint.ts'
import type { NetState } from '../state.ts'
import { digestOfId, wireValue, type Protocol, type WireTable } from '../wire/protocol.ts'
import { applySplices, maySplice } from '../wire/splices.ts'
import type { RowSource } from '../wire/validator.ts'
import { fromRow, type NetId, type WireRow } from '../wire/values.ts'
import type { Update } from './parse.ts'
import { References } from './references.ts'

/** A client's copy of what it may see. It outlives a link, so that the last picture stays until the next one comes. */
export class Replica {
  /** The entities that updates made, as opposed to those of the client's own level. */
  readonly made = new Set<number>()
  private readonly references: References
  /** By entity, then pool: the long lists as the server has them. The game may have changed the live ones. */
  private readonly lists = new Map<number, Map<WireTable, readonly WireRow[]>>()
  /** By table. */
  private readonly liveValues: readonly RowSource[]

  constructor(
    private readonly net: NetState,
    private readonly protocol: Protocol,
  ) {
    this.references = new References(net.engine, net.ids, protocol)
    this.liveValues = protocol.tables.map((table) => this.liveValuesOf(table))
    onRemoving(net.world, (eid) => {
      this.made.delete(eid)
      this.lists.delete(eid)
    })
  }

  /** Notes the rows that the server takes an entity to have, which it may splice from now on. */
  noteRows(table: WireTable, eid: number, rows: readonly WireRow[]): void {
    const lists = this.lists.get(eid)
    if (maySplice(table, rows))
      this.lists.set(eid, (lists ?? new Map<WireTable, readonly WireRow[]>()).set(table, rows))
    else lists?.delete(table)
  }

  /** Adds to an update's `rows` the whole lists that its splices stand for. Throws if they do not fit. */
  expandSplices({ spliced, rows }: Update): void {
    if (spliced.length === 0) return
    const used = new Set<readonly WireRow[]>()
    for (const { table, id, splices } of spliced) {
      const before = this.lists.get(this.references.find(id))?.get(table)
      // The game has removed the entity on this machine.
      if (!before) continue
      if (used.has(before)) reject(`${table.store.name} is spliced twice`)
      used.add(before)
      rows.push({ table, id, rows: applySplices(before, splices) })
    }
  }

  /** Throws for an update that is well-formed but cannot be. */
  check({ whole, rows, changes, player, gone }: Update): void {
    const { maxEntities } = this.net.settings
    const held = player === undefined ? this.made.size - gone.length : 0
    const arriving = whole.filter(({ tables }) => tables.length > 0)
    if (held + arriving.length > maxEntities)
      throw new LinkFault('net.too-large', `The server sent more than ${maxEntities} entities.`)
    for (const entry of rows) for (const row of entry.rows) reject(entry.table.validator.findFault(row))
    for (const { table, id, fields } of changes) {
      if (!table.store.options.validate) continue
      const eid = this.net.ids.find(id)
      if (this.holds(table, id, eid)) reject(table.validator.findFault(fields, this.liveValues[table.index], eid))
    }
  }

  /** An update's events with their payloads. They may name what it removes, and their listeners can still read that. */
  eventsOf({ events }: Update, leaving: ReadonlyMap<NetId, number>): [GameEvent, Record<string, unknown>][] {
    const find = (id: NetId): number => this.references.find(id) || (leaving.get(id) ?? 0)
    return events.map(({ event, layout, row }) => [event, fromRow(layout, row, find)])
  }

  /** Takes an entity that the client made in a prediction for the server's of this name. */
  adopt(eid: number, id: NetId): void {
    this.made.add(eid)
    this.net.ids.bind(eid, id)
  }

  /** Returns the entities that have lost their names, by those names. */
  setState(update: Update, replacement: Replacement): Map<NetId, number> {
    if (update.player !== undefined || update.clockJumped) replacement.setTime(update.time)
    if (update.player !== undefined) this.dropUnconfirmed(update, replacement)
    const leaving = new Map<NetId, number>()
    const reused = reusedNames(update)
    for (const id of update.gone) leaving.set(id, this.remove(id, reused.has(id)))
    for (const { from, to } of update.renames) leaving.set(from, this.rename(from, to))
    for (const { id, tables } of update.whole) {
      if (tables.length === 0 && this.made.has(this.references.find(id))) leaving.set(id, this.remove(id, false))
      else this.prepareEntity(id, tables, replacement)
    }
    for (const { table, id, rows } of update.rows) this.setRows(table, id, rows, replacement)
    for (const { table, id, fields } of update.changes) this.setFields(table, id, fields, replacement)
    if (update.whole.length > 0 || update.renames.length > 0) this.references.resume()
    return leaving
  }

  /** A table's values as the server sent them, in which a hidden target still has its name. */
  private liveValuesOf({ columns }: WireTable): RowSource {
    const valueOf = (column: StoredColumn, eid: number): unknown =>
      this.references.awaited(column, eid) ?? wireValue(this.net.ids, column, eid)
    return { valueAt: (eid, index) => valueOf(columns[index], eid) }
  }

  /** Drops what a first update does not confirm: all that earlier links brought, and what only this level has. */
  private dropUnconfirmed({ unknownIds, rows }: Update, replacement: Replacement): void {
    const { world } = this.net
    this.references.clear()
    for (const eid of [...this.made, ...this.findByDigests(unknownIds)]) {
      // A level's entity that points at this name looks unchanged to the server, which sends nothing for it.
      const id = getStableId(world, eid)
      if (id !== '') this.references.suspend(eid, id)
      removeEntity(world, eid)
    }
    const resources = rows.filter(({ id }) => id === 0).map(({ table }) => table)
    for (const table of this.protocol.tables)
      if (table.store.kind === 'resource' && !resources.includes(table)) this.setRows(table, 0, [], replacement)
  }

  /** The level's entities with these digests. One without replicated state is left out, since it is the client's own. */
  private findByDigests(digests: ReadonlySet<number>): number[] {
    if (digests.size === 0) return []
    const { world } = this.net
    return handleOf(world, coreOf(world).StableId)
      .list()
      .filter(
        (eid) =>
          !this.made.has(eid) &&
          digests.has(digestOfId(getStableId(world, eid))) &&
          this.protocol.tables.some(({ store }) => store.hasRows(eid)),
      )
  }

  private remove(id: NetId, isNameReused: boolean): number {
    const eid = this.references.find(id)
    if (eid === 0) return 0
    this.references.suspend(eid, id)
    this.net.ids.forget(eid)
    if (isNameReused) removeEntity(this.net.world, eid)
    else destroy(this.net.world, eid)
    return isNameReused ? 0 : eid
  }

  /** Renames an entity, and takes the new name from any other that has it. Returns the entity. */
  private rename(from: NetId, to: NetId): number {
    const { world } = this.net
    const eid = this.references.find(from)
    if (eid === 0) return 0
    const holder = typeof to === 'string' ? findByStableId(world, to) : eid
    if (holder !== 0) detach(world, holder, coreOf(world).StableId)
    if (typeof to === 'string') setStableId(world, eid, to)
    // Without a stable id, no later link could tell what it is.
    else this.made.add(eid)
    this.net.ids.rebind(eid, to)
    return eid
  }

  /** Finds or makes an entity that is sent whole, and removes its rows in the tables that are not listed. */
  private prepareEntity(id: NetId, tables: readonly WireTable[], replacement: Replacement): void {
    const { world } = this.net
    if (this.references.find(id) !== 0) {
      for (const table of this.protocol.tables)
        if (table.store.kind !== 'resource' && !tables.includes(table)) this.setRows(table, id, [], replacement)
    } else if (tables.length > 0) {
      const eid = addEntity(world)
      this.made.add(eid)
      if (typeof id === 'string') setStableId(world, eid, id)
      this.net.ids.bind(eid, id)
    }
  }

  private setRows(table: WireTable, id: NetId, rows: readonly WireRow[], replacement: Replacement): void {
    const { store } = table
    const eid = this.references.find(id)
    // The game has removed the entity on this machine.
    if (id !== 0 && eid === 0) return
    replacement.note(store, eid)
    if (store.lists) this.noteRows(table, eid, rows)
    if (store.lists) replacement.removeRows(store, eid)
    else if (rows.length === 0 && eid !== 0) return removeComponent(this.net.world, eid, store.table)
    // A resource cannot go, so one that is out of sight reads as its defaults.
    for (const row of rows.length === 0 && eid === 0 ? [[]] : rows) {
      this.noteReferences(table, replacement.putRow(store, eid, this.storedRow(table, row)), row, true)
    }
  }

  private setFields(table: WireTable, id: NetId, fields: WireRow, replacement: Replacement): void {
    const eid = this.references.find(id)
    if (!this.holds(table, id, eid)) return
    replacement.note(table.store, eid)
    const { columns } = table
    for (let i = 0; i < columns.length; i++)
      if (fields[i] !== undefined) columns[i].set(eid, this.storedValue(columns[i], fields[i]))
    this.noteReferences(table, eid, fields, false)
    table.store.reindex(eid)
  }

  /** A whole row as the store's columns hold it. */
  private storedRow({ store, columns }: WireTable, row: WireRow): unknown[] {
    const stored = store.columns.map(({ initial }) => initial)
    for (let i = 0; i < row.length; i++)
      if (row[i] !== undefined) stored[columns[i].place] = this.storedValue(columns[i], row[i])
    return stored
  }

  private storedValue(column: StoredColumn, value: unknown): unknown {
    return column.field.kind === 'entity' ? this.references.find(value as NetId) : column.encode(value)
  }

  private holds({ store }: WireTable, id: NetId, eid: number): boolean {
    return (id === 0 || eid !== 0) && store.has[eid] === 1
  }

  private noteReferences({ columns }: WireTable, row: number, values: WireRow, isWhole: boolean): void {
    columns.forEach((column, i) => {
      if (column.field.kind === 'entity' && (isWhole || values[i] !== undefined))
        this.references.note(column, row, (values[i] ?? 0) as NetId)
    })
  }
}

/** The stable ids that an update may take from one entity and give to a new one. Numbers are never used twice. */
function reusedNames({ gone, whole }: Update): Set<NetId> {
  const arriving = gone.length > 0 ? whole.filter(({ id, tables }) => typeof id === 'string' && tables.length > 0) : []
  return new Set(arriving.map(({ id }) => id))
}

function reject(fault: string | undefined): void {
  if (fault !== undefined) throw new MalformedBytes(fault)
}
