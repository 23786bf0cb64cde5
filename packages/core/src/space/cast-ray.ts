import type { Position, Vec3 } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkOptions, is, type Checks } from '../checks/checks.ts'
import { isPosition } from '../checks/values.ts'
import { characterOf } from '../players/lookups.ts'
import { coreState } from '../world.ts'
import { Ray } from './ray.ts'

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

const CHECKS: Checks<RayOptions> = { radius: is.nonNegative, ignore: is.either(is.number, is.listOf(is.number)) }

/**
 * The first obstacle or character in play between two points, or `undefined`. A character is an upright capsule from
 * its feet to an eighth above its eyes. Of characters at one distance, the oldest is hit. Throws for a bad option.
 */
export function castRay(world: World, from: Position, to: Position, options?: RayOptions): RayHit | undefined {
  const core = coreState(world)
  checkOptions('castRay', options, CHECKS)
  if (!isPosition(from) || !isPosition(to)) return undefined
  const ray = core.space.spareRay ?? new Ray(world)
  core.space.spareRay = undefined
  for (let axis = 0; axis < 3; axis++) {
    ray.from[axis] = from[axis] ?? 0
    ray.to[axis] = to[axis] ?? 0
  }
  ray.radius = options?.radius ?? 0
  ray.ignored = [options?.ignore ?? []].flat().map((who) => characterOf(core, who))
  const hit = ray.cast()
    ? { eid: ray.eid, position: ray.pointAt(ray.distance), distance: ray.distance, part: ray.part }
    : undefined
  core.space.spareRay = ray
  return hit
}
