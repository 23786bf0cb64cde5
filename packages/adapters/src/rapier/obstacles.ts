import type { Obstacles, Vec3 } from '@bitplay/core'
import { vec3 } from 'gl-matrix'
import type { RapierCollider, Vector } from './engine.ts'
import { isAimedAt } from './panel.ts'
import { querySolids, type Predicate } from './queries.ts'
import type { RapierState } from './state.ts'

/** Further than any floor, and still a 32-bit float. */
const ANY_DEPTH = 1e30

const AXES = { y: 1, z: 2 } as const

/** A line in Rapier's axes, from a skin past its start. */
interface Line {
  readonly origin: Vector
  readonly dir: Vector
  readonly length: number
}

/** Answers core's questions with Rapier's queries. */
export class RapierObstacles implements Obstacles {
  /** Missing in a view from the top, where core must not think that no ground was found. */
  readonly findGround: Obstacles['findGround']
  private readonly up: 'y' | 'z' | undefined

  constructor(private readonly state: RapierState) {
    const { up } = state.space
    this.up = up
    this.findGround = up && ((position, out) => this.dropToGround(position, up, out))
  }

  isVisible(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    const { skin } = this.state.stance
    const { origin, dir, length } = this.aim(from, to)
    // Both ends are cut short, because feet, bags and blasts lie on surfaces.
    const reach = length - 2 * skin
    if (reach <= 0) return true
    const hides: Predicate = (collider) => this.hides(collider, from, to)
    if (this.cast(origin, dir, reach, hides) === undefined) return true
    if (!this.up) return false
    // A line that runs along the floor hits it, but is clear just above.
    origin[this.up] += skin
    return this.cast(origin, dir, reach, hides) === undefined
  }

  /** Skips its first skin, so that it can leave a surface, and runs a skin higher if it begins on the ground. */
  castRay(from: Readonly<Vec3>, to: Readonly<Vec3>): number | undefined {
    const { up } = this
    const { skin } = this.state.stance
    const { origin, dir, length } = this.aim(from, to)
    if (length <= skin) return undefined
    if (up && this.castDown(from, up, skin, 2 * skin) !== undefined) origin[up] += skin
    const distance = this.cast(origin, dir, length - skin, this.blocks)
    if (distance === undefined || distance === 0) return distance
    // A line that leaves a 2D world's plane is longer than Rapier sees it.
    return Math.min(length, distance + skin) * (Math.sqrt(vec3.squaredDistance(from, to)) / length)
  }

  /** Tries the stance's capsule or, from the top, a disc. */
  isFree(position: Readonly<Vec3>, radius: number): boolean {
    const { rapier, physics, space, stance } = this.state
    const girth = stance.girthOf(radius)
    const halfLength = this.up ? stance.halfLengthOf(radius) : 0
    const centre = space.toVector(position)
    if (this.up) centre[this.up] += stance.lift + girth + halfLength
    const capsule = new rapier.Capsule(halfLength, girth)
    return !querySolids(this.state, this.blocks, (...filter) =>
      physics.intersectionWithShape(centre, space.upright, capsule, ...filter),
    )
  }

  private dropToGround(position: Readonly<Vec3>, up: 'y' | 'z', out: Vec3): boolean {
    const { lift } = this.state.stance
    const depth = this.castDown(position, up, lift, ANY_DEPTH)
    if (depth === undefined) return false
    vec3.copy(out, position)
    out[AXES[up]] -= Math.max(depth - lift, 0)
    return true
  }

  /** Each call has its own line, since the filter may ask about another. */
  private aim(start: Readonly<Vec3>, end: Readonly<Vec3>): Line {
    const { space } = this.state
    const { skin } = this.state.stance
    const from = space.toVector(start)
    const { x, y, z } = space.toVector([end[0] - start[0], end[1] - start[1], end[2] - start[2]])
    const length = Math.sqrt(x * x + y * y + z * z)
    const dir = { x: x / length, y: y / length, z: z / length }
    return { origin: { x: from.x + dir.x * skin, y: from.y + dir.y * skin, z: from.z + dir.z * skin }, dir, length }
  }

  /** Casts straight down, from `lift` above a position. */
  private castDown(position: Readonly<Vec3>, up: 'y' | 'z', lift: number, reach: number): number | undefined {
    const origin = this.state.space.toVector(position)
    origin[up] += lift
    return this.cast(origin, { x: 0, y: 0, z: 0, [up]: -1 }, reach, this.blocks)
  }

  private cast(origin: Vector, dir: Vector, reach: number, counts: Predicate): number | undefined {
    const { state } = this
    const ray = new state.rapier.Ray(origin, dir)
    return querySolids(state, counts, (...filter) => state.physics.castRay(ray, reach, true, ...filter))?.timeOfImpact
  }

  private readonly blocks: Predicate = (collider) =>
    this.state.byHandle.has(collider.handle) || this.state.filter(collider)

  private hides(collider: RapierCollider, from: Readonly<Vec3>, to: Readonly<Vec3>): unknown {
    const { byHandle, filter, settings, space } = this.state
    const panel = byHandle.get(collider.handle)?.panel
    if (!panel) return filter(collider)
    const { middle } = panel
    return !isAimedAt(panel, space.alignWith(from, middle), space.alignWith(to, middle), settings.unitsPerMetre)
  }
}
