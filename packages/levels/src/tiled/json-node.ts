import { is, mustBe } from '@bitplay/core/plugin'
import type { Point } from '../geometry.ts'
import { fail, type Where } from '../reading/faults.ts'
import { ObjectLink, Properties } from '../reading/properties.ts'
import { as, type Parser } from '../reading/values.ts'

/** One object in a JSON file, or an XML element in that shape. It knows its place, so that each field is checked as it is read. */
export class JsonNode {
  constructor(
    readonly fields: Readonly<Record<string, unknown>>,
    readonly where: Where,
  ) {}

  /** The same object, with one more step in its place. */
  called(step: string): JsonNode {
    return new JsonNode(this.fields, [...this.where, step])
  }

  has(key: string): boolean {
    return this.fields[key] !== undefined
  }

  /** Without a fallback, the field is required. */
  get<Value>(key: string, parser: Parser<Value>, fallback?: Value): Value {
    return (this.has(key) ? parser.parse(this.fields[key]) : fallback) ?? this.reject(key, parser.expected)
  }

  text(key: string): string {
    return this.get(key, as.text, '')
  }

  point(x: string, y: string, parser: Parser<number>, fallback?: Point): Point {
    return [this.get(x, parser, fallback?.[0]), this.get(y, parser, fallback?.[1])]
  }

  /** An empty object if the field is missing. */
  child(key: string): JsonNode {
    const value = this.has(key) ? this.fields[key] : {}
    return is.object.test(value) ? new JsonNode(value, this.where) : this.reject(key, 'an object')
  }

  /** An empty list if the field is missing. */
  list(key: string): JsonNode[] {
    const value = this.has(key) ? this.fields[key] : []
    if (!Array.isArray(value) || !value.every(is.object.test)) this.reject(key, 'a list of objects')
    return value.map((item) => new JsonNode(item, this.where))
  }

  /** Tiled 1.9 writes `class`; the versions before and after write `type`. */
  className(): string {
    return this.text('class') || this.text('type')
  }

  properties(): Properties {
    return new Properties(this.propertyEntries())
  }

  /** A list since Tiled 1.2, and an object by name before. */
  propertyEntries(): [name: string, value: unknown][] {
    const { properties } = this.fields
    if (is.object.test(properties)) return Object.entries(properties)
    return this.list('properties').map((entry) => [entry.get('name', as.text), valueOf(entry.fields)])
  }

  reject(key: string, expected: string): never {
    fail('levels.malformed', this.where, this.has(key) ? mustBe(key, expected, this.fields[key]) : `${key} is missing`)
  }
}

/** A property's value as its stated type, since XML has only text. What does not fit stays, for a refusal to show. */
export function typed(type: unknown, value: unknown): unknown {
  if (type === 'bool') return value === '' ? false : (as.boolean.parse(value) ?? value)
  if (type === 'int' || type === 'float' || type === 'object')
    return value === '' ? 0 : (as.number.parse(value) ?? value)
  return value
}

/** A link to an object is stored as that object's id. 0 links nothing. */
function valueOf({ type, value }: JsonNode['fields']): unknown {
  if (type !== 'object') return typed(type, value)
  return Number(value) === 0 ? '' : new ObjectLink(Number(value))
}
