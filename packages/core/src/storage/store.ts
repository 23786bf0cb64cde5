import type { World } from 'bitecs'
import { show } from '../checks/values.ts'
import { lengthFor, NO_BYTES, resized } from '../collections/arrays.ts'
import { Hooks } from '../collections/hooks.ts'
import type { CoreState } from '../core-state.ts'
import { coreState } from '../world.ts'
import { Column, PackedRows } from './column.ts'
import { $store, type Declared, type TableOptions } from './declaration.ts'
import { checkDeclaration, type Fields } from './fields.ts'
import type { RowLists } from './row-lists.ts'
import { decode, encode, findValuesFault, type PlainRow } from './values.ts'

type StoreKind = 'component' | 'pool' | 'resource'

/** bitECS takes an object with either key for the result of its `set()`. */
const RESERVED = ['component', 'data']

/** What stands behind a component, a pool or a resource. A component's row is its entity's id. */
export class Store {
  /** What users hold: the columns by name. */
  readonly table = {} as Declared & Record<string, unknown>
  readonly columns: readonly Column[]
  /** 1 for each row in use. Replaced when it grows. */
  has = NO_BYTES
  /** For a pool: which rows belong to which entity. */
  lists: RowLists | undefined = undefined
  /** For a component: the pools whose rows go when it does. */
  readonly pools: Store[] = []
  /** Bookkeeping that runs after a row came, went or was written. */
  readonly followers = new Hooks<(row: number) => void>()
  /** Runs when a load or the server has left an entity with other rows than `before`. State-changed events come from it. */
  readonly onReplaced = new Hooks<(eid: number, before: readonly PlainRow[]) => void>()
  /** Bookkeeping that runs before a direct write that `edit` announces, of which `followers` do not hear. */
  readonly editFollowers = new Hooks<(row: number) => void>()
  /** In debug mode: the rows announced since the last check. */
  readonly announced: Set<number> | undefined
  private readonly defaults: Readonly<PlainRow>
  /** The defaults as they are stored, in column order. */
  private readonly initialRow: readonly unknown[]
  private readonly packedRows: PackedRows | undefined

  constructor(
    readonly core: CoreState,
    readonly kind: StoreKind,
    readonly name: string,
    readonly fields: Fields,
    readonly options: TableOptions,
  ) {
    this.columns = Object.entries(fields).map(([key, field], place) => new Column(this, key, field, place))
    this.initialRow = this.columns.map(({ initial }) => initial)
    this.defaults = Object.fromEntries(this.columns.map(({ name, field }) => [name, field.initial]))
    const packed = this.columns.filter(({ field }) => field.packed)
    this.packedRows = packed.length > 0 ? new PackedRows(packed) : undefined
    this.announced = core.debug && new Set()
    Object.defineProperty(this.table, $store, { value: this })
    for (const column of this.columns) {
      if (column.field.packed) continue
      // Assigning by a computed key would turn a table with many columns into a slow dictionary.
      Object.defineProperty(this.table, column.name, { value: column.values, writable: true, enumerable: true })
    }
    if (kind === 'resource') this.open(0)
    // After a resource's first values, since its author does not hold it yet.
    if (options.reindex) this.followers.add(options.reindex)
  }

  column(name: string): Column {
    for (const column of this.columns) if (column.name === name) return column
    throw new Error(`${this.name} has no field ${show(name)}`)
  }

  /** The entity that a row belongs to; 0 for a resource. */
  ownerOf(row: number): number {
    return this.lists ? this.lists.ownerOf(row) : row
  }

  hasRows(eid: number): boolean {
    return this.lists ? this.lists.firstOf(eid) !== 0 : eid < this.has.length && this.has[eid] === 1
  }

  /** An entity's rows, in order. A resource's belongs to entity 0. */
  rowsOf(eid: number): number[] {
    const { lists } = this
    if (!lists) return this.has[eid] === 1 ? [eid] : []
    const rows: number[] = []
    for (let row = lists.firstOf(eid); row > 0; row = lists.next[row]) rows.push(row)
    return rows
  }

  /** Puts a row in use, with every field written: from `stored` in column order, or else the defaults. */
  open(row: number, stored = this.initialRow): void {
    this.makeRoom(row)
    const { columns } = this
    for (let i = 0; i < columns.length; i++) columns[i].set(row, stored[i])
    this.has[row] = 1
    this.reindex(row)
  }

  /** Grows the columns, if they are too short to have this row. */
  makeRoom(row: number): void {
    if (row >= this.has.length) this.grow(this.kind === 'resource' ? 1 : lengthFor(row))
  }

