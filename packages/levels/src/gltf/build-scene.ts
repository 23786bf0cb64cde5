import { show } from '@bitplay/core/plugin'
import type { Level, LevelSolid } from '../level.ts'
import { checkLimit, type Where } from '../reading/faults.ts'
import type { Placements } from '../reading/placements.ts'
import type { Marker, NodeClassifier } from './classify-nodes.ts'
import { measurePanel } from './door-panel.ts'
import { measureArea } from './extent.ts'
import { MissingDecoder } from './meshes/decoders.ts'
import { countInstances, readInstances } from './meshes/instances.ts'
import type { Meshes } from './meshes/meshes.ts'
import type { Triangles } from './meshes/triangles.ts'
import { MAX_NODES, originOf, yawOf, type SceneNode } from './scene.ts'
import { boxOf, SolidSearch } from './solids.ts'
import { StatedSizes } from './stated-size.ts'

/** In metres: how far over its origin a start is tested, so that one on the floor is not in it. */
const ANKLE_HEIGHT = 0.1
/** In metres: a start, point or pickup with a larger mesh is probably a misnamed room. */
const MAX_MARKER_SIZE = 4

const DECODER_PACKAGES = { draco: 'draco3dgltf', meshopt: 'meshoptimizer' }

/** Builds a level from the classified nodes. */
export class SceneBuilder {
  private readonly solids: LevelSolid[] = []
  /** What was left out for want of each decoder. */
  private readonly undecoded = new Map<MissingDecoder['option'], { solids: number; markers: number }>()

  constructor(
    private readonly meshes: Meshes,
    private readonly placements: Placements,
    private readonly layout: Pick<Level, 'name' | 'up' | 'tileSize'>,
  ) {}

  async build({ markers: named, solids, unclaimed }: NodeClassifier, file: Where): Promise<Level> {
    const { meshes, placements, layout } = this
    meshes.checkSize([...solids, ...named.flatMap(({ parts }) => parts)])
    const markers = await this.spreadInstances(named, file)
    for (const node of solids) await this.addSolid(node)
    for (const marker of markers) {
      if (marker.kind === 'door') await this.addDoor(marker)
      else if (marker.kind === 'zone' || marker.kind === 'capturePoint') await this.addArea(marker)
      else await this.addMarker(marker)
    }
    this.warnOfDecoders(file)
    this.warnOfBuriedStarts(markers.filter(({ kind }) => kind === 'start' || kind === 'point'))
    const sizes = new StatedSizes(layout.up)
    const objects = unclaimed.map(({ node, where, properties, name, class: className, layer, serial }) => ({
      where,
      properties,
      name,
      class: className,
      layer,
      serial,
      position: originOf(node),
      yaw: yawOf(node, layout.up) + 0,
      size: sizes.of(node),
    }))
    const lists = placements.finish(file, objects)
    const positions = Object.values(placements.lists).flatMap((list) => list.map(({ position }) => position))
    const bounds = boxOf([...positions, ...this.solids.map(({ vertices }) => vertices)])
    return { ...layout, bounds, ...lists, walls: [], solids: this.solids }
  }

  /** Makes a marker of each GPU instance. The node's children are not instanced, so they belong to none of them. */
  private async spreadInstances(markers: readonly Marker[], file: Where): Promise<Marker[]> {
    const total = markers.reduce((sum, { node }) => sum + (countInstances(node) ?? 1), 0)
    checkLimit(file, 'things to place, with every instance', total, MAX_NODES)
    this.placements.budget.hold('nodes', Math.max(total - markers.length, 0), file)
    const spread: Marker[] = []
    for (const marker of markers) {
      const count = countInstances(marker.node)
      if (count === undefined) {
        spread.push(marker)
        continue
      }
      const matrixOf = await this.ifDecoded('markers', readInstances(this.meshes.buffers, marker.node))
      if (!matrixOf) continue
      for (let instance = 0; instance < count; instance++) {
        const node = { ...marker.node, matrix: matrixOf(instance), instance }
        const name = marker.name && `${marker.name}-${instance}`
        spread.push({ ...marker, name, serial: `${marker.serial}-${instance}`, node, parts: [node] })
      }
    }
    return spread
  }

  private async ifDecoded<Value>(what: 'solids' | 'markers', reading: Promise<Value>): Promise<Value | undefined> {
    try {
      return await reading
    } catch (error) {
      if (!(error instanceof MissingDecoder)) throw error
      const counts = this.undecoded.get(error.option) ?? { solids: 0, markers: 0 }
      counts[what]++
      this.undecoded.set(error.option, counts)
      return undefined
    }
  }

