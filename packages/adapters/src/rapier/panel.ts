import { cos, getPosition, sin, type Vec3 } from '@bitplay/core'
import { locksOf, type Locks } from '@bitplay/locks'
import { passesThroughDoor } from '@bitplay/rules'
import type { World } from 'bitecs'
import { quat, vec3 } from 'gl-matrix'

/** A door's closed panel and the way that it opens. */
export interface Panel {
  readonly shape: NonNullable<Locks['Door']['shape'][number]>
  /** The angle when fully open, with the sign of the present swing. */
  readonly angle: number
  readonly middle: Vec3
  readonly hinge: Vec3
  /** The directions of its width, height and thickness, and half of each. */
  readonly axes: readonly Readonly<Vec3>[]
  readonly halves: Vec3
}

/** A little more than the distance by which a user's line of sight stops short of a door. */
const AIM_METRES = 0.11

const zero = (): Vec3 => [0, 0, 0]

/** The panel of a door, or `undefined` if the door is nowhere. */
export function readPanel(world: World, door: number): Panel | undefined {
  const { Door } = locksOf(world)
  const shape = Door.shape[door]
  const position = getPosition(world, door)
  if (!shape || !position) return undefined
  const { up, facing, width, height, thickness } = shape
  const [sideways, middle, hinge] = [zero(), zero(), zero()]
  vec3.cross(sideways, up, facing)
  vec3.scaleAndAdd(middle, position, up, height / 2)
  vec3.scaleAndAdd(hinge, position, sideways, -width / 2)
  const angle = Door.reversed[door] === 1 ? -shape.angle : shape.angle
  return { shape, angle, middle, hinge, axes: [sideways, up, facing], halves: [width / 2, height / 2, thickness / 2] }
}

/** Where the panel's box is at any open alpha, not only the present one. */
export function poseAt({ shape, angle, middle, hinge, axes }: Panel, alpha: number): [centre: Vec3, rotation: quat] {
  const centre = zero()
  const rotation = quat.fromMat3([0, 0, 0, 1], axes.flat())
  if (shape.kind === 'slide') {
    vec3.scaleAndAdd(centre, middle, shape.offset, alpha)
  } else {
    const half = (angle * alpha) / 2
    const [x, y, z] = vec3.scale(zero(), shape.axis, sin(half))
    const turn: quat = [x, y, z, cos(half)]
    vec3.add(centre, hinge, vec3.transformQuat(centre, vec3.subtract(centre, middle, hinge), turn))
    quat.multiply(rotation, turn, rotation)
  }
  return [centre, rotation]
}

/** No point of the panel goes further than this between closed and open. */
export function travelOf({ shape, angle }: Panel): number {
  return shape.kind === 'slide'
    ? Math.sqrt(vec3.squaredLength(shape.offset))
    : Math.abs(angle) * (shape.width + shape.height)
}

/** Whether a line is meant for the door itself: it ends in the doorway or just before its middle, and not on its far side. */
export function isAimedAt(panel: Panel, start: Readonly<Vec3>, end: Readonly<Vec3>, metre: number): boolean {
  const { middle, axes, halves, shape } = panel
  if (passesThroughDoor({ middle, facing: shape.facing, thickness: shape.thickness }, start, end)) return false
  const away = vec3.subtract(zero(), end, middle)
  const near = halves[2] + AIM_METRES * metre
  return vec3.squaredLength(away) <= near * near || axes.every((axis, i) => Math.abs(vec3.dot(away, axis)) <= halves[i])
}
