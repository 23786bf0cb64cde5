import { is, show } from '@bitplay/core/plugin'
import type { LevelObject } from '../level.ts'
import type { Budget } from './budget.ts'
import type { Ids } from './ids.ts'
import { MAX_PROPERTY_DEPTH, ObjectLink, type PropertyOwner } from './properties.ts'
import { as } from './values.ts'

/** V8 keeps an object with more members as a hash table, of up to three times the size. */
const MAX_COMPACT_MEMBERS = 100
const MAX_LABELS_IN_A_WARNING = 10

/** An object that is left to the game, as a reader found it. */
export interface Unclaimed extends PropertyOwner, Omit<LevelObject, 'id' | 'properties'> {
  readonly serial: string
  readonly defaultId?: string
}

/** Call it last, so that scenery never takes a door's id, which saves depend on. Properties are not validated. */
export function listObjects(unclaimed: readonly Unclaimed[], ids: Ids, budget: Budget): LevelObject[] {
  const given = unclaimed.map(({ properties, name, serial, defaultId }) =>
    ids.take(as.text.parse(properties[0].get('id')) ?? (name || defaultId || `object-${serial}`), serial),
  )
  return unclaimed.map((object, i) => {
    const { name, layer, position, yaw, size } = object
    const properties = mergeProperties(object, ids, budget)
    return { id: given[i], name, class: object.class, layer, position, yaw, size, properties }
  })
}

/** Call it once everything has its id. */
export function mergeProperties(
  { where, properties }: PropertyOwner,
  ids: Ids,
  budget: Budget,
): LevelObject['properties'] {
  const merged = properties.flatMap(({ entries }, depth) => {
    const nearer = properties.slice(0, depth)
    return entries.filter(([name]) => !nearer.some((holder) => holder.has(name)))
  })
  // Each object gets a copy of what it inherits, so a small file could ask for any number.
  const hold = (count: number): void =>
    budget.hold('properties, counted at each object that has or inherits them', count, where)
  return followLinks(Object.fromEntries(merged), ids, hold) as LevelObject['properties']
}

/** A link to nothing is left out of an object, and is `null` in a list, whose other items keep their places. */
function followLinks(value: unknown, ids: Ids, hold: (count: number) => void, depth = 0): unknown {
  if (value instanceof ObjectLink) return ids.find(`${value.object}`)
  // No reader puts a link deeper than this, but glTF's extras may be nested without end.
  if (depth > MAX_PROPERTY_DEPTH) return value
  if (Array.isArray(value)) {
    hold(2 + value.length)
    return value.map((item) => followLinks(item, ids, hold, depth + 1) ?? null)
  }
  if (!is.object.test(value)) return value
  const members = Object.entries(value).map(([name, member]) => [name, followLinks(member, ids, hold, depth + 1)])
  hold(2 + members.length * (members.length > MAX_COMPACT_MEMBERS ? 3 : 1))
  return Object.fromEntries(members.filter(([, member]) => member !== undefined))
}

/** Names the words that a designer may have used for a start. Blender's objects seldom have a class. */
export function describeUnclaimed(objects: readonly LevelObject[]): string {
  const key = objects.some((object) => object.class !== '') ? 'class' : 'name'
  const labels = [...new Set(objects.map((object) => object[key]))].filter((label) => label !== '')
  if (labels.length === 0) return ''
  const shown = labels.slice(0, MAX_LABELS_IN_A_WARNING).map((label) => show(label))
  const more = labels.length > shown.length ? ` and ${labels.length - shown.length} more` : ''
  return `; the unclaimed ${key === 'class' ? 'classes' : 'names'} are ${shown.join(', ')}${more}`
}
