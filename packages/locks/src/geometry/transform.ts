import { cos, sin } from '@bitplay/core'
import { readPosition } from '@bitplay/core/internal'
import type { World } from 'bitecs'
import { alphaAt } from '../alpha.ts'
import type { DoorShape } from '../components.ts'
import { isDoor } from '../doors/reading.ts'
import { locksState, type LocksState } from '../state.ts'

// Written out in numbers, because a renderer asks for every door in every frame.

/** Sixteen numbers, column by column. */
type Matrix = Record<number, number>

/**
 * Writes into `out`, a gl-matrix `mat4`, the transform in the world that takes a door's moving part from where it was
 * placed to where it is now. For a closed door that is the identity. It makes no array or object.
 * Returns `out`, or `undefined` for no door.
 */
export function getDoorTransform<Out extends Matrix>(world: World, door: number, out: Out): Out | undefined {
  const locks = locksState(world)
  const shape = isDoor(locks, door) ? locks.installed.Door.shape[door] : null
  if (!shape || !readPosition(locks.core, door, locks.scratch)) return undefined
  if (shape.kind === 'slide') writeSlide(locks, door, shape, out)
  else writeTurn(locks, door, shape, out)
  return out
}

function writeSlide({ core, installed }: LocksState, door: number, { offset }: DoorShape, out: Matrix): void {
  const alpha = alphaAt(installed.Door, door, core.clock.time)
  for (let i = 0; i < 16; i++) out[i] = i % 5 === 0 ? 1 : 0
  for (let i = 0; i < 3; i++) out[12 + i] = offset[i] * alpha
}

/** Rodrigues' formula, about the hinge of a door at `scratch`. It is one function, since a call would box its numbers. */
function writeTurn({ core, installed, scratch }: LocksState, door: number, shape: DoorShape, out: Matrix): void {
  const { axis, up, facing, width } = shape
  const alpha = alphaAt(installed.Door, door, core.clock.time)
  const angle = shape.angle * (installed.Door.reversed[door] === 1 ? -alpha : alpha)
  const c = angle === 0 ? 1 : cos(angle)
  const s = angle === 0 ? 0 : sin(angle)
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3
    const k = (i + 2) % 3
    const along = axis[i] * (1 - c)
    out[4 * i + i] = along * axis[i] + c
    out[4 * i + j] = along * axis[j] + axis[k] * s
    out[4 * i + k] = along * axis[k] - axis[j] * s
    out[4 * i + 3] = 0
  }
  // The translation keeps the hinge in place.
  const x = scratch[0] - ((up[1] * facing[2] - up[2] * facing[1]) * width) / 2
  const y = scratch[1] - ((up[2] * facing[0] - up[0] * facing[2]) * width) / 2
  const z = scratch[2] - ((up[0] * facing[1] - up[1] * facing[0]) * width) / 2
  out[12] = x - (out[0] * x + out[4] * y + out[8] * z)
  out[13] = y - (out[1] * x + out[5] * y + out[9] * z)
  out[14] = z - (out[2] * x + out[6] * y + out[10] * z)
  out[15] = 1
}
