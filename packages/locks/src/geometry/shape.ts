import type { Position, Vec3 } from '@bitplay/core'
import { mustBe, toVec3, type CoreState } from '@bitplay/core/internal'
import { isReversedFor } from '@bitplay/rules'
import type { DoorShape } from '../components.ts'
import type { DoorOptions } from '../options.ts'
import { cross, dot, moved, normalized, ORIGIN } from '../vectors.ts'

/** A door's measures from its checked options. Throws for a direction that is none. */
export function createShape({ settings, space }: CoreState, { facing, size = {}, motion }: DoorOptions): DoorShape {
  const metre = settings.unitsPerMetre
  const { width = metre, height = 2 * metre, thickness = 0.1 * metre } = size
  const up: Vec3 = space.up === 1 ? [0, 1, 0] : [0, 0, 1]
  const given: Vec3 = facing ? toVec3(facing) : [0, up[2], up[1]]
  const normal = normalized(moved(given, up, -dot(given, up))) ?? fail('facing', 'a direction along the ground', facing)
  const axis = normalized(toVec3(motion?.axis ?? up)) ?? fail('motion.axis', 'a direction', motion?.axis)
  const offset = motion?.offset ? toVec3(motion.offset) : moved(ORIGIN, cross(up, normal), width)
  const { kind = 'rotate', angle = Math.PI / 2 } = motion ?? {}
  return { kind, facing: normal, up, width, height, thickness, angle, axis, offset }
}

function fail(name: string, expected: string, value: Position | undefined): never {
  throw new Error(`addDoor: ${mustBe(name, expected, value)}`)
}

/** The direction along the closed panel, from its hinge to its free edge. */
export function sidewaysOf({ up, facing }: DoorShape): Vec3 {
  return cross(up, facing)
}

/** The foot of the hinge of a door at `position`. */
export function hingeOf(shape: DoorShape, position: Readonly<Vec3>): Vec3 {
  return moved(position, sidewaysOf(shape), -shape.width / 2)
}

/** The middle of the closed panel of a door at `position`. */
export function middleOf(shape: DoorShape, position: Readonly<Vec3>): Vec3 {
  return moved(position, shape.up, shape.height / 2)
}

/** The way that the panel's middle sets out when the door opens unreversed. */
export function swingOf(shape: DoorShape): Vec3 {
  const arm = moved(middleOf(shape, ORIGIN), hingeOf(shape, ORIGIN), -1)
  return moved(ORIGIN, cross(shape.axis, arm), shape.angle)
}

/** Whether the door must turn against its angle to swing away from someone at `opener`. */
export function reversesFor(shape: DoorShape, position: Readonly<Vec3>, opener: Readonly<Vec3>): boolean {
  return isReversedFor(swingOf(shape), moved(opener, position, -1))
}

/** The middle of the closed panel's face on the side of `eye`. */
export function faceTowards(shape: DoorShape, position: Readonly<Vec3>, eye: Readonly<Vec3>): Vec3 {
  const half = shape.thickness / 2
  const depth = dot(moved(eye, position, -1), shape.facing)
  return moved(middleOf(shape, position), shape.facing, Math.max(-half, Math.min(half, depth)))
}
