import { distanceBetween, type Obstacles, type Vec3 } from '@bitplay/core'
import { Stance } from '@bitplay/core/plugin'
import type { Level } from '../level.ts'
import { Capsule, Segment } from './triangle-tests.ts'
import { TriangleTree } from './triangle-tree.ts'

/** The size of those who walk among a level's solids, in level units. */
export interface SolidOptions {
  /** The headroom that a character needs to stand. Default 1.8 m. */
  height?: number
  /** What is lower than this above a character's feet is ground, not wall. Default 0.3 m. */
  stepHeight?: number
}

/** A ray stops this far short, so that a blast or a bounce where it hits is outside the solid. */
const RAY_GAP_METRES = 0.001

/** A level's solids, as triangles. The tree has z up, whichever way the level has. */
export class SolidObstacles implements Obstacles {
  private readonly tree: TriangleTree
  /** By triangle: the index of its solid. */
  private readonly owners: Uint32Array
  /** The indices in a position of the tree's x, y and z. They are turned, not swapped, so faces keep their sides. */
  private readonly axes: readonly [number, number, number]
  private readonly stance: Stance
  private readonly gap: number
  private readonly floor: number
  private readonly roof: number
  private readonly line = new Segment()
  private readonly capsule = new Capsule()
  /** The gap, in fractions of the ray being tested. */
  private gapFraction = 0.5

  /** The solids hold at least one triangle. */
  constructor({ solids, up, tileSize: metre }: Level, options: SolidOptions) {
    this.axes = up === 'z' ? [0, 1, 2] : [2, 0, 1]
    this.stance = new Stance(metre, options)
    this.gap = RAY_GAP_METRES * metre
    this.owners = new Uint32Array(solids.reduce((sum, { indices }) => sum + indices.length / 3, 0))
    const corners = new Float32Array(this.owners.length * 9)
    let next = 0
    solids.forEach(({ vertices, indices }, solid) => {
      this.owners.fill(solid, next / 9, next / 9 + indices.length / 3)
      for (const vertex of indices) for (const axis of this.axes) corners[next++] = vertices[vertex * 3 + axis]
    })
    this.tree = new TriangleTree(corners)
    this.floor = this.tree.heights[0] - metre
    this.roof = this.tree.heights[1] + metre
  }

  isVisible(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    // Both ends are cut short, because feet, bags and blasts lie on surfaces.
    const margin = this.stance.skin / distanceBetween(from, to)
    if (margin >= 0.5) return true
    const line = this.aim(from, to, margin, 1 - margin)
    if (this.tree.cast(line, true) > 1) return true
    // A line that runs along the floor hits it, but is clear just above.
    line.z += this.stance.skin
    return this.tree.cast(line, true) > 1
  }

  /** It reaches a gap past its end, so the next ray of a flight never begins close enough to a face to skip it. */
  castRay(from: Readonly<Vec3>, to: Readonly<Vec3>): number | undefined {
    const { gap, tree } = this
    const { skin } = this.stance
    const length = distanceBetween(from, to)
    if (length === 0) return undefined
    const reach = length + gap
    const up = this.axes[2]
    const skimsGround = to[up] >= from[up] - gap && this.groundUnder(from, skin, from[up] - skin) !== undefined
    const line = this.aim(from, to, 0, reach / length)
    if (skimsGround) line.z += skin
    this.gapFraction = gap / reach
    const fraction = tree.cast(line, false, this.stopsRay)
    return fraction > 1 ? undefined : Math.min(length, Math.max(0, fraction * reach - gap))
  }

  isFree(position: Readonly<Vec3>, radius: number): boolean {
    const { capsule, axes, stance } = this
    const feet = position[axes[2]]
    capsule.x = position[axes[0]]
    capsule.y = position[axes[1]]
    capsule.radius = stance.girthOf(radius)
    capsule.bottom = feet + stance.lift + capsule.radius
    capsule.top = capsule.bottom + 2 * stance.halfLengthOf(radius)
    return !this.tree.touches(capsule) && !this.isBuried(capsule)
  }

  findGround(position: Readonly<Vec3>, out: Vec3): boolean {
    const up = this.axes[2]
    const ground = this.groundUnder(position, this.stance.lift, this.floor)
    if (ground === undefined) return false
    for (let k = 0; k < 3; k++) out[k] = k === up ? Math.min(ground, position[k]) : position[k]
    return true
  }

  /** A ray may leave the surface that it begins on. */
  private readonly stopsRay = (_: number, fraction: number): boolean => fraction > this.gapFraction || !this.line.leaves

  /** The height of the first face on the way down from `lift` above a position to the height `lowest`. */
  private groundUnder(position: Readonly<Vec3>, lift: number, lowest: number): number | undefined {
    const [x, y, z] = this.axes
    const start = Math.min(position[z] + lift, this.roof)
    if (start <= lowest) return undefined
    const fraction = this.tree.cast(this.line.set(position[x], position[y], start, 0, 0, lowest - start), false)
    if (fraction > 1) return undefined
    // The cast's rounding would put feet a hair off a level floor. Corners are 32-bit floats, and so is this.
    const ground = start + (lowest - start) * fraction
    return Math.abs(ground) < this.gap * 1e-6 ? 0 : Math.fround(ground)
  }

  /** Whether one solid's nearest faces above and below both look away from a capsule. A room's look at it. */
  private isBuried({ x, y, bottom }: Capsule): boolean {
    const { tree, line, owners } = this
    const candidates = new Set<number>()
    tree.cast(line.set(x, y, bottom, 0, 0, this.roof - bottom), false, (triangle) => {
      if (line.leaves) candidates.add(owners[triangle])
      return false
    })
    const leaves = (solid: number, height: number): boolean => {
      line.dz = height - bottom
      return tree.cast(line, false, (triangle) => owners[triangle] === solid) <= 1 && tree.leaves
    }
    for (const solid of candidates) if (leaves(solid, this.floor) && leaves(solid, this.roof)) return true
    return false
  }

  /** The stretch of a line between two fractions of it. */
  private aim(from: Readonly<Vec3>, to: Readonly<Vec3>, start: number, end: number): Segment {
    const [x, y, z] = this.axes
    const dx = to[x] - from[x]
    const dy = to[y] - from[y]
    const dz = to[z] - from[z]
    const part = end - start
    return this.line.set(
      from[x] + dx * start,
      from[y] + dy * start,
      from[z] + dz * start,
      dx * part,
      dy * part,
      dz * part,
    )
  }
}
