import { is } from '@bitplay/core/plugin'
import type { JsonNode } from '../reading/json-node.ts'
import { isWall, type LevelKind, type LabelClassifier } from '../reading/kinds.ts'
import type { Placeable, Placements } from '../reading/placements.ts'
import { Properties, type PropertyOwner } from '../reading/properties.ts'
import type { Unclaimed } from '../reading/unclaimed.ts'
import { as } from '../reading/values.ts'
import { colliderOf } from './colliders.ts'
import type { SceneNode } from './scene.ts'
import { follow } from './tables.ts'

const SPAWN_POINT = 'OMI_spawn_point'

/** What Blender adds to a copy's name. */
const COPY_SUFFIX = /\.\d{3,}$/
const PLURAL = /[^s]s$/i
const FRAME = /frame/i

/** Shared, since most of a large scene's nodes have none. */
const NO_PROPERTIES = /* @__PURE__ */ new Properties([])

/** Something to place, such as a start or a door. Its `parts` are the nodes at or under it that have meshes. */
export interface Marker extends Placeable {
  readonly node: SceneNode
  readonly parts: SceneNode[]
  /** The first node at or under it that has a trigger's shape. */
  trigger?: SceneNode
}

/** A node that is left to the game. */
type UnclaimedNode = Omit<Unclaimed, 'position' | 'yaw' | 'size'> & { readonly node: SceneNode }

/** What a node's children inherit from it. */
interface Inherited {
  readonly properties: readonly Properties[]
  readonly layerKinds: readonly LevelKind[]
  readonly marker?: Marker
}

/** Blender writes an object's custom properties as its node's `extras`. */
export function extrasOf({ fields: { extras } }: JsonNode): Properties {
  if (!is.object.test(extras)) return NO_PROPERTIES
  return new Properties(Object.entries(extras).filter(([, value]) => value !== null))
}

function hasSpawnPoint({ entry }: SceneNode): boolean {
  return entry.child('extensions').has(SPAWN_POINT)
}

/** The extension's team is free text, such as "Red Army". */
function spawnPointOf({ entry }: SceneNode): Properties {
  const team = entry.child('extensions').child(SPAWN_POINT).text('team')
  return new Properties([['team', team.replace(/\s+/g, '-')]])
}

/** Sorts a scene's nodes into markers, solids and unclaimed nodes. A solid may be unclaimed too. */
export class NodeClassifier {
  readonly markers: Marker[] = []
  readonly solids: SceneNode[] = []
  readonly unclaimed: UnclaimedNode[] = []
  private readonly usesSpawnPoints: boolean
  private readonly meshExtras = new Map<number, Properties>()

  constructor(
    nodes: readonly SceneNode[],
    private readonly classifier: LabelClassifier,
    private readonly placements: Placements,
  ) {
    this.usesSpawnPoints = nodes.some(hasSpawnPoint)
    const inherited = new Map<SceneNode | undefined, Inherited>([[undefined, { properties: [], layerKinds: [] }]])
    for (const node of nodes) {
      const below = this.visit(node, inherited.get(node.parent)!)
      if (below.marker && colliderOf(node)?.role === 'trigger') below.marker.trigger ??= node
      inherited.set(node, below)
    }
  }

