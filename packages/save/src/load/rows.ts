import type { Field, Fields, Json } from '@bitplay/core'
import { findValuesFault, frozenCopy, type StoredTable } from '@bitplay/core/engine'
import { is, show, type Check, type SavedRows } from '@bitplay/core/plugin'
import { impossible, SaveFault } from '../faults.ts'
import {
  describeEntity,
  findRow,
  holdsStrings,
  meaningsOf,
  plainValue,
  type Image,
  type ImageColumn,
  type ImageTable,
} from '../image.ts'
import type { LoadReport } from './report.ts'

/** One field's plain values for all rows of a table. */
export class FieldValues {
  constructor(
    /** One for each row, or just one for all. */
    readonly numbers: Float64Array,
    /** What the numbers are indexes into. Without it they stand for themselves. */
    readonly meanings: readonly unknown[] | undefined,
  ) {}

  static of(values: readonly unknown[]): FieldValues {
    return new FieldValues(Float64Array.from(values.keys()), values)
  }

  numberAt(row: number): number {
    return this.numbers[this.numbers.length === 1 ? 0 : row]
  }

  get(row: number): unknown {
    const number = this.numberAt(row)
    return this.meanings ? this.meanings[number] : number
  }

  /** Whether a row is known to hold what the row before it does. */
  repeats(row: number): boolean {
    return row > 0 && this.numberAt(row) === this.numberAt(row - 1)
  }
}

/** A saved table in the shape of today's declaration: migrated, and with defaults for the fields that it lacks. */
export class Rows implements SavedRows {
  readonly count: number
  readonly owners: Uint32Array
  readonly byField = new Map<string, FieldValues>()

  constructor(
    fields: Fields,
    /** `undefined` for a table that the game has added since. */
    readonly saved: ImageTable | undefined,
  ) {
    this.owners = saved?.owners ?? new Uint32Array(0)
    this.count = this.owners.length
    for (const name in fields) this.byField.set(name, FieldValues.of([fields[name].initial]))
  }

  rowOf(entity: number): number {
    return findRow(this.owners, entity)
  }

  get(row: number, field: string): unknown {
    return this.byField.get(field)!.get(row)
  }

  read(row: number): Record<string, unknown> {
    return Object.fromEntries(Array.from(this.byField, ([name, values]) => [name, values.get(row)]))
  }

  /** A copy with only the rows that pass a test. */
  filter(test: (row: number) => boolean): Rows {
    const chosen = [...this.owners.keys()].filter(test)
    const copy = new Rows(
      {},
      this.saved && { ...this.saved, owners: Uint32Array.from(chosen, (row) => this.owners[row]) },
    )
    for (const [name, values] of this.byField)
      copy.byField.set(name, FieldValues.of(chosen.map((row) => values.get(row))))
    return copy
  }
}

/** Reads a table whose version is today's. */
export function adoptColumns(image: Image, table: ImageTable, fields: Fields, rows: Rows, report: LoadReport): void {
  for (const column of table.columns) {
    const field = Object.hasOwn(fields, column.name) ? fields[column.name] : undefined
    if (!field || field.local) {
      report.addUnknown('field', `${table.name}.${column.name}`, rows.count)
      continue
    }
    let values = new FieldValues(new Float64Array(column.values), meaningsOf(image, column.kind))
    if (!hasLostChoice(image, column, field)) checkColumn(image, table, column, field)
    else values = FieldValues.of(Array.from(rows.owners, (_, row) => carry(image, table, column, row, field, report)))
    rows.byField.set(column.name, values)
  }
}

function hasLostChoice({ strings }: Image, column: ImageColumn, field: Field): boolean {
  return column.kind === 'oneOf' && field.kind === 'oneOf' && findBadRow(column, strings, field.check) >= 0
}

/** A saved value for today's field of the same name. A word that is no longer among the choices becomes the default. */
function carry(
  image: Image,
  table: ImageTable,
  column: ImageColumn,
  row: number,
  field: Field,
  report: LoadReport,
): unknown {
  const value = plainValue(image, column, row)
  if (column.kind !== 'oneOf' || field.kind !== 'oneOf' || field.check.test(value)) return value
  const name = `${table.name}.${column.name}`
  report.addAdapted(
    'choice',
    name,
    `${show(value)} is no longer a choice of ${name}, and became ${show(field.initial)}.`,
  )
  return field.initial
}

