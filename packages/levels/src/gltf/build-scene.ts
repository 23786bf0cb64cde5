import { show } from '@bitplay/core/plugin'
import type { Level, LevelSolid } from '../level.ts'
import type { Where } from '../reading/faults.ts'
import type { Placements } from '../reading/placements.ts'
import { measurePanel } from './door-panel.ts'
import type { Meshes, Triangles } from './meshes.ts'
import { originOf, yawOf, type SceneNode } from './scene.ts'
import { boxOf, SolidSearch } from './solids.ts'
import { StatedSizes } from './stated-size.ts'
import type { Marker, Survey } from './survey.ts'

/** In metres: how far over its origin a start is tested, so that one on the floor is not in it. */
const ANKLE_HEIGHT = 0.1
/** In metres: a mesh that stands for a start, a point or a pickup is smaller. One that is not is likely a room. */
const LARGEST_MARKER = 4

/** Places what a survey found. */
export class SceneBuilder {
  private readonly solids: LevelSolid[] = []

  constructor(
    private readonly meshes: Meshes,
    private readonly placements: Placements,
    private readonly layout: Pick<Level, 'name' | 'up' | 'tileSize'>,
  ) {}

  async build({ markers, solids, leftovers }: Survey, file: Where): Promise<Level> {
    const { meshes, placements, layout } = this
    meshes.checkSize([...solids, ...markers.flatMap(({ parts }) => parts)])
    for (const node of solids) await this.addSolid(node)
    for (const marker of markers) {
      if (marker.kind === 'door') await this.addDoor(marker)
      else await this.addMarker(marker)
    }
    this.checkRoom(markers.filter(({ kind }) => kind === 'start' || kind === 'point'))
    const sizes = new StatedSizes(layout.up)
    const unclaimed = leftovers.map(({ node, ...rest }) => ({
      ...rest,
      position: originOf(node),
      yaw: yawOf(node, layout.up) + 0,
      size: sizes.of(node),
    }))
    const lists = placements.finish(file, unclaimed)
    const positions = Object.values(placements.lists).flatMap((list) => list.map(({ position }) => position))
    const bounds = boxOf([...positions, ...this.solids.map(({ vertices }) => vertices)])
    return { ...layout, bounds, ...lists, walls: [], solids: this.solids }
  }

  private async addSolid(node: SceneNode): Promise<void> {
    const triangles = await this.meshes.place(node)
    if (triangles.indices.length > 0) this.solids.push({ name: node.entry.text('name'), ...triangles })
  }

  /** A marker's meshes are not solids, so a "SpawnRoom" would lose its floor without a word. */
  private async addMarker(marker: Marker): Promise<void> {
    const { node, parts, kind, where } = marker
    this.placements.add(marker, originOf(node), yawOf(node, this.layout.up))
    const runs: Float32Array[] = []
    for (const part of parts) runs.push((await this.meshes.place(part)).vertices)
    const { min, max } = boxOf(runs)
    const metres = Math.max(...max.map((most, i) => most - min[i])) / this.layout.tileSize
    if (metres > LARGEST_MARKER)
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

  private checkRoom(markers: readonly Marker[]): void {
    const up = this.layout.up === 'y' ? 1 : 2
    const search = new SolidSearch(this.solids, up)
    for (const { node, kind, where } of markers) {
      if (search.isSpent)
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
