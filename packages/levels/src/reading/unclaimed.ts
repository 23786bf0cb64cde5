import { show } from '@bitplay/core/plugin'
import type { LevelObject } from '../level.ts'
import { checkLimit } from './faults.ts'
import type { Ids } from './ids.ts'
import { ObjectLink, type PropertyOwner } from './properties.ts'
import { as } from './values.ts'

/** Each object gets a copy of what it inherits, so a small file could ask for any number. */
const MAX_PROPERTIES = 4_000_000
const MAX_LABELS_IN_A_WARNING = 10

/** An object that is left to the game, as a reader found it. */
export interface Unclaimed extends PropertyOwner, Omit<LevelObject, 'id' | 'properties'> {
  readonly serial: string
}

/** Call it last, so that scenery never takes a door's id, which saves depend on. Properties are not validated. */
export function listObjects(unclaimed: readonly Unclaimed[], ids: Ids): LevelObject[] {
  let count = 0
  const given = unclaimed.map(({ where, properties, name, serial }) => {
    for (const { entries } of properties) count += entries.length
    checkLimit(where, 'properties, counted at each object that has or inherits them', count, MAX_PROPERTIES)
    return ids.take(as.text.parse(properties[0].get('id')) ?? (name || `object-${serial}`), serial)
  })
  return unclaimed.map((object, i) => {
    const { where: _where, serial: _serial, ...fields } = object
    return { id: given[i], ...fields, properties: mergeProperties(object, ids) }
  })
}

function mergeProperties({ properties }: PropertyOwner, ids: Ids): LevelObject['properties'] {
  const merged = properties.flatMap(({ entries }, depth) => {
    const nearer = properties.slice(0, depth)
    return entries.filter(([name]) => !nearer.some((holder) => holder.has(name)))
  })
  const linked = merged.map(([name, value]) => [
    name,
    value instanceof ObjectLink ? ids.find(`${value.object}`) : value,
  ])
  return Object.fromEntries(linked.filter(([, value]) => value !== undefined)) as LevelObject['properties']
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
