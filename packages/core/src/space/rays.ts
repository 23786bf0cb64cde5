import { distanceBetween, type Position, type Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import { checkOptions, is, type Checks } from '../checks/checks.ts'
import { isPosition, mustBe } from '../checks/values.ts'
import type { CoreState } from '../core-state.ts'
import { isDoomed } from '../entities/destroy.ts'
import { characterOf } from '../players/lookups.ts'
import { coreState } from '../world.ts'
import { enterCapsule } from './capsule.ts'
import type { Obstacles } from './obstacles.ts'
import { readPosition, toVec3 } from './positions.ts'
import { charactersOf } from './queries.ts'

/** The options of `castRay`. */
export interface RayOptions {
  /** How thick the ray is for characters. Obstacles meet only its centre line. Default 0. */
  radius?: number
  /** Those that it passes through, such as the shooter: characters, or their controllers. Default: nobody. */
  ignore?: number | readonly number[]
}

/** The first thing in a ray's way. */
export interface RayHit {
  /** The character, or 0 for an obstacle. */
  readonly eid: number
  /** Where the ray's centre line stops. */
  readonly position: Vec3
  /** From the ray's start. 0 if it starts inside. */
  readonly distance: number
  /** `part.head`, `part.body` or `part.legs`; always `part.body` in 2D, and `''` for an obstacle. */
  readonly part: string
}

interface Ray {
  readonly from: Vec3
  /** Of length 1. */
  readonly direction: Vec3
  readonly radius: number
  readonly ignored: readonly number[]
  /** Whether it lies in a 2D game's plane, where a character is a disc. */
  readonly isFlat: boolean
}

const CHECKS: Checks<RayOptions> = { radius: is.nonNegative, ignore: is.either(is.number, is.listOf(is.number)) }

// Shares of a character's eye height.
const TOP = 1.125
const NECK = 0.875
const HIPS = 0.5

/** The ray is searched in stretches of this length, nearest first, so that an early hit ends the search. */
const STRETCH_METRES = 16
/** An obstacle is found to within a billionth of its distance, or of a unit if that is more. */
const TOLERANCE = 1e-9

/**
 * The first obstacle or character in play between two points, or `undefined`. A character is an upright capsule from
 * its feet to an eighth above its eyes. Of characters at one distance, the oldest is hit. Throws for a bad option.
 */
export function castRay(world: World, from: Position, to: Position, options?: RayOptions): RayHit | undefined {
  const core = coreState(world)
  checkOptions('castRay', options, CHECKS)
  if (!isPosition(from) || !isPosition(to)) return undefined
  const length = distanceBetween(from, to)
  if (length === Infinity) return undefined
  const [start, end] = [toVec3(from), toVec3(to)]
  const ray: Ray = {
    from: start,
    direction:
      length > 0 ? ((vec3.subtract([0, 0, 0], end, start) as Vec3).map((part) => part / length) as Vec3) : [1, 0, 0],
    radius: options?.radius ?? 0,
    ignored: [options?.ignore ?? []].flat().map((who) => characterOf(core, who)),
    isFlat: core.space.up === 2 && start[2] === 0 && end[2] === 0,
  }
  let wall = Infinity
  for (const source of core.space.obstacles.list) wall = Math.min(wall, distanceToObstacle(source, ray, end, length))
  const hit = findCharacter(core, ray, Math.min(wall, length))
  return hit ?? (wall <= length ? { eid: 0, position: pointAt(ray, wall), distance: wall, part: '' } : undefined)
}

function pointAt({ from, direction }: Ray, distance: number): Vec3 {
  return vec3.scaleAndAdd([0, 0, 0], from, direction, distance) as Vec3
}

/** `Infinity` if the way is clear. */
function distanceToObstacle(source: Obstacles, ray: Ray, end: Vec3, length: number): number {
  if (source.castRay) {
    const distance = source.castRay(ray.from, end) ?? Infinity
    if (typeof distance === 'number' && distance >= 0) return distance
    throw new Error(mustBe("the answer of an obstacle's castRay", 'a distance or undefined', distance))
  }
  if (!source.isVisible || source.isVisible(ray.from, end)) return Infinity
  let [clear, blocked] = [0, length]
  while (blocked - clear > TOLERANCE * Math.max(1, clear)) {
    const middle = clear / 2 + blocked / 2
    if (source.isVisible(ray.from, pointAt(ray, middle))) clear = middle
    else blocked = middle
  }
  return clear
}

function findCharacter(core: CoreState, ray: Ray, length: number): RayHit | undefined {
  const index = charactersOf(core)
  const nearby = core.space.results.take()
  const usual = STRETCH_METRES * core.settings.unitsPerMetre
  // A very long ray takes one search, which looks at everyone once.
  const stretches = length / usual > index.members.size / 8 ? 1 : Math.max(1, Math.ceil(length / usual))
  const stretch = length / stretches
  index.catchUp(stretches)
  const feet: Vec3 = [0, 0, 0]
  let first = 0
  let least = length
  for (let i = 0; i < stretches && i * stretch <= least; i++) {
    index.findCandidates(pointAt(ray, (i + 0.5) * stretch), stretch / 2 + ray.radius, true, nearby)
    for (let n = 0; n < nearby.size; n++) {
      const eid = nearby.ids[n]
      const distance = readPosition(core, eid, feet) ? distanceToCharacter(core, ray, eid, feet) : Infinity
      if (!(distance <= least) || ray.ignored.includes(eid) || isDoomed(core, eid)) continue
      if (distance < least || first === 0 || core.serials[eid] < core.serials[first]) first = eid
      least = distance
    }
  }
  core.space.results.giveBack(nearby)
  return first === 0 ? undefined : describeHit(core, ray, first, least)
}

function distanceToCharacter({ players, space }: CoreState, ray: Ray, eid: number, feet: Vec3): number {
  const radius = players.Character.radius[eid]
  const height = TOP * players.Character.eyeHeight[eid]
  const base = ray.isFlat ? 0 : feet[space.up] + Math.min(radius, height / 2)
  feet[space.up] = base
  const axis = ray.isFlat ? 0 : Math.max(0, height - 2 * radius)
  // The ray starts anew close by, since the squares of great distances lose the capsule's size.
  const skipped = Math.max(0, distanceBetween(ray.from, feet) - 2 * (axis + radius + ray.radius))
  const from = pointAt(ray, skipped)
  return skipped + enterCapsule({ from, direction: ray.direction }, feet, space.up, axis, radius + ray.radius)
}

function describeHit(core: CoreState, ray: Ray, eid: number, distance: number): RayHit {
  const position = pointAt(ray, distance)
  const feet: Vec3 = [0, 0, 0]
  readPosition(core, eid, feet)
  const share = (position[core.space.up] - feet[core.space.up]) / core.players.Character.eyeHeight[eid]
  const isBody = ray.isFlat || !(share >= NECK || share < HIPS)
  return { eid, position, distance, part: isBody ? 'part.body' : share >= NECK ? 'part.head' : 'part.legs' }
}
