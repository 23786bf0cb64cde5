import { distanceBetween, type Vec3 } from '@bitplay/core'

/** The bounding box of some places. */
export class Box {
  private left = Infinity
  private low = Infinity
  private front = Infinity
  private right = -Infinity
  private high = -Infinity
  private back = -Infinity

  /** A coordinate that is NaN is left out. */
  constructor(places: readonly Readonly<Vec3>[]) {
    for (const place of places) {
      if (place[0] < this.left) this.left = place[0]
      if (place[0] > this.right) this.right = place[0]
      if (place[1] < this.low) this.low = place[1]
      if (place[1] > this.high) this.high = place[1]
      if (place[2] < this.front) this.front = place[2]
      if (place[2] > this.back) this.back = place[2]
    }
  }

  get centre(): Vec3 {
    return [(this.left + this.right) / 2, (this.low + this.high) / 2, (this.front + this.back) / 2]
  }

  /** From the centre to a corner. */
  get radius(): number {
    return distanceBetween([this.left, this.low, this.front], [this.right, this.high, this.back]) / 2
  }

  /** Whether a position is no further than `margin` outside, along each axis. */
  reaches(position: Readonly<Vec3>, margin: number): boolean {
    if (this.left - position[0] > margin || position[0] - this.right > margin) return false
    if (this.front - position[2] > margin || position[2] - this.back > margin) return false
    return !(this.low - position[1] > margin || position[1] - this.high > margin)
  }
}
