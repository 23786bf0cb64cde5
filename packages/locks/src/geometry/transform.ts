import { cos, getTime, sin, type Vec3 } from '@bitplay/core'
import type { World } from 'bitecs'
import { mat4, vec3, type quat } from 'gl-matrix'
import { alphaAt } from '../doors/moves.ts'
import { readPlacement } from '../doors/reading.ts'
import { locksState } from '../state.ts'
import { hingeOf } from './shape.ts'

// Reused, because a renderer asks for every door in every frame. Plain arrays keep double precision.
const position: Vec3 = [0, 0, 0]
const vector: Vec3 = [0, 0, 0]
const rotation: quat = [0, 0, 0, 1]

const NO_SHIFT: Readonly<Vec3> = [0, 0, 0]
const NO_SCALING: Readonly<Vec3> = [1, 1, 1]

/** Sixteen numbers, column by column. */
type Matrix = Record<number, number>

/**
 * Writes into `out`, a gl-matrix `mat4`, the transform in the world that takes a door's moving part from where it was
 * placed to where it is now. For a closed door that is the identity. It makes no array or object.
 * Returns `out`, or `undefined` for no door.
 */
export function getDoorTransform<Out extends Matrix>(world: World, door: number, out: Out): Out | undefined {
  const locks = locksState(world)
  const shape = readPlacement(locks, door, position)
  if (!shape) return undefined
  const { Door } = locks
  const alpha = alphaAt(Door, door, getTime(world))
  const matrix = out as Matrix as mat4
  if (shape.kind === 'slide') mat4.fromTranslation(matrix, vec3.scale(vector, shape.offset, alpha))
  else if (alpha === 0) mat4.identity(matrix)
  else {
    // `quat.setAxisAngle` uses `Math.sin`, which differs between engines.
    const halfAngle = (shape.angle * (Door.reversed[door] === 1 ? -alpha : alpha)) / 2
    vec3.scale(rotation, shape.axis, sin(halfAngle))
    rotation[3] = cos(halfAngle)
    mat4.fromRotationTranslationScaleOrigin(matrix, rotation, NO_SHIFT, NO_SCALING, hingeOf(shape, position, vector))
  }
  return out
}
