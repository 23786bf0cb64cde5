import type { Vec3 } from '@bitplay/rules'

/**
 * How far a ray travels until it enters a capsule: 0 from inside, and `Infinity` for a miss. The capsule's axis goes
 * from `base` along the axis `up` for `length`. The ray's direction is of length 1.
 */
export function enterCapsule(
  { from, direction }: { readonly from: Vec3; readonly direction: Vec3 },
  base: Vec3,
  up: 1 | 2,
  length: number,
  radius: number,
): number {
  const x = from[0] - base[0]
  const depth = from[3 - up] - base[3 - up]
  const height = from[up] - base[up]
  const rise = direction[up]
  // As seen from above: the start's squared distance less the radius's, its approach, and the ray's squared speed.
  const outside = x * x + depth * depth - radius * radius
  const approach = x * direction[0] + depth * direction[3 - up]
  const side = firstRoot(direction[0] * direction[0] + direction[3 - up] * direction[3 - up], approach, outside)
  if (side === Infinity) return side
  const heightThere = height + side * rise
  if (heightThere >= 0 && heightThere <= length) return side
  const aboveCap = heightThere < 0 ? height : height - length
  return firstRoot(1, approach + aboveCap * rise, outside + aboveCap * aboveCap)
}

/** The least t of at least 0 for which a t² + 2 b t + c is at most 0, or `Infinity`. */
function firstRoot(a: number, b: number, c: number): number {
  if (c <= 0) return 0
  const discriminant = b * b - a * c
  return b < 0 && discriminant >= 0 ? c / (Math.sqrt(discriminant) - b) : Infinity
}
