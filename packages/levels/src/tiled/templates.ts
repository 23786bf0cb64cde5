import { fail } from '../reading/faults.ts'
import { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'
import { classOf, propertyEntriesOf } from './properties.ts'

const SHAPES = ['gid', 'polygon', 'polyline', 'text', 'point', 'ellipse', 'capsule']

/** An object as it would be if it were detached from its template. */
export function applyTemplate(object: JsonNode, template: JsonNode): JsonNode {
  if (!template.has('object')) template.rejectField('object', 'an object')
  const base = template.child('object')
  if (base.has('template')) fail('levels.unsupported', base.where, 'a template cannot be made from another template')
  const hasOwnShape = SHAPES.some((key) => object.has(key))
  const inherited = Object.entries(base.fields).filter(
    ([key]) => key !== 'id' && !(hasOwnShape && SHAPES.includes(key)),
  )
  // To Tiled, an empty name, class or size overrides nothing.
  const side = (key: string): number => object.get(key, as.size, 0) || base.get(key, as.size, 0)
  return new JsonNode(
    {
      ...Object.fromEntries(inherited),
      ...object.fields,
      name: object.text('name') || base.text('name'),
      class: classOf(object) || classOf(base),
      width: side('width'),
      height: side('height'),
      properties: Object.fromEntries([...propertyEntriesOf(base), ...propertyEntriesOf(object)]),
    },
    object.where,
  )
}
