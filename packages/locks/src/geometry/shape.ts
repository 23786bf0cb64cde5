import type { CoreSettings, Position, Vec3 } from '@bitplay/core'
import { mustBe } from '@bitplay/core/plugin'
import { vec3 } from 'gl-matrix'
import type { DoorShape } from '../components.ts'
import type { DoorOptions } from '../options.ts'

const ORIGIN: Readonly<Vec3> = [0, 0, 0]

/** A door's measures from its checked options. Throws for a direction that is none. */
export function createShape(settings: CoreSettings, { facing, size = {}, motion }: DoorOptions): DoorShape {
  const metre = settings.unitsPerMetre
  const { width = metre, height = 2 * metre, thickness = 0.1 * metre } = size
  const up: Vec3 = settings.up === 'y' ? [0, 1, 0] : [0, 0, 1]
  const given = toVec3(facing ?? [0, up[2], up[1]])
  const level = moved(given, up, -vec3.dot(given, up))
  const normal = normalized(level) ?? fail('facing', 'a direction along the ground', facing)
  const axis = normalized(toVec3(motion?.axis ?? up)) ?? fail('motion.axis', 'a direction', motion?.axis)
  const offset = motion?.offset ? toVec3(motion.offset) : moved(ORIGIN, sidewaysOf({ up, facing: normal }), width)
  const { kind = 'rotate', angle = Math.PI / 2 } = motion ?? {}
  return { kind, facing: normal, up, width, height, thickness, angle, axis, offset }
}

function toVec3(position: Position): Vec3 {
  return [position[0], position[1], position[2] ?? 0]
}

/** `vec3.normalize` multiplies by a reciprocal: it would store 0.6000000000000001 for `[3, 4]`, and change hashes. */
function normalized(vector: Vec3): Vec3 | undefined {
  const length = vec3.length(vector)
  return length > 0 && length < Infinity ? (vec3.divide(vector, vector, [length, length, length]) as Vec3) : undefined
}

function fail(name: string, expected: string, value: Position | undefined): never {
  throw new Error(`addDoor: ${mustBe(name, expected, value)}`)
}

/** `from + direction * amount`, as a new array. */
export function moved(from: Readonly<Vec3>, direction: Readonly<Vec3>, amount: number): Vec3 {
  return vec3.scaleAndAdd([0, 0, 0], from, direction, amount) as Vec3
}

/** The direction along the closed panel, from its hinge to its free edge. */
export function sidewaysOf({ up, facing }: Pick<DoorShape, 'up' | 'facing'>, out: Vec3 = [0, 0, 0]): Vec3 {
  return vec3.cross(out, up, facing) as Vec3
}

/** The foot of the hinge of a door at `position`. `out` must be another array. */
export function hingeOf(shape: DoorShape, position: Readonly<Vec3>, out: Vec3 = [0, 0, 0]): Vec3 {
  return vec3.scaleAndAdd(out, position, sidewaysOf(shape, out), -shape.width / 2) as Vec3
}

/** The middle of the closed panel of a door at `position`. */
export function middleOf(shape: DoorShape, position: Readonly<Vec3>): Vec3 {
  return moved(position, shape.up, shape.height / 2)
}

/** The way that the panel's middle sets out when the door opens unreversed. */
export function swingOf(shape: DoorShape): vec3 {
  const arm = middleOf(shape, ORIGIN)
  vec3.subtract(arm, arm, hingeOf(shape, ORIGIN))
  return vec3.scale(arm, vec3.cross(arm, shape.axis, arm), shape.angle)
}

/** Moves `point`, a door's position, to the middle of the closed panel's face on the side of `eye`. */
export function moveToFace(shape: DoorShape, point: Vec3, eye: Readonly<Vec3>): void {
  const half = shape.thickness / 2
  const depth = vec3.dot(vec3.subtract([0, 0, 0], eye, point), shape.facing)
  vec3.scaleAndAdd(point, middleOf(shape, point), shape.facing, Math.max(-half, Math.min(half, depth)))
}
