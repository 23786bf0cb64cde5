import type { Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { mustBe } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { isDoomed } from '../entities/destroy.ts'
import { coreState } from '../world.ts'
import { enterCapsule } from './capsule.ts'
import { Nearby } from './nearby.ts'
import type { Obstacles } from './obstacles.ts'
import { readPosition } from './positions.ts'
import { charactersOf } from './queries.ts'

// Shares of a character's eye height.
const TOP = 1.125
const NECK = 0.875
const HIPS = 0.5

/** The ray is searched in stretches of this length, nearest first, so that an early hit ends the search. */
const STRETCH_METRES = 16
/** An obstacle is found to within a billionth of its distance, or of a unit if that is more. */
const TOLERANCE = 1e-9
/** Widens a test by more than its arithmetic can round. */
const SLACK = 1 + 1e-9

/**
 * `castRay` for a hot path: it checks nothing, and allocates nothing. Fill in its first four members, call `cast`, and read the
 * rest. Keep yours in a `Spares`, since an obstacle may ask your plugin something in the middle of a cast.
 */
export class Ray {
  /** Where it starts. */
  readonly from: Vec3 = [NaN, NaN, NaN]
  /** Where it ends. */
  readonly to: Vec3 = [NaN, NaN, NaN]
  /** How thick it is for characters. */
  radius = 0
  /** The characters that it passes through. */
  ignored: number[] = []
  /** After a hit: the character, or 0 for an obstacle. */
  eid = 0
  /** After a hit: how far it came. */
  distance = 0

  private readonly core: CoreState
  /** Of length 1. */
  private readonly direction: Vec3 = [NaN, NaN, NaN]
  private length = 0
  /** Whether it lies in a 2D game's plane, where a character is a disc. */
  private isFlat = false
  private readonly nearby = new Nearby()
  private readonly middle: Vec3 = [NaN, NaN, NaN]
  private readonly feet: Vec3 = [NaN, NaN, NaN]
  /** The part of it that is close to one character. */
  private readonly close = { from: [NaN, NaN, NaN] as Vec3, direction: this.direction }

  constructor(world: World) {
    this.core = coreState(world)
  }

  /** Whether it hits anything. With `isCaughtUp`, the caller has called `catchUp` on the index of characters. */
  cast(isCaughtUp = false): boolean {
    if (!this.aim()) return false
    const { list } = this.core.space.obstacles
    this.eid = 0
    this.distance = Infinity
    for (let i = 0; i < list.length; i++) this.meetObstacle(list[i])
    const meetsWall = this.distance <= this.length
    if (!meetsWall) this.distance = this.length
    this.meetCharacters(isCaughtUp)
    return meetsWall || this.eid !== 0
  }

  /** The point at a distance along it. */
  pointAt(distance: number, out: Vec3 = [0, 0, 0]): Vec3 {
    for (let axis = 0; axis < 3; axis++) out[axis] = this.from[axis] + this.direction[axis] * distance
    return out
  }

  /** After a hit: the `part` of `castRay`. */
  get part(): string {
    const { core, eid, feet } = this
    if (eid === 0) return ''
    const { up } = core.space
    readPosition(core, eid, feet)
    const height = this.from[up] + this.direction[up] * this.distance - feet[up]
    const share = height / core.players.Character.eyeHeight[eid]
    const isBody = this.isFlat || !(share >= NECK || share < HIPS)
    return isBody ? 'part.body' : share >= NECK ? 'part.head' : 'part.legs'
  }

  /** False for a ray whose ends are not finite. */
  private aim(): boolean {
    const { from, to, direction } = this
    const x = to[0] - from[0]
    const y = to[1] - from[1]
    const z = to[2] - from[2]
    const length = (this.length = Math.sqrt(x * x + y * y + z * z))
    direction[0] = length > 0 ? x / length : 1
    direction[1] = length > 0 ? y / length : 0
    direction[2] = length > 0 ? z / length : 0
    this.isFlat = this.core.space.up === 2 && from[2] === 0 && to[2] === 0
    return length < Infinity
  }

  private meetObstacle(source: Obstacles): void {
    const distance = source.castRay ? source.castRay(this.from, this.to) : this.bisect(source)
    if (distance === undefined || distance === null) return
    if (!(typeof distance === 'number' && distance >= 0))
      throw new Error(mustBe("the answer of an obstacle's castRay", 'a distance or undefined', distance))
    if (distance < this.distance) this.distance = distance
  }

  private bisect(source: Obstacles): number | undefined {
    if (!source.isVisible || source.isVisible(this.from, this.to)) return undefined
    let [clear, blocked] = [0, this.length]
    while (blocked - clear > TOLERANCE * Math.max(1, clear)) {
      const middle = clear / 2 + blocked / 2
      if (source.isVisible(this.from, this.pointAt(middle, this.middle))) clear = middle
      else blocked = middle
    }
    return clear
  }

  private meetCharacters(isCaughtUp: boolean): void {
    const { core, nearby, middle, from, direction } = this
    const index = charactersOf(core)
    const count = this.distance / (STRETCH_METRES * core.settings.unitsPerMetre)
    // A very long ray takes one search, which looks at everyone once.
    const stretches = count <= 1 || count > index.members.size / 8 ? 1 : Math.ceil(count)
    const stretch = this.distance / stretches
    if (!isCaughtUp) index.catchUp(stretches)
    for (let i = 0; i < stretches && i * stretch <= this.distance; i++) {
      for (let axis = 0; axis < 3; axis++) middle[axis] = from[axis] + direction[axis] * (i + 0.5) * stretch
      nearby.reach = stretch / 2 + this.radius
      index.findCandidates(middle, true, nearby)
      for (let n = this.skipFar(0); n < nearby.size; n = this.skipFar(n + 1)) this.meetCharacter(nearby.ids[n])
    }
  }

  /** The first candidate from `start` on that may be in reach, as seen from above. A loop without calls. */
  private skipFar(start: number): number {
    const { space, players } = this.core
    const { ids, size, reach } = this.nearby
    const { x, y, z } = space.Transform
    const depths = space.up === 1 ? z : y
    const { has } = space.store
    const { radius } = players.Character
    const fromX = this.middle[0]
    const fromDepth = this.middle[3 - space.up]
    for (let n = start; n < size; n++) {
      const eid = ids[n]
      if (eid >= has.length || has[eid] !== 1) return n
      const limit = (reach + radius[eid]) * SLACK
      if (Math.abs(x[eid] - fromX) <= limit && Math.abs(depths[eid] - fromDepth) <= limit) return n
    }
    return size
  }

  private meetCharacter(eid: number): void {
    const { core, feet, from, direction, close } = this
    if (!readPosition(core, eid, feet)) return
    const { up } = core.space
    const radius = core.players.Character.radius[eid]
    const height = TOP * core.players.Character.eyeHeight[eid]
    const axis = this.isFlat ? 0 : Math.max(0, height - 2 * radius)
    feet[up] = this.isFlat ? 0 : feet[up] + Math.min(radius, height / 2)
    // The ray starts anew close by, since the squares of great distances lose the capsule's size.
    const x = from[0] - feet[0]
    const y = from[1] - feet[1]
    const z = from[2] - feet[2]
    const skipped = Math.max(0, Math.sqrt(x * x + y * y + z * z) - 2 * (axis + radius + this.radius))
    for (let i = 0; i < 3; i++) close.from[i] = from[i] + direction[i] * skipped
    const distance = skipped + enterCapsule(close, feet, up, axis, radius + this.radius)
    if (!(distance <= this.distance) || this.ignored.includes(eid) || isDoomed(core, eid)) return
    if (distance < this.distance || this.eid === 0 || core.serials[eid] < core.serials[this.eid]) this.eid = eid
    this.distance = distance
  }
}