  private warnOfDecoders(file: Where): void {
    const { undecoded, meshes } = this
    for (const option of new Set([...undecoded.keys(), ...meshes.boxedFor])) {
      const { solids = 0, markers = 0 } = undecoded.get(option) ?? {}
      const losses = [
        solids > 0 && `${solids} of its solids are left out`,
        markers > 0 && `the instances of ${markers} of its nodes are left out`,
        meshes.boxedFor.has(option) && 'any door is measured by the box round its mesh',
      ]
      const advice = `give the ${option} option, from the package ${DECODER_PACKAGES[option]}`
      this.placements.warn(file, `the file is compressed, so ${losses.filter(Boolean).join(', and ')}; ${advice}`)
    }
  }

  private async addSolid(node: SceneNode): Promise<void> {
    const triangles = await this.ifDecoded('solids', this.meshes.place(node))
    if (triangles && triangles.indices.length > 0) this.solids.push({ name: node.entry.text('name'), ...triangles })
  }

  /** A marker's meshes are not solids, so warn before a "SpawnRoom" silently loses its floor. */
  private async addMarker(marker: Marker): Promise<void> {
    const { node, parts, kind, where } = marker
    const { up, tileSize: scale } = this.layout
    this.placements.add(marker, originOf(node), yawOf(node, up), {
      scale,
      size: undefined,
      reach: undefined,
      isRound: false,
    })
    const { min, max } = boxOf((await this.measure(parts)).map(({ vertices }) => vertices))
    const metres = Math.max(...max.map((most, i) => most - min[i])) / this.layout.tileSize
    if (metres > MAX_MARKER_SIZE)
      this.placements.warn(
        where,
        `this is read as a ${kind}, so its meshes, ${Math.round(metres)} m across, are not solids; ` +
          'if it is scenery, give it the class "wall"',
      )
  }

  /** Its trigger gives the area, or else its own mesh, which gltfpack moves to a child without a name. */
  private async addArea(marker: Marker): Promise<void> {
    const { node, parts, trigger, kind } = marker
    const own = parts.find((part) => part === node || (part.parent === node && part.entry.text('name') === ''))
    const [surface] = trigger ? [await this.meshes.placeTrigger(trigger)] : await this.measure(own ? [own] : [])
    const { middle, yaw, extent } = measureArea(trigger ?? own ?? node, surface, kind === 'zone', this.layout)
    this.placements.add(marker, kind === 'zone' ? middle : originOf(node), yaw, extent)
  }

  /** A door with a mesh of its own is measured without its children, which are handles and the like. */
  private async addDoor(marker: Marker): Promise<void> {
    const { node, parts, where } = marker
    const meshes = await this.measure(parts[0] === node ? [node] : parts)
    const measured = measurePanel(meshes, originOf(node), this.layout.up)
    if (!measured) {
      this.placements.warn(
        where,
        'this is not read as a door, as it has no upright mesh; any mesh that it has is a solid',
      )
      for (const part of parts) await this.addSolid(part)
      return
    }
    const { isOriginAtHinge, ...panel } = measured
    const { entry, instance } = node
    const source = { index: entry.index, name: entry.text('name'), ...(instance !== undefined && { instance }) }
    const door = this.placements.addDoor(marker, { ...panel, node: source })
    if (!isOriginAtHinge && door.motion?.kind !== 'slide')
      this.placements.warn(where, "this door's origin is at neither edge; put it where the hinge should be")
  }

  /** A marker's meshes. It needs only their size, for which the stated boxes will do. */
  private async measure(parts: readonly SceneNode[]): Promise<Triangles[]> {
    const meshes: Triangles[] = []
    for (const part of parts) {
      const triangles = await this.ifDecoded('markers', this.meshes.place(part, true))
      if (triangles) meshes.push(triangles)
    }
    return meshes
  }

  private warnOfBuriedStarts(markers: readonly Marker[]): void {
    const up = this.layout.up === 'y' ? 1 : 2
    const search = new SolidSearch(this.solids, up)
    for (const { node, kind, where } of markers) {
      if (search.isOverBudget)
        return this.placements.warn(
          where,
          'the level is too big to check whether this and later starts are inside solids',
        )
      const ankle = originOf(node)
      ankle[up] += ANKLE_HEIGHT * this.layout.tileSize
      const solid = search.find(ankle)
      if (solid) this.placements.warn(where, `this ${kind} is inside the solid ${show(solid.name)}`)
    }
  }
}
