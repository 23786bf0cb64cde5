import type { World } from 'bitecs'
import type { Members } from '../collections/entity-set.ts'
import { NameIndex } from '../collections/name-index.ts'
import { resolveWho } from '../players/lookups.ts'
import { membersOf, putComponent, scanEntities } from '../storage/components.ts'
import type { Declared } from '../storage/declaration.ts'
import type { Fields } from '../storage/fields.ts'
import { deleteRow, insertRow } from '../storage/pools.ts'
import type { RowLists } from '../storage/row-lists.ts'
import { storeIn, type Store } from '../storage/store.ts'
import { touch } from '../transactions/journal.ts'

/** One field as it is stored: 1 or 0 for a `bool`, the index for a `oneOf`, and the `tagId` for a tag or a text. */
export interface ColumnHandle {
  /** A row's value is at `row * stride + offset`. The array is replaced when it grows. */
  readonly values: Record<number, unknown>
  /** 1, unless the field is `packed`. */
  readonly stride: number
  /** 0, unless the field is `packed`. */
  readonly offset: number
  /** A row's value. */
  get(row: number): unknown
  /** Writes a row's value, of any kind. Call the handle's `edit` first. A deadline must be a `roundTime` stamp. */
  set(row: number, stored: unknown): void
  /** For an `entity` field: the rows that point at `target`, in no useful order. */
  referrers(target: number): number[]
}

/** Quick access to a component, a resource (row 0) or a pool. Nothing is checked: check at your action's door. */
export interface Handle<F extends Fields = Fields> {
  /** Whether an entity has the component, or a pool's row is in use. */
  has(row: number): boolean
  /** `who` if it has the component, or else its character or its controller if that has. 0 for none. */
  holderOf(who: number): number
  /** The entities that have the component now, oldest first; for a pool, the rows in use. It scans all ids. */
  list(): number[]
  /** A dense set, kept current from now on, of the rows that pass `filter`. That is asked when `follow` would run. */
  members(filter?: (row: number) => boolean): Members
  /** Keeps an index from now on, and returns its look-up: the entity that `nameOf` gives this name, or 0. */
  indexBy(nameOf: (eid: number) => string): (name: string) => number
  /** Announces that a row's columns are about to be written directly, for rollbacks and clients. */
  edit(row: number): void
  /** After direct writes that member lists or followers depend on: lets them see the row, as `write` does. */
  changed(row: number): void
  /** One field's storage. */
  column(field: keyof F & string): ColumnHandle
  /**
   * `attach` or `addRow`, for a whole row as its columns store it, in the order of the fields. Call it inside a `batch`.
   * Returns the row.
   */
  add(eid: number, stored: readonly unknown[]): number
}

/** A pool's handle. Loop with `for (let row = pool.first(eid); row !== 0; row = pool.next(row))`. */
export interface PoolHandle<F extends Fields = Fields> extends Omit<Handle<F>, 'holderOf' | 'indexBy'> {
  /** An entity's first row, or 0. */
  first(eid: number): number
  /** The same entity's next row, or 0. */
  next(row: number): number
  /** The entity that a row belongs to. */
  ownerOf(row: number): number
  /** Whether row `a` comes before row `b` of the same entity. */
  precedes(a: number, b: number): boolean
  /** `removeRow`. */
  remove(row: number): void
}

class StoreHandle implements Handle, PoolHandle {
  private readonly lists: RowLists

  constructor(private readonly store: Store) {
    this.lists = store.lists!
  }

  has(row: number): boolean {
    const { has } = this.store
    return row < has.length && has[row] === 1
  }

  holderOf(who: number): number {
    return resolveWho(this.store, who)
  }

  list(): number[] {
    return scanEntities(this.store)
  }

  members(filter?: (row: number) => boolean): Members {
    return membersOf(this.store, filter)
  }

  indexBy(nameOf: (eid: number) => string): (name: string) => number {
    const index = new NameIndex(this.store, nameOf)
    return (name) => index.find(name)
  }

  edit(row: number): void {
    touch(this.store, row)
  }

  changed(row: number): void {
    this.store.reindex(row)
  }

  column(field: string): ColumnHandle {
    return this.store.column(field)
  }

  add(eid: number, stored: readonly unknown[]): number {
    if (this.store.lists) return insertRow(this.store, eid, stored)
    putComponent(this.store, eid, stored)
    return eid
  }

  first(eid: number): number {
    return this.lists.firstOf(eid)
  }

  next(row: number): number {
    return this.lists.next[row]
  }

  ownerOf(row: number): number {
    return this.lists.ownerOf(row)
  }

  precedes(a: number, b: number): boolean {
    return this.lists.precedes(a, b)
  }

  remove(row: number): void {
    deleteRow(this.store, row)
  }
}

/** A quick handle on a pool. Keep it in your plugin's state. */
export function handleOf<F extends Fields>(world: World, pool: Declared<F, 'pool'>, call?: string): PoolHandle<F>
/** A quick handle on a component or a resource, yours or another's. For a user's, `call` names your function in the error. */
export function handleOf<F extends Fields>(
  world: World,
  table: Declared<F, 'component' | 'resource'>,
  call?: string,
): Handle<F>
export function handleOf(world: World, table: Declared, call = 'handleOf'): Handle | PoolHandle {
  return new StoreHandle(storeIn(world, call, table))
}
