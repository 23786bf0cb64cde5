import type { Vec3 } from '@bitplay/core'
import type { Level, LevelSolid } from '../level.ts'

type Box = Level['bounds']

/** How many boxes and triangles all searches together may test, so that a huge file cannot stall the reader. */
const MAX_STEPS = 50_000_000

/** The bounding box of flat x, y, z arrays, or a point at the origin for none. */
export function boxOf(vertexArrays: readonly ArrayLike<number>[]): Box {
  const min: Vec3 = [Infinity, Infinity, Infinity]
  const max: Vec3 = [-Infinity, -Infinity, -Infinity]
  for (const vertices of vertexArrays) {
    for (let i = 0; i < vertices.length; i++) {
      min[i % 3] = Math.min(min[i % 3], vertices[i])
      max[i % 3] = Math.max(max[i % 3], vertices[i])
    }
  }
  return min[0] > max[0] ? { min: [0, 0, 0], max: [0, 0, 0] } : { min, max }
}

/** Finds the solid that a point is buried in. */
export class SolidSearch {
  private readonly boxes: Box[]
  private steps = 0

  /** `up` is the index of the up axis. */
  constructor(
    private readonly solids: readonly LevelSolid[],
    private readonly up: number,
  ) {
    this.boxes = solids.map(({ vertices }) => boxOf([vertices]))
  }

  get isOverBudget(): boolean {
    return this.steps > MAX_STEPS
  }

  find(point: Vec3): LevelSolid | undefined {
    this.steps += this.solids.length
    return this.solids.find((solid, i) => {
      const { min, max } = this.boxes[i]
      for (let k = 0; k < 3; k++) if (point[k] <= min[k] || point[k] >= max[k]) return false
      this.steps += solid.indices.length / 3
      return isInside(solid, point, this.up)
    })
  }
}

/** True if the nearest faces above and below both face away from the point. A room's floor and ceiling face it. */
function isInside({ vertices, indices }: LevelSolid, point: Vec3, up: number): boolean {
  const [u, v] = [(up + 1) % 3, (up + 2) % 3]
  const at = (corner: number, axis: number): number => vertices[indices[corner] * 3 + axis] - point[axis]
  const bend = (a: number, b: number): number => at(a, u) * at(b, v) - at(a, v) * at(b, u)
  let [above, below, isRoofed, isFloored] = [Infinity, -Infinity, false, false]
  for (let i = 0; i < indices.length; i += 3) {
    const a = bend(i + 1, i + 2)
    const b = bend(i + 2, i)
    const c = bend(i, i + 1)
    const area = a + b + c
    if (area === 0 || a * area < 0 || b * area < 0 || c * area < 0) continue
    const height = (a * at(i, up) + b * at(i + 1, up) + c * at(i + 2, up)) / area
    if (height > 0 && height < above) [above, isRoofed] = [height, area > 0]
    else if (height <= 0 && height > below) [below, isFloored] = [height, area < 0]
  }
  return isRoofed && isFloored
}
