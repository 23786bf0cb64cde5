// OMI's physics extensions have had three layouts, and files of each are about:
// `OMI_collider` on a node, then `OMI_physics_shape` on a node, then `collider` and `trigger` in `OMI_physics_body`.

import { is, show } from '@bitplay/core/plugin'
import { fail } from '../reading/faults.ts'
import { JsonNode } from '../reading/json-node.ts'
import { as } from '../reading/values.ts'
import { numbersOf, type SceneNode } from './scene.ts'
import { box, capsule, cylinder, type Shape } from './meshes/shapes.ts'
import { follow, type Entry } from './tables.ts'

const BODY = 'OMI_physics_body'
const SIMULATED = ['dynamic', 'rigid', 'vehicle', 'character']

/** A node's physics shape. */
export interface Collider {
  readonly shape: JsonNode
  /** A trigger blocks nothing, and a simulated body does not stay where the file has it. */
  readonly role: 'solid' | 'trigger' | 'simulated'
}

export function colliderOf(node: SceneNode): Collider | undefined {
  if (!node.entry.has('extensions')) return undefined
  const extensions = node.entry.child('extensions')
  const body = extensions.child(BODY)
  const trigger = listed(body.child('trigger'), 'shape', 'OMI_physics_shape')
  const old = extensions.child('OMI_collider')
  const shape =
    listed(body.child('collider'), 'shape', 'OMI_physics_shape') ??
    listed(extensions.child('OMI_physics_shape'), 'shape', 'OMI_physics_shape') ??
    listed(old, 'collider', 'OMI_collider') ??
    (old.has('type') ? old : undefined)
  if (!shape) return trigger && { shape: trigger, role: 'trigger' }
  const type = bodyTypeOf(node)
  const isTrigger = type === 'trigger' || sizesOf(shape).get('isTrigger', as.boolean, false)
  return { shape, role: isTrigger ? 'trigger' : SIMULATED.includes(type) ? 'simulated' : 'solid' }
}

/** The shape that a field refers to in the file's list. -1 stands for none. */
function listed(from: JsonNode, key: 'shape' | 'collider', extension: string): JsonNode | undefined {
  if (!from.has(key) || from.fields[key] === -1) return undefined
  const index = from.get(key, as.whole)
  const root = new JsonNode(from.file.root, from.where, from.file)
  const fields = root.child('extensions').child(extension).list(`${key}s`)[index]
  if (!is.object.test(fields)) from.reject(`the file has no ${key} ${index}`)
  return new JsonNode(fields, [...from.where, `${key} ${index}`], from.file)
}

/** That of the nearest body at or above a node. */
function bodyTypeOf({ entry, parent }: SceneNode): string {
  const body = entry.child('extensions').child(BODY)
  return body.child('motion').text('type') || body.text('type') || (parent ? bodyTypeOf(parent) : 'static')
}

/** Older files have a shape's numbers beside its type. */
function sizesOf(shape: JsonNode): JsonNode {
  const type = shape.text('type')
  return is.object.test(shape.fields[type]) ? shape.child(type) : shape
}

/** A shape's surface, or the mesh that holds it. */
export function surfaceOf(shape: JsonNode): Shape | Entry {
  const type = shape.get('type', as.text)
  const sizes = sizesOf(shape)
  const radius = sizes.get('radius', as.size, 0.5)
  const [bottom, top] = sizes.pair('radiusBottom', 'radiusTop', as.size, [radius, radius])
  const height = (fallback: number): number => sizes.get('height', as.size, fallback)
  switch (type) {
    case 'box': {
      const halves = numbersOf(sizes, 'size', [1, 1, 1]).map((side) => side / 2)
      return box(numbersOf(sizes, 'extents', halves).map(Math.abs))
    }
    case 'sphere':
      return capsule(radius, radius, 0)
    case 'capsule':
      // With one `radius`, as Godot writes it, the height includes both ends.
      return capsule(bottom, top, sizes.has('radius') ? Math.max(height(2) - 2 * radius, 0) : height(1))
    case 'cylinder':
      return cylinder(bottom, top, height(2))
    case 'convex':
    case 'hull':
    case 'trimesh':
    case 'mesh':
      return follow(sizes, 'mesh', 'meshes')
    default:
      return fail('levels.unsupported', shape.where, `a physics shape of the type ${show(type)} is not supported`)
  }
}
