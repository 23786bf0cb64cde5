import type { Vec3 } from '@bitplay/core'
import { show } from '@bitplay/core/plugin'
import type { Level, LevelSolid } from '../level.ts'
import type { Where } from '../reading/faults.ts'
import type { Placements } from '../reading/placements.ts'
import type { Marker, NodeClassifier } from './classify-nodes.ts'
import { measurePanel } from './door-panel.ts'
import { extentOf } from './extent.ts'
import type { Meshes, Triangles } from './meshes.ts'
import { originOf, yawOf, type SceneNode } from './scene.ts'
import { boxOf, SolidSearch } from './solids.ts'
import { StatedSizes } from './stated-size.ts'

/** In metres: how far over its origin a start is tested, so that one on the floor is not in it. */
const ANKLE_HEIGHT = 0.1
/** In metres: a start, point or pickup with a larger mesh is probably a misnamed room. */
const MAX_MARKER_SIZE = 4

function middleOf({ min, max }: Level['bounds']): Vec3 {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2]
}

/** Builds a level from the classified nodes. */
export class SceneBuilder {
  private readonly solids: LevelSolid[] = []

  constructor(
    private readonly meshes: Meshes,
    private readonly placements: Placements,
    private readonly layout: Pick<Level, 'name' | 'up' | 'tileSize'>,
  ) {}

  async build({ markers, solids, unclaimed }: NodeClassifier, file: Where): Promise<Level> {
    const { meshes, placements, layout } = this
    meshes.checkSize([...solids, ...markers.flatMap(({ parts }) => parts)])
    for (const node of solids) await this.addSolid(node)
    for (const marker of markers) {
      if (marker.kind === 'door') await this.addDoor(marker)
      else await this.addMarker(marker)
    }
    this.warnOfBuriedStarts(markers.filter(({ kind }) => kind === 'start' || kind === 'point'))
    const sizes = new StatedSizes(layout.up)
    const objects = unclaimed.map(({ node, ...rest }) => ({
      ...rest,
      position: originOf(node),
      yaw: yawOf(node, layout.up) + 0,
      size: sizes.of(node),
    }))
    const lists = placements.finish(file, objects)
    const positions = Object.values(placements.lists).flatMap((list) => list.map(({ position }) => position))
    const bounds = boxOf([...positions, ...this.solids.map(({ vertices }) => vertices)])
    return { ...layout, bounds, ...lists, walls: [], solids: this.solids }
  }

  private async addSolid(node: SceneNode): Promise<void> {
    const triangles = await this.meshes.place(node)
    if (triangles.indices.length > 0) this.solids.push({ name: node.entry.text('name'), ...triangles })
  }

  /** A marker's meshes are not solids, so warn before a "SpawnRoom" silently loses its floor. */
  private async addMarker(marker: Marker): Promise<void> {
    const { node, parts, kind, where } = marker
    const vertexArrays: Float32Array[] = []
    for (const part of parts) vertexArrays.push((await this.meshes.place(part)).vertices)
    const { min, max } = boxOf(vertexArrays)
    const isBox = kind === 'zone' && parts[0] === node
    // A zone's position is its middle, wherever its mesh has its origin.
    const position = isBox ? middleOf(boxOf([vertexArrays[0]])) : originOf(node)
    this.placements.add(marker, position, yawOf(node, this.layout.up), extentOf(node, kind === 'zone', this.layout))
    if (kind === 'zone' || kind === 'capturePoint') return
    const metres = Math.max(...max.map((most, i) => most - min[i])) / this.layout.tileSize
    if (metres > MAX_MARKER_SIZE)
      this.placements.warn(
        where,
        `this is read as a ${kind}, so its meshes, ${Math.round(metres)} m across, are not solids; ` +
          'if it is scenery, give it the class "wall"',
      )
  }

  /** A door with a mesh of its own is measured without its children, which are handles and the like. */
  private async addDoor(marker: Marker): Promise<void> {
    const { node, parts, where } = marker
    const meshes: Triangles[] = []
    for (const part of parts[0] === node ? [node] : parts) meshes.push(await this.meshes.place(part))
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
    const door = this.placements.addDoor(marker, { ...panel, node: { index: node.entry.index, name: marker.name } })
    if (!isOriginAtHinge && door.motion?.kind !== 'slide')
      this.placements.warn(where, "this door's origin is at neither edge; put it where the hinge should be")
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
