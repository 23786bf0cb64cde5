import type { World } from 'bitecs'
import { is, type Check, type Checks } from '../checks/checks.ts'
import type { Json } from '../checks/json.ts'
import type { Fields, Values } from './fields.ts'

export const $store = Symbol('bitplay.store')

/** One array for each field. They are replaced when they grow: never hold one across an `attach` or `addRow`. */
export type Columns<F extends Fields> = { readonly [Name in keyof F]: NonNullable<F[Name]['column']> }

/** The columns of a component, a pool or a resource. */
export type Table<F extends Fields = Fields, Kind = 'component' | 'pool' | 'resource'> = Columns<F> & Declared<F, Kind>

/** What every table carries beside its columns. */
export interface Declared<F extends Fields = Fields, Kind = 'component' | 'pool' | 'resource'> {
  /** Private to bitplay. */
  readonly [$store]: { readonly kind: Kind; readonly name: string; readonly fields: F }
}

/** Whether a value is a table that was declared with bitplay, as opposed to a plain bitECS component. */
export function isDeclared(value: object): value is Declared {
  return $store in value
}

/** An ordinary bitECS component, whose columns are indexed by entity id. Without `F`, any from `createComponent`. */
export type Component<F extends Fields = Record<never, never>> = Table<F, 'component'>

/** Rows that belong to entities. Its columns are indexed by row, and row 0 means none. Without `F`, any pool. */
export type Pool<F extends Fields = Record<never, never>> = Table<F, 'pool'>

/** State of which a world has one. Its columns have the single index 0. Without `F`, any resource. */
export type Resource<F extends Fields = Record<never, never>> = Table<F, 'resource'>

/** Who is sent some state: nobody, everybody, the entity's own player, or each player that a predicate accepts. */
export type Audience = 'none' | 'all' | 'owner' | ((world: World, eid: number, viewer: number) => boolean)

/** The options of `createComponent`, `createPool` and `createResource`. */
export interface TableOptions<F extends Fields = Fields> {
  /** Which clients are sent it. Default `'none'`. */
  replicate?: Audience
  /** The most sends a second for one entity. Default: no limit. */
  maxRate?: number
  /** Whether saves hold it. Default true. */
  save?: boolean
  /** Whether `cloneEntity` and bitECS's `IsA` copy it from another entity. False suits what is unique. Default true. */
  copy?: boolean
  /** Raise it when the meaning of a field changes. Default 1. */
  version?: number
  /** Turns the values that an older `version` saved into today's. */
  migrate?: (old: Readonly<Record<string, Json>>, version: number) => Partial<Values<F>>
  /**
   * Says what is wrong with a whole row, if anything. `attach`, `addRow` and `write` then throw. Loads and links ask it too,
   * with other numbers for entities: judge by the values alone, and only compare an `entity` field with another or with 0.
   * The object may be reused for the next row.
   */
  validate?: (values: Values<F>) => string | undefined
  /**
   * Keeps an index of yours in step with the columns. It runs at once after a row came, went, was written or was
   * rolled back, though not for `edit`. It may run inside a bitECS observer: read, and change nothing but the index.
   */
  reindex?: (eid: number) => void
}

const isAudience: Check = is.either(is.oneOf('none', 'all', 'owner'), is.function)

export const TABLE_CHECKS: Checks<TableOptions> = {
  replicate: isAudience,
  maxRate: is.positive,
  save: is.boolean,
  copy: is.boolean,
  version: is.integer(1, 0xffff),
  migrate: is.function,
  validate: is.function,
  reindex: is.function,
}
