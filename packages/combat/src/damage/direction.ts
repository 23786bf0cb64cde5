import type { Position, Vec3 } from '@bitplay/rules'

/** What a hit without a direction shows. */
export const NO_DIRECTION: Readonly<Vec3> = Object.freeze<Vec3>([0, 0, 0])

/** A frozen vector of length 1 that points the same way, or `NO_DIRECTION` for one without a length. */
export function unitOf(vector: Position): Readonly<Vec3> {
  const depth = vector[2] ?? 0
  // Scaled first, so that the squares neither overflow nor vanish.
  const scale = Math.max(Math.abs(vector[0]), Math.abs(vector[1]), Math.abs(depth))
  if (scale === 0) return NO_DIRECTION
  const x = vector[0] / scale
  const y = vector[1] / scale
  const z = depth / scale
  // Not `vec3.normalize`, which multiplies by the inverse and so rounds twice.
  const length = Math.sqrt(x * x + y * y + z * z)
  return Object.freeze<Vec3>([x / length, y / length, z / length])
}
