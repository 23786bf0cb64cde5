import type { Vec3 } from '@bitplay/core'
import type { World } from 'bitecs'
import { mat3, vec3 } from 'gl-matrix'
import { readPlacement } from '../doors/reading.ts'
import { locksState } from '../state.ts'
import { hingeOf, middleOf, moved, sidewaysOf } from './shape.ts'
import { getDoorTransform } from './transform.ts'

/** A box in the world. */
export interface DoorBox {
  /** Its middle. */
  readonly center: Vec3
  /** Its width, height and thickness. */
  readonly size: Vec3
  /** The directions of those three, each of length 1. */
  readonly axes: readonly [Vec3, Vec3, Vec3]
}

/** A door as boxes, to draw it or block with it. Only the panel moves. */
export interface DoorBoxes {
  /** The two posts, then the lintel. */
  readonly frame: readonly DoorBox[]
  /** A thin upright at the edge that a rotating door turns about. */
  readonly hinge: DoorBox
  /** Where the moving part is now. */
  readonly panel: DoorBox
}

/** A door's frame, hinge and panel as they stand now, or `undefined` for no door. Posts are a tenth of its width. */
export function getDoorBoxes(world: World, door: number): DoorBoxes | undefined {
  const position: Vec3 = [0, 0, 0]
  const shape = readPlacement(locksState(world), door, position)
  const transform = shape && getDoorTransform<number[]>(world, door, [])
  if (!transform) return undefined
  const { width, height, thickness, up, facing } = shape
  const rotation = mat3.fromMat4([], transform)
  const turn = (direction: Readonly<Vec3>): Vec3 => vec3.transformMat3([0, 0, 0], direction, rotation) as Vec3
  const sideways = sidewaysOf(shape)
  const middle = middleOf(shape, position)
  const panel = vec3.transformMat4([0, 0, 0], middle, transform) as Vec3
  const beam = width / 10
  const box = (center: Vec3, size: Vec3): DoorBox => ({ center, size, axes: [[...sideways], [...up], [...facing]] })
  const post = (side: number): DoorBox =>
    box(moved(middle, sideways, (side * (width + beam)) / 2), [beam, height, thickness])
  return {
    frame: [post(-1), post(1), box(moved(position, up, height + beam / 2), [width + 2 * beam, beam, thickness])],
    hinge: box(hingeOf(shape, middle), [beam / 2, height, thickness]),
    panel: { center: panel, size: [width, height, thickness], axes: [turn(sideways), turn(up), turn(facing)] },
  }
}
