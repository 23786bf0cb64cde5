import type { Vec3 } from '@bitplay/core'
import { doorReachesFeet } from '@bitplay/rules'
import type { LevelDoor } from '../level.ts'

// A flat map's door has no top, like its walls. A modelled one must not block the storeys above and below it.
// `up` is the index of the up axis.

/** Whether a door is on the storey of someone who stands here. */
export function reachesFeet({ node, position, size }: LevelDoor, up: number, feet: Readonly<Vec3>): boolean {
  return node === undefined || doorReachesFeet(size.height, feet[up] - position[up])
}

/** Whether a line passes a door's plane between its foot and its top. */
export function reachesLine(door: LevelDoor, up: number, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  const { node, position, facing, size } = door
  if (node === undefined) return true
  let gap = 0
  let travel = 0
  for (let i = 0; i < 3; i++) {
    gap += (position[i] - from[i]) * facing[i]
    travel += (to[i] - from[i]) * facing[i]
  }
  const fraction = travel === 0 ? 0.5 : Math.max(0, Math.min(1, gap / travel))
  const height = from[up] + (to[up] - from[up]) * fraction - position[up]
  return height >= 0 && height <= size.height
}
