import { is } from '@bitplay/core/plugin'
import type { JsonNode } from '../reading/json-node.ts'
import { ObjectLink, Properties } from '../reading/properties.ts'
import { as } from '../reading/values.ts'

/** Tiled 1.9 writes `class`; the versions before and after write `type`. */
export function classOf(node: JsonNode): string {
  return node.text('class') || node.text('type')
}

export function propertiesOf(node: JsonNode): Properties {
  return new Properties(propertyEntriesOf(node))
}

/** A list since Tiled 1.2, and an object by name before. */
export function propertyEntriesOf(node: JsonNode): [name: string, value: unknown][] {
  const { properties } = node.fields
  if (is.object.test(properties)) return Object.entries(properties)
  return node.children('properties').map((entry) => [entry.get('name', as.text), valueOf(entry.fields)])
}

/** A property's value as its stated type, since XML has only text. An invalid value is kept, so that a refusal can quote it. */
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
