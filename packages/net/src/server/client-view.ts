import type { ByteWriter } from '@bitplay/codec'
import { GONE, other } from '../wire/messages.ts'
import type { WireTable } from '../wire/protocol.ts'
import { writeId, type NetId } from '../wire/values.ts'
import { isInAudience, isRelevant } from './interest/relevance.ts'
import type { Server } from './server.ts'
import { Holdings, type TableSet } from './table-sets.ts'

/** What one client holds, and the operations that bring it to what it may see. */
export class ClientView {
  /** The entities of which it holds a table that a predicate let through. */
  readonly guarded = new Set<number>()
  readonly held: Holdings

  constructor(
    private readonly server: Server,
    private readonly player: number,
  ) {
    this.held = new Holdings(server.holdings.sets)
  }

  sees(eid: number): boolean {
    return !this.held.of(eid).isEmpty
  }

  /** Those of an entity's tables that the client may see now. */
  allowed(eid: number): TableSet {
    const { net, holdings } = this.server
    const present = holdings.of(eid)
    if (present.isEmpty || !isRelevant(net, eid, this.player)) return holdings.sets.none
    if (present.isPublic) return present
    let shown = present
    // A component and its pools mostly share one audience, and lie side by side.
    let asked: unknown
    let isShown = false
    for (const table of present.tables) {
      const { replicate } = table.store.options
      if (replicate !== asked) isShown = isInAudience(net, table.store, eid, this.player)
      asked = replicate
      if (!isShown) shown = hide(shown, table)
    }
    return shown
  }

  /** Records that the client has exactly these tables of an entity. */
  setHeld(eid: number, tables: TableSet): void {
    if (tables.isGuarded) this.guarded.add(eid)
    else if (this.held.of(eid).isGuarded) this.guarded.delete(eid)
    this.held.set(eid, tables)
  }

  /** Sends an entity whole; with no tables, that takes it out of sight. */
  writeWhole(out: ByteWriter, eid: number, tables: TableSet): void {
    out.array(this.server.records.entity(eid, tables))
    this.setHeld(eid, tables)
  }

  /** Asks the hooks and audiences about an entity, and writes whatever differs from what the client has. */
  review(out: ByteWriter, eid: number): void {
    const { records } = this.server
    const allowed = this.allowed(eid)
    const held = this.held.of(eid)
    if (held.isEmpty && allowed.isEmpty) return
    if (eid !== 0 && (held.isEmpty || allowed.isEmpty)) return this.writeWhole(out, eid, allowed)
    const changes = records.changed.get(eid)
    if (!changes && allowed === held) return
    for (const table of allowed.tables) {
      const change = held.has(table) ? changes?.[table.index] : 'rows'
      if (change) out.array(change === 'rows' ? records.rows(table, eid) : change)
    }
    if (allowed === held) return
    for (const table of held.tables) if (!allowed.has(table)) out.array(records.none(table, eid))
    this.setHeld(eid, allowed)
  }

  /** Sends what `maxRate` holds back of an entity, as far as the client sees it. */
  writeEarly(out: ByteWriter, eid: number): void {
    for (const table of this.held.of(eid).tables) {
      const change = this.server.records.early(table, eid)
      if (change) out.array(change)
    }
  }

  /** Tells of a removal. An entity with a stable id may be in the client's own level, seen or not. */
  remove(out: ByteWriter, eid: number, id: NetId, isInLevel: boolean): void {
    if (!this.sees(eid) && !isInLevel) return
    out.count(other(GONE))
    writeId(out, id)
    this.setHeld(eid, this.held.sets.none)
  }
}

/** A pool's rows would mean nothing without the component that they are part of, so they are hidden with it. */
function hide(set: TableSet, hidden: WireTable): TableSet {
  let shown = set.without(hidden)
  for (const table of set.tables) if (hidden.store.pools.includes(table.store)) shown = shown.without(table)
  return shown
}