  private visit(node: SceneNode, above: Inherited): Inherited {
    const { entry } = node
    const own = this.ownPropertiesOf(node)
    const name = entry.text('name')
    const label = this.classifier.named(name) ? name : name.replace(COPY_SUFFIX, '')
    const properties = own.entries.length > 0 ? [own, ...above.properties] : above.properties
    const className = [own.get('class'), own.get('type')].map(as.text.parse).find(Boolean) ?? ''
    const thing = { where: entry.where, properties: [own, ...this.meshExtrasOf(entry), ...above.properties] }
    if (
      [className, label].some((word) => this.classifier.named(word) === 'ignore') ||
      above.layerKinds[0] === 'ignore'
    ) {
      this.addUnclaimed(node, thing, className)
      return { properties, layerKinds: ['ignore'] }
    }
    if (isGroup(node, className || label) && !above.marker) {
      const kinds = this.classifier.kindsOf(className || label)
      if (kinds.length === 0) this.addUnclaimed(node, thing, className)
      return { properties, layerKinds: kinds.length > 0 ? kinds : above.layerKinds }
    }
    const goesByClass = isViewer(node, name) && !this.classifier.named(label)
    const labels = { className, name: goesByClass ? '' : label, layerKinds: goesByClass ? [] : above.layerKinds }
    const labelled = { ...thing, ...labels, isPoint: !hasSurface(node), hasCollisionShapes: true }
    const found = this.classifier.classify(labelled)
    const kind = this.applyGltfRules(node, found, className, label)
    // A door's handle is part of the door, even if it is called "Door handle".
    const isPart = kind === above.marker?.kind && !hasSpawnPoint(node) && className === ''
    if (kind === 'ignore' || isWall(kind) || isPart) {
      const standsAlone = !above.marker || className !== ''
      if (standsAlone && this.classifier.isUnclaimed(labelled, kind)) this.addUnclaimed(node, thing, className)
      if (kind !== 'ignore' && hasSurface(node)) this.addMesh(node, above.marker)
      return { ...above, properties: above.marker ? above.properties : properties }
    }
    if (kind === 'door' && className === '' && this.classifier.kindsOf(label).some(isWall))
      this.placements.warn(
        entry.where,
        'its name says both wall and door, and it is read as a door; give it the class "wall" or "door"',
      )
    if (entry.has('camera') && className === '' && !this.classifier.named(label) && !hasSpawnPoint(node))
      this.placements.warn(entry.where, `this camera is read as a ${kind} by its name; a class would settle it`)
    const marker: Marker = { ...thing, kind, name, serial: String(entry.index), node, parts: [] }
    this.markers.push(marker)
    if (hasSurface(node)) this.addMesh(node, marker)
    return { properties: above.properties, layerKinds: [], marker }
  }

  private addUnclaimed(node: SceneNode, thing: PropertyOwner, className: string): void {
    const [name, layer] = [node, node.parent].map((named) => named?.entry.text('name') ?? '')
    // Without a spread, which would take several times the memory for each of up to 100,000 nodes.
    const { where, properties } = thing
    this.unclaimed.push({ where, properties, name, class: className, layer, serial: String(node.entry.index), node })
  }

  /** Rules that Tiled maps lack: `OMI_spawn_point` overrides names for starts, and a door's frame is a wall. */
  private applyGltfRules(node: SceneNode, kind: LevelKind, className: string, label: string): LevelKind {
    if (hasSpawnPoint(node)) return 'start'
    if (isWall(kind) || this.classifier.kindsOf(className).includes(kind)) return kind
    if (kind === 'start' && this.usesSpawnPoints) return 'wall'
    return kind === 'door' && FRAME.test(label) && !this.classifier.named(label) ? 'wall' : kind
  }

  private ownPropertiesOf(node: SceneNode): Properties {
    const { entry } = node
    if (entry.has('extras') && !is.object.test(entry.fields.extras))
      this.placements.warn(entry.where, 'its extras are not an object of properties, so they are not read')
    return hasSpawnPoint(node)
      ? new Properties([...extrasOf(entry).entries, ...spawnPointOf(node).entries])
      : extrasOf(entry)
  }

  /** Blender's Data tab has custom properties too, and writes them on the mesh. */
  private meshExtrasOf(node: JsonNode): Properties[] {
    if (!node.has('mesh')) return []
    const mesh = follow(node, 'mesh', 'meshes')
    if (!this.meshExtras.has(mesh.index)) this.meshExtras.set(mesh.index, extrasOf(mesh))
    return [this.meshExtras.get(mesh.index)!]
  }

  private addMesh(node: SceneNode, owner: Marker | undefined): void {
    if (owner) owner.parts.push(node)
    else if (node.entry.has('skin'))
      this.placements.warn(node.entry.where, 'bones move this mesh, so it is not a solid')
    else if (!node.entry.has('mesh') && colliderOf(node)?.role === 'simulated')
      this.placements.warn(node.entry.where, 'physics moves this collider, so it is not a solid')
    else this.solids.push(node)
  }
}

/** An empty called "Doors" says what its children are, as a layer does. One called "Door" is a door's hinge. */
function isGroup(node: SceneNode, label: string): boolean {
  const { entry } = node
  return !entry.has('mesh') && entry.list('children').length > 0 && PLURAL.test(label) && !hasSpawnPoint(node)
}

/** Whether a node has a mesh, or a collider that blocks. */
function hasSurface(node: SceneNode): boolean {
  return node.entry.has('mesh') || (colliderOf(node)?.role ?? 'trigger') !== 'trigger'
}

/** A light or a camera is named after what it is for, as `DoorLight` is. Only a camera with no word of that may mark a place. */
function isViewer({ entry }: SceneNode, name: string): boolean {
  if (entry.has('mesh')) return false
  return entry.has('camera') ? /cam/i.test(name) : entry.child('extensions').has('KHR_lights_punctual')
}
