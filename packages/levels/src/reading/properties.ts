import { mustBe } from '@bitplay/core/plugin'
import { fail, type Where } from './faults.ts'
import type { Parser } from './values.ts'

/** Of lists and classes inside each other. */
export const MAX_PROPERTY_DEPTH = 100

/**
 * A property whose value is another object, by the serial that its editor gave it. A class, so that no parser takes it
 * for a tag or a count.
 */
export class ObjectLink {
  constructor(readonly object: number | string) {}
}

/** `autoClose`, `AutoClose` and `auto_close` are one property. */
function propertyKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '')
}

/** The custom properties of one object, tile, layer or node. */
export class Properties {
  /** With their names as the file spells them. */
  readonly entries: readonly (readonly [name: string, value: unknown])[]
  private readonly byKey: Map<string, unknown>

  /** An editor gives a new text property the empty string, so that counts as not set. `aliases` lets one property stand in for another. */
  constructor(entries: Properties['entries'] = [], aliases: Readonly<Record<string, string>> = {}) {
    this.entries = entries.filter(([, value]) => typeof value !== 'string' || value.trim() !== '')
    this.byKey = new Map(this.entries.map(([name, value]) => [propertyKey(name), value]))
    for (const [own, known] of Object.entries(aliases))
      if (this.has(own) && !this.has(known)) this.byKey.set(propertyKey(known), this.get(own))
  }

  has(name: string): boolean {
    return this.byKey.size > 0 && this.byKey.has(propertyKey(name))
  }

  get(name: string): unknown {
    return this.byKey.get(propertyKey(name))
  }
}

export const NO_PROPERTIES = new Properties()

/** A thing with custom properties: its own first, then those that it inherits, nearest first. */
export interface PropertyOwner {
  readonly where: Where
  readonly properties: readonly Properties[]
}

/** A property's value, or `undefined` if it is not set. A value of the wrong type refuses the file. */
export function property<Value>(
  { where, properties }: PropertyOwner,
  name: string,
  parser: Parser<Value>,
): Value | undefined {
  const holder = properties.find((candidate) => candidate.has(name))
  if (!holder) return undefined
  const value = holder.get(name)
  return parser.parse(value) ?? fail('levels.bad-property', where, mustBe(name, parser.expected, value))
}

/** A property that names one thing, and so is never inherited. */
export function ownProperty<Value>(
  { where, properties }: PropertyOwner,
  name: string,
  parser: Parser<Value>,
): Value | undefined {
  return property({ where, properties: properties.slice(0, 1) }, name, parser)
}
