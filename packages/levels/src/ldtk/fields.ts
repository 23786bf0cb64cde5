import type { Vec3 } from '@bitplay/core'
import { show } from '@bitplay/core/plugin'
import type { Point } from '../geometry.ts'
import type { Budget } from '../reading/budget.ts'
import { JsonNode } from '../reading/json-node.ts'
import { NO_PROPERTIES, ObjectLink, Properties } from '../reading/properties.ts'
import { as } from '../reading/values.ts'

/** What the values of one level's fields depend on. */
export interface FieldContext {
  readonly budget: Budget
  readonly aliases: Readonly<Record<string, string>> | undefined
  /** This level's. */
  readonly iid: string
  /** The identifiers of the project's levels, by iid. */
  readonly levels: ReadonlyMap<string, string>
}

/** An entity's or a level's fields. `locate` gives the middle of a cell, in level units. */
export function fieldsOf(owner: JsonNode, context: FieldContext, locate: (cell: Point) => Vec3): Properties {
  context.budget.hold('fields', owner.list('fieldInstances').length, owner.where)
  const entries = owner.children('fieldInstances').flatMap((unnamed) => {
    const name = unnamed.get('__identifier', as.text)
    const field = unnamed.called(`field ${show(name)}`)
    if (!field.has('__value')) return []
    const [, isArray, type] = /^(Array<)?(\w*)/.exec(field.text('__type'))!
    const convert = (value: unknown): unknown => {
      if (value === null || (type !== 'Point' && type !== 'EntityRef')) return value
      const node = new JsonNode({ __value: value }, field.where).child('__value')
      return type === 'Point' ? locate(node.pair('cx', 'cy', as.coordinate)) : linkOf(node, context)
    }
    if (isArray) context.budget.hold('fields', field.list('__value').length, field.where)
    return [[name, isArray ? field.list('__value').map(convert) : convert(field.fields.__value)] as const]
  })
  return entries.length > 0 ? new Properties(entries, context.aliases) : NO_PROPERTIES
}

/** The id of an entity in another level is not known until that is read, so such a link says where to look. */
function linkOf(reference: JsonNode, { iid: here, levels }: FieldContext): unknown {
  const [iid, level] = [reference.get('entityIid', as.text), reference.get('levelIid', as.text)]
  return level === here ? new ObjectLink(iid) : { level: levels.get(level) ?? level, iid }
}
