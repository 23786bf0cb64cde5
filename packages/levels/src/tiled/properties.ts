import { is } from '@bitplay/core/plugin'
import { checkLimit, type Where } from '../reading/faults.ts'
import type { JsonNode } from '../reading/json-node.ts'
import { MAX_PROPERTY_DEPTH, NO_PROPERTIES, ObjectLink, Properties } from '../reading/properties.ts'
import { as } from '../reading/values.ts'

/** Tiled 1.9 writes `class`; the versions before and after write `type`. */
export function classOf(node: JsonNode): string {
  return node.text('class') || node.text('type')
}

export function propertiesOf(node: JsonNode): Properties {
  const entries = propertyEntriesOf(node)
  return entries.length > 0 ? new Properties(entries) : NO_PROPERTIES
}

/** A list since Tiled 1.2, and an object by name before. */
export function propertyEntriesOf(node: JsonNode): [name: string, value: unknown][] {
  const { properties } = node.fields
  if (is.object.test(properties)) return Object.entries(properties)
  return node.children('properties').map((entry) => [entry.get('name', as.text), valueOf(entry.fields, node.where, 0)])
}

/** A property's value as its stated type, since XML has only text. An invalid value is kept, so that a refusal can quote it. */
function typed(type: unknown, value: unknown): unknown {
  if (type === 'bool') return value === '' ? false : (as.boolean.parse(value) ?? value)
  if (type === 'int' || type === 'float') return value === '' ? 0 : (as.number.parse(value) ?? value)
  return value
}

/** Of a property, an item of a list, or a member of a class. A link to an object is stored as that object's id. */
function valueOf({ type, value }: JsonNode['fields'], where: Where, depth: number): unknown {
  checkLimit(where, 'lists and classes inside each other', depth, MAX_PROPERTY_DEPTH)
  const inner = (item: JsonNode['fields']): unknown => valueOf(item, where, depth + 1)
  if (type === 'object' && Number(value) !== 0) return new ObjectLink(Number(value))
  if (type === 'object') return depth === 0 ? '' : undefined
  if (type === 'list' && Array.isArray(value))
    return value.map((item: unknown) => (is.object.test(item) && 'value' in item ? inner(item) : item))
  if (type === 'members' && Array.isArray(value))
    return Object.fromEntries(value.filter(is.object.test).map((member) => [member.name, inner(member)]))
  if (type !== 'class' || !is.object.test(value)) return typed(type, value)
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [
      name,
      inner({ type: Array.isArray(member) ? 'list' : 'class', value: member }),
    ]),
  )
}
