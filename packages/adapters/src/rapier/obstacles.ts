import type { Obstacles, Vec3 } from '@bitplay/core'
import { vec3 } from 'gl-matrix'
import { toVector, type RapierCollider, type Ray, type Rotation } from './engine.ts'
import { isAimedAt } from './panel.ts'
import { querySolids, type Predicate } from './queries.ts'
import type { RapierState } from './state.ts'

/** Rapier's capsules lie along y. These stand one up, by the index of the up axis. */
const UPRIGHT: Record<1 | 2, Rotation> = {
  1: { x: 0, y: 0, z: 0, w: 1 },
  2: { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 },
}

/** Further than any floor, and still a 32-bit float. */
const ANY_DEPTH = 1e30

const AXES = { y: 1, z: 2 } as const

/** Answers core's questions with Rapier's queries. */
export class RapierObstacles implements Obstacles {
  private readonly up: 'y' | 'z'

  constructor(private readonly state: RapierState) {
    this.up = state.settings.up
  }

  isVisible(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    const { skin } = this.state
    const length = Math.sqrt(vec3.squaredDistance(from, to))
    // Both ends are cut short, because feet, bags and blasts lie on surfaces.
    const reach = length - 2 * skin
    if (reach <= 0) return true
    const ray = this.aim(from, to, length)
    const hides: Predicate = (collider) => this.hides(collider, from, to)
    if (this.cast(ray, reach, hides) === undefined) return true
    // A line that runs along the floor hits it, but is clear just above.
    ray.origin[this.up] += skin
    return this.cast(ray, reach, hides) === undefined
  }

  /** Skips its first skin, so that it can leave a surface, and runs a skin higher if it begins on the ground. */
  castRay(from: Readonly<Vec3>, to: Readonly<Vec3>): number | undefined {
    const { skin } = this.state
    const length = Math.sqrt(vec3.squaredDistance(from, to))
    if (length <= skin) return undefined
    const isOnGround = this.castDown(from, skin, 2 * skin) !== undefined
    const ray = this.aim(from, to, length)
    if (isOnGround) ray.origin[this.up] += skin
    const distance = this.cast(ray, length - skin, this.blocks)
    return distance === undefined || distance === 0 ? distance : Math.min(length, distance + skin)
  }

  /** Tries a capsule that floats a step above the feet, which clears the floor, kerbs and slopes. */
  isFree(position: Readonly<Vec3>, radius: number): boolean {
    const { rapier, physics, height, stepHeight, skin } = this.state
    const girth = Math.max(radius - skin, skin)
    const halfLength = Math.max((height - stepHeight) / 2 - skin - girth, 0)
    const centre = toVector(position)
    centre[this.up] += stepHeight + skin + girth + halfLength
    const capsule = new rapier.Capsule(halfLength, girth)
    return !querySolids(this.state, this.blocks, (...filter) =>
      physics.intersectionWithShape(centre, UPRIGHT[AXES[this.up]], capsule, ...filter),
    )
  }

  findGround(position: Readonly<Vec3>, out: Vec3): boolean {
    const { stepHeight, skin } = this.state
    // Feet may have sunk a little into the floor, and a mesh is not found from beneath.
    const lift = stepHeight + skin
    const depth = this.castDown(position, lift, ANY_DEPTH)
    if (depth === undefined) return false
    vec3.copy(out, position)
    out[AXES[this.up]] -= Math.max(depth - lift, 0)
    return true
  }

  /** A ray along a line, from a skin past its start. Each call has its own, since the filter may ask about another. */
  private aim(from: Readonly<Vec3>, to: Readonly<Vec3>, length: number): Ray {
    const { rapier, skin } = this.state
    const dir = { x: (to[0] - from[0]) / length, y: (to[1] - from[1]) / length, z: (to[2] - from[2]) / length }
    return new rapier.Ray({ x: from[0] + dir.x * skin, y: from[1] + dir.y * skin, z: from[2] + dir.z * skin }, dir)
  }

  /** Casts straight down, from `lift` above a position. */
  private castDown(position: Readonly<Vec3>, lift: number, reach: number): number | undefined {
    const ray = new this.state.rapier.Ray(toVector(position), { x: 0, y: 0, z: 0, [this.up]: -1 })
    ray.origin[this.up] += lift
    return this.cast(ray, reach, this.blocks)
  }

  private cast(ray: Ray, reach: number, counts: Predicate): number | undefined {
    const { state } = this
    return querySolids(state, counts, (...filter) => state.physics.castRay(ray, reach, true, ...filter))?.timeOfImpact
  }

  private readonly blocks: Predicate = (collider) =>
    this.state.byHandle.has(collider.handle) || this.state.filter(collider)

  private hides(collider: RapierCollider, from: Readonly<Vec3>, to: Readonly<Vec3>): unknown {
    const { byHandle, filter, settings } = this.state
    const door = byHandle.get(collider.handle)
    return door ? !isAimedAt(door.panel, from, to, settings.unitsPerMetre) : filter(collider)
  }
}
