import { is, mustBe, show } from '@bitplay/core/plugin'
import { fail, type Where } from '../reading/faults.ts'
import { as, type Parser } from '../reading/values.ts'

const SINGULAR = {
  scenes: 'scene',
  nodes: 'node',
  meshes: 'mesh',
  accessors: 'accessor',
  bufferViews: 'buffer view',
  buffers: 'buffer',
}

type Table = keyof typeof SINGULAR

/** One object in a glTF file. Its place says how it was reached, so a fault in a buffer names the node that needs it. */
export class Entry {
  constructor(
    readonly fields: Readonly<Record<string, unknown>>,
    readonly where: Where,
    /** Its place in its table. */
    readonly index = 0,
    private readonly tables = fields,
  ) {}

  has(key: string): boolean {
    return this.fields[key] !== undefined && this.fields[key] !== null
  }

  /** Without a fallback, the field is required. */
  get<Value>(key: string, parser: Parser<Value>, fallback?: Value): Value {
    const value = this.has(key) ? parser.parse(this.fields[key]) : fallback
    return value ?? this.reject(this.has(key) ? mustBe(key, parser.expected, this.fields[key]) : `${key} is missing`)
  }

  /** Empty if the field is missing. */
  list(key: string): unknown[] {
    const value = this.fields[key] ?? []
    return Array.isArray(value) ? value : this.reject(mustBe(key, 'a list', value))
  }

  /** As many numbers as the fallback has. */
  numbers(key: string, fallback: number[]): number[] {
    if (!this.has(key)) return fallback
    const numbers = this.list(key).map(as.coordinate.parse)
    if (numbers.length === fallback.length && numbers.every((n) => n !== undefined)) return numbers
    this.reject(mustBe(key, `${fallback.length} numbers from -1e9 to 1e9`, this.fields[key]))
  }

  /** The object in a field, or in a list of that name. Empty if it is missing. */
  child(key: string, value: unknown = this.fields[key] ?? {}): Entry {
    return is.object.test(value)
      ? new Entry(value, this.where, 0, this.tables)
      : this.reject(mustBe(key, 'an object', value))
  }

  /** The row of a table that a field points at. */
  follow(key: string, table: Table): Entry {
    return this.row(table, this.get(key, as.whole))
  }

  row(table: Table, given: unknown): Entry {
    const rows = this.tables[table]
    const index = as.whole.parse(given) ?? -1
    const row: unknown = Array.isArray(rows) ? rows[index] : undefined
    if (!is.object.test(row)) this.reject(`the file has no ${SINGULAR[table]} ${show(given)}`)
    const name = as.text.parse(row.name)
    const step = `${SINGULAR[table]} ${index}${name ? ` ${show(name)}` : ''}`
    return new Entry(row, [...this.where, step], index, this.tables)
  }

  reject(cause: string): never {
    fail('levels.malformed', this.where, cause)
  }
}
