// The rules, for every contender. Everyone runs in circles. Every tenth fighter has one shot in flight, which is swept
// against all others in each step, deals its damage to the first that it meets, and is then fired anew.
import { squareOf } from '../field.ts'
import type { Trial } from '../scenario.ts'
import { createWalk, digest } from '../work.ts'

export const SHOOTERS_APART = 10
export const SPEED = 30
export const DAMAGE = 10
export const EYE_HEIGHT = 1.6
export const RADIUS = 0.4
const STEPS = 10

/** One way to fly the shots. */
export interface Range {
  move(index: number, x: number, z: number): void
  /** Fires every shooter's first shot. */
  open(): void
  step(): void
  /** The points that each fighter has lost. */
  losses(): ArrayLike<number>
}

/** With 7 m between posts, a shot flies some 70 m. */
export const postsOf = (size: number): ReturnType<typeof squareOf> => squareOf(size, 7)

/** A level direction of length 1 that 32 bits hold well enough for both contenders to agree. */
export function aimOf(index: number): [number, number, number] {
  const [x, z] = [Math.fround(Math.cos(index)), Math.fround(Math.sin(index))]
  const length = Math.sqrt(x * x + z * z)
  return [x / length, 0, z / length]
}

export function trialOf(range: Range, size: number): Trial {
  const walk = createWalk(size, postsOf(size), range)
  walk()
  range.open()
  return {
    operations: STEPS,
    run() {
      for (let i = 0; i < STEPS; i++) {
        walk()
        range.step()
      }
    },
    checksum: () => digest(range.losses()),
  }
}