  /** Takes a row out of use. The caller reindexes it. */
  close(row: number): void {
    for (const column of this.columns) column.release(row)
    this.has[row] = 0
  }

  reindex(row: number): void {
    const { list } = this.followers
    for (let i = 0; i < list.length; i++) {
      // A throw must not leave a row half changed, nor reach a bitECS observer.
      try {
        list[i](row)
      } catch (error) {
        this.core.queue.fail(error)
      }
    }
  }

  read(row: number): PlainRow {
    const values = this.readDefaults()
    for (const column of this.columns) values[column.name] = decode(this.core, column.field, column.get(row))
    return values
  }

  readDefaults(): PlainRow {
    return { ...this.defaults }
  }

  /** What `validate` says of a whole row from outside. One that trips over data of the wrong shape has found a fault too. */
  findRowFault(values: PlainRow): string | undefined {
    try {
      const fault = this.options.validate?.(values)
      return fault ? `${this.name}: ${fault}` : undefined
    } catch (error) {
      return `${this.name}: validate threw ${error instanceof Error ? error.message : String(error)}`
    }
  }

  /** Throws for values that the fields or `validate` refuse. Those left out are `row`'s, or else the defaults. */
  check(call: string, values: PlainRow, row?: number): void {
    const fault = findValuesFault(this.name, this.fields, values) ?? this.validate(values, row)
    if (fault !== undefined) throw new Error(`${call}: ${fault}`)
  }

  /** Checked values as a whole stored row, in column order. */
  encodeRow(values: PlainRow): unknown[] {
    const stored = this.initialRow.slice()
    for (const name in values) {
      const value = values[name]
      if (value === undefined) continue
      const { place, field, copies } = this.column(name)
      stored[place] = copies && value !== field.initial ? copies.of(value) : encode(this.core, field, value)
    }
    return stored
  }

  private validate(values: PlainRow, row: number | undefined): string | undefined {
    if (!this.options.validate) return undefined
    const whole = row === undefined ? this.readDefaults() : this.read(row)
    for (const name in values) if (values[name] !== undefined) whole[name] = values[name]
    const fault = this.options.validate(whole)
    // A value that `edit` let in is no fault of this write's, and must not stop the action that makes it.
    const isBroken = (): boolean => this.columns.some(({ name, field }) => !field.check.test(whole[name]))
    return fault && !isBroken() ? `${this.name}: ${fault}` : undefined
  }

  private grow(length: number): void {
    this.has = resized(this.has, length)
    this.packedRows?.grow(length)
    for (const column of this.columns) {
      if (column.field.packed) continue
      column.grow(length)
      this.table[column.name] = column.values
    }
  }
}

/** Makes a store, and lists it for clean-up, saving and replication. The caller has checked the options. */
export function declareStore<F extends Fields>(
  core: CoreState,
  call: string,
  kind: StoreKind,
  name: string,
  fields: F,
  options: TableOptions<F>,
): Store {
  core.checkNotReset()
  checkDeclaration(call, name, fields)
  const reserved = RESERVED.find((key) => key in fields)
  if (reserved) throw new Error(`${call}: ${name} cannot have a field named "${reserved}", which bitECS reserves`)
  if (core.stores.some((store) => store.name === name)) throw new Error(`${call}: this world already has "${name}"`)
  if ((options.replicate ?? 'none') !== 'none') core.replication.checkNotSealed(call, name)
  const store = new Store(core, kind, name, fields, { ...options } as TableOptions)
  core.stores.push(store)
  core.references.push(...store.columns.filter((column) => column.links))
  core.parents.push(...store.columns.filter((column) => column.field.isParent))
  return store
}

/** The store behind a table. Hot paths keep it, and read `store.has` directly. */
export function storeOf(table: Declared): Store {
  return table[$store] as Store
}

/** `storeOf` for a table from a user, which may be something else, or another world's. */
export function storeIn(world: World, call: string, table: Declared, kind?: StoreKind): Store {
  const store = (table as Declared | undefined)?.[$store] as Store | undefined
  if (!store || (kind !== undefined && store.kind !== kind)) {
    const got = store ? `the ${store.kind} ${store.name}` : show(table)
    throw new Error(`${call}: expected a ${kind ?? 'component, pool or resource'} declared with bitplay, got ${got}`)
  }
  if (store.core !== coreState(world)) {
    const where = store.core.world === world ? 'before this world was reset' : 'in another world'
    throw new Error(`${call}: ${store.name} was declared ${where}`)
  }
  return store
}
