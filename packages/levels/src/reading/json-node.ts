import { is, mustBe } from '@bitplay/core/plugin'
import { checkLimit, fail, type Where } from './faults.ts'
import { as, type Parser } from './values.ts'

type Fields = Readonly<Record<string, unknown>>

/** What all nodes of one file share. */
interface JsonFile {
  readonly root: Fields
  /** LDtk and glTF exporters write `null` for a field that is not set. Tiled never does, so there it is a wrong value. */
  readonly nullIsMissing: boolean
}

/**
 * One object in a JSON file, with its location for messages. Each field is checked when it is read. A schema library
 * would check the whole file first, and refuse it for a fault in a part that no level needs, such as an unused mesh.
 */
export class JsonNode {
  constructor(
    readonly fields: Fields,
    readonly where: Where,
    readonly file: JsonFile = { root: fields, nullIsMissing: false },
  ) {}

  /** The same object, with one more step in its location. */
  called(step: string): JsonNode {
    return new JsonNode(this.fields, [...this.where, step], this.file)
  }

  has(key: string): boolean {
    const value = this.fields[key]
    return value !== undefined && !(value === null && this.file.nullIsMissing)
  }

  /** Without a fallback, the field is required. */
  get<Value>(key: string, parser: Parser<Value>, fallback?: Value): Value {
    return (this.has(key) ? parser.parse(this.fields[key]) : fallback) ?? this.rejectField(key, parser.expected)
  }

  /** `''` if the field is missing. */
  text(key: string): string {
    return this.get(key, as.text, '')
  }

  /** Two fields that belong together, such as `x` and `y`. */
  pair(a: string, b: string, parser: Parser<number>, fallback?: readonly [number, number]): [number, number] {
    return [this.get(a, parser, fallback?.[0]), this.get(b, parser, fallback?.[1])]
  }

  /** Empty if the field is missing. */
  list(key: string): unknown[] {
    const value = this.has(key) ? this.fields[key] : []
    return Array.isArray(value) ? value : this.rejectField(key, 'a list')
  }

  /** An empty object if the field is missing. */
  child(key: string): JsonNode {
    const value = this.has(key) ? this.fields[key] : {}
    return is.object.test(value) ? new JsonNode(value, this.where, this.file) : this.rejectField(key, 'an object')
  }

  /** Empty if the field is missing. */
  children(key: string, limit = Infinity): JsonNode[] {
    const items = this.has(key) ? this.fields[key] : []
    if (!Array.isArray(items) || !items.every(is.object.test)) this.rejectField(key, 'a list of objects')
    checkLimit(this.where, key, items.length, limit)
    return items.map((item) => new JsonNode(item, this.where, this.file))
  }

  reject(cause: string): never {
    fail('levels.malformed', this.where, cause)
  }

  rejectField(key: string, expected: string): never {
    this.reject(this.has(key) ? mustBe(key, expected, this.fields[key]) : `${key} is missing`)
  }
}
