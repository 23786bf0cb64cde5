import { withRoom } from '@bitplay/core/plugin'
import type { WireTable } from '../wire/protocol.ts'

/** Some of the protocol's tables. Equal sets are one object, so the many entities that have the same tables share it. */
export class TableSet {
  /** Whether every table's audience is `'all'`. */
  readonly isPublic: boolean
  /** Whether any table's audience is a predicate. */
  readonly isGuarded: boolean
  /** By table: 1 for a member. */
  private readonly members: Uint8Array
  /** By table: the set that differs from this one in that table alone, once it has been needed. */
  private readonly neighbours: (TableSet | undefined)[]

  constructor(
    private readonly sets: TableSets,
    readonly index: number,
    /** In the protocol's order. */
    readonly tables: readonly WireTable[],
  ) {
    this.isPublic = tables.every(({ store }) => store.options.replicate === 'all')
    this.isGuarded = tables.some(({ store }) => typeof store.options.replicate === 'function')
    this.members = Uint8Array.from(sets.tables, (table) => (tables.includes(table) ? 1 : 0))
    this.neighbours = sets.tables.map(() => undefined)
  }

  get isEmpty(): boolean {
    return this.tables.length === 0
  }

  has(table: WireTable): boolean {
    return this.members[table.index] === 1
  }

  with(table: WireTable): TableSet {
    return this.has(table) ? this : (this.neighbours[table.index] ??= this.toggled(table))
  }

  without(table: WireTable): TableSet {
    return this.has(table) ? (this.neighbours[table.index] ??= this.toggled(table)) : this
  }

  private toggled(table: WireTable): TableSet {
    return this.sets.of(this.sets.tables.filter((each) => this.has(each) !== (each === table)))
  }
}

/** So many sets may gather before the unused are forgotten. Each takes over a kilobyte. */
const SPARE_SETS = 256

/** The sets that a server has met. */
export class TableSets {
  list: TableSet[] = []
  /** The first of the list. */
  none: TableSet
  private readonly byKey = new Map<string, TableSet>()
  private limit = SPARE_SETS

  constructor(readonly tables: readonly WireTable[]) {
    this.none = this.of([])
  }

  /** A game that hands out components at random would else gather sets for ever. */
  get isCrowded(): boolean {
    return this.list.length > this.limit
  }

  /** Begins anew with the sets that are in use. Call it between rounds, when only these holdings name any. */
  keepOnly(holdings: readonly Holdings[]): void {
    const old = this.list
    const renewed: number[] = []
    this.list = []
    this.byKey.clear()
    this.none = this.of([])
    for (const each of holdings) each.renumber((index) => (renewed[index] ??= this.of(old[index].tables).index))
    this.limit = 2 * this.list.length + SPARE_SETS
  }

  of(tables: readonly WireTable[]): TableSet {
    const key = tables.map(({ index }) => index).join()
    const known = this.byKey.get(key)
    if (known) return known
    const set = new TableSet(this, this.list.length, tables)
    this.list.push(set)
    this.byKey.set(key, set)
    return set
  }
}

/** The tables in which each entity has rows, at first none. Resources belong to entity 0. */
export class Holdings {
  private indexes = new Uint32Array(0)

  constructor(readonly sets: TableSets) {}

  of(eid: number): TableSet {
    return this.sets.list[eid < this.indexes.length ? this.indexes[eid] : 0]
  }

  set(eid: number, { index }: TableSet): void {
    this.indexes = withRoom(this.indexes, eid)
    this.indexes[eid] = index
  }

  renumber(toNew: (index: number) => number): void {
    this.indexes = this.indexes.map(toNew)
  }
}