/** Throws for a value that today's field of that name does not allow. */
export function checkColumns(image: Image, table: ImageTable, fields: Fields): void {
  for (const column of table.columns) {
    const field = Object.hasOwn(fields, column.name) ? fields[column.name] : undefined
    if (field && !field.local && table.owners.length > 0) checkColumn(image, table, column, field)
  }
}

function checkColumn(image: Image, table: ImageTable, column: ImageColumn, field: Field): void {
  if ((field.kind === 'entity') !== (column.kind === 'entity')) throw changedKind(table, column)
  // A number column may hold what JSON cannot.
  const mustBeJson = field.kind === 'data' && column.kind !== 'data'
  const test = mustBeJson ? (value: unknown) => is.json.test(value) && field.check.test(value) : field.check.test
  const row = findBadRow(column, meaningsOf(image, column.kind), { ...field.check, test })
  if (row < 0) return
  if (field.kind !== column.kind) throw changedKind(table, column)
  const fault = findValuesFault(table.name, { [column.name]: field }, { [column.name]: plainValue(image, column, row) })
  throw impossible(`for ${describeEntity(image, table.owners[row])}, ${fault}`)
}

function findBadRow(column: ImageColumn, meanings: readonly Json[] | undefined, check: Check): number {
  const { kind, min, max } = column
  // Whole numbers in a narrow span, such as counts and indexes, have fewer values to try than there are rows.
  if (column.isWhole && Number.isSafeInteger(min) && Number.isSafeInteger(max) && max - min < column.values.length) {
    let value = min
    while (value <= max && check.test(meanings ? meanings[value] : value)) value++
    if (value > max) return -1
  }
  const values = new Float64Array(column.values)
  // Many rows share one string, however long, and checking a tag reads all of it.
  const passed = holdsStrings(kind) ? new Set<number>() : undefined
  for (let row = 0; row < values.length; row++) {
    const value = values[row]
    if ((row > 0 && value === values[row - 1]) || passed?.has(value)) continue
    if (!check.test(meanings ? meanings[value] : value)) return row
    passed?.add(value)
  }
  return -1
}

function changedKind(table: ImageTable, { name, kind }: ImageColumn): SaveFault {
  const message = `${table.name}.${name} was saved as ${kind}, which does not fit it now: raise the version and give migrate.`
  return new SaveFault('save.migration', message)
}

/** Reads a table of an older version. What `migrate` leaves out is taken from the saved field of the same name. */
export function migrateRows(
  image: Image,
  table: ImageTable,
  { name, fields, options }: StoredTable,
  rows: Rows,
  report: LoadReport,
): void {
  const fail = (cause: string): SaveFault =>
    new SaveFault('save.migration', `${name} cannot go from version ${table.version} to ${options.version}: ${cause}.`)
  const check = (values: unknown): void => {
    const fault = findValuesFault(name, fields, values)
    if (fault !== undefined) throw fail(fault)
  }
  const { migrate } = options
  if (!migrate) throw fail('it has no migrate function')
  const carried = table.columns.filter((column) => Object.hasOwn(fields, column.name) && !fields[column.name].local)
  const recast = carried.filter((column) => (column.kind === 'entity') !== (fields[column.name].kind === 'entity'))

  const migrated = Array.from(table.owners, (_, row) => {
    const old = Object.fromEntries(
      table.columns.map((column): [string, Json] => [column.name, plainValue(image, column, row)]),
    )
    const given = attempt(() => migrate(old, table.version), fail)
    check(given)
    const values: Record<string, unknown> = { ...given }
    for (const column of carried)
      if (!Object.hasOwn(given, column.name))
        values[column.name] = carry(image, table, column, row, fields[column.name], report)
    check(values)
    const forgotten = recast.find((column) => !Object.hasOwn(given, column.name))
    if (forgotten) throw fail(`${forgotten.name} was saved as ${forgotten.kind}, so migrate must give it`)
    const dangling = Object.keys(values).find(
      (key) => fields[key].kind === 'entity' && (values[key] as number) > image.serials.length,
    )
    if (dangling !== undefined) throw fail(`${dangling} must be an entity that the old values held, or 0`)
    return frozenCopy(values) as Record<string, unknown>
  })
  for (const [key, { initial }] of Object.entries(fields))
    rows.byField.set(key, FieldValues.of(migrated.map((values) => (values[key] === undefined ? initial : values[key]))))
}

function attempt<T>(run: () => T, fail: (cause: string) => SaveFault): T {
  try {
    return run()
  } catch (error) {
    throw fail(`migrate threw ${error instanceof Error ? error.message : String(error)}`)
  }
}
