import type { Vec3 } from '@bitplay/core'
import { doorReachesFeet, passesThroughDoor } from '@bitplay/rules'
import type { DoorShape } from '../components.ts'

/** As a share of a door's width: far above any rounding error, and far below anything that shows. */
const TOLERANCE = 1e-9

/** How far a shut panel extends from its door's position, with room for rounding. */
export function reachOf(shape: DoorShape | null): number {
  if (!shape) return 0
  const { width, height, thickness } = shape
  return 1.001 * Math.sqrt((width * width + thickness * thickness) / 4 + height * height)
}

/** One shut door's box, and the tests against it. It is reused from door to door, so that they allocate nothing. */
export class Panel {
  /** The door's position: the middle of the panel's foot. */
  readonly middle: Vec3 = [NaN, NaN, NaN]
  readonly facing: Vec3 = [NaN, NaN, NaN]
  thickness = NaN
  /** Where the latest line that `isCrossed` enters the panel, as a fraction of its length. */
  enter = NaN
  private leave = NaN
  private width = NaN
  private height = NaN
  /** The ends of that line, each as its distances along, above and before `middle`. */
  private readonly start: Vec3 = [NaN, NaN, NaN]
  private readonly end: Vec3 = [NaN, NaN, NaN]
  /** The box's corners, in the same terms. */
  private readonly least: Vec3 = [NaN, NaN, NaN]
  private readonly most: Vec3 = [NaN, NaN, NaN]

  /** `up` is the index of the world's up axis. */
  constructor(private readonly up: 1 | 2) {}

  setShape({ facing, width, height, thickness }: DoorShape): void {
    const { least, most } = this
    for (let axis = 0; axis < 3; axis++) this.facing[axis] = facing[axis]
    this.width = width
    this.height = height
    this.thickness = thickness
    // The edges count as inside, so that nothing slips between two leaves or along the floor. The faces do not.
    const slack = width * TOLERANCE
    most[0] = width / 2 + slack
    most[1] = height + slack
    most[2] = thickness / 2 - Math.min(slack, thickness / 4)
    least[0] = -most[0]
    least[1] = -slack
    least[2] = -most[2]
  }

  /** Whether any of a line is in the panel. */
  isCrossed(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    const { start, end, least, most } = this
    this.toLocal(from, start)
    this.toLocal(to, end)
    this.enter = 0
    this.leave = 1
    for (let axis = 0; axis < 3; axis++) {
      const a = start[axis]
      const b = end[axis]
      if (Math.max(a, b) < least[axis] || Math.min(a, b) > most[axis]) return false
      if (a === b) continue
      const first = (least[axis] - a) / (b - a)
      const second = (most[axis] - a) / (b - a)
      this.enter = Math.max(this.enter, Math.min(first, second))
      this.leave = Math.min(this.leave, Math.max(first, second))
    }
    return this.enter <= this.leave
  }

  /** A line to the door itself ends inside its panel, and a door must not hide itself from those who would use it. */
  hides(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
    return this.isCrossed(from, to) && ((this.enter > 0 && this.leave < 1) || passesThroughDoor(this, from, to))
  }

  /** Whether a character of this radius would stand in the panel. One that only touches it does not. */
  overlaps(feet: Readonly<Vec3>, radius: number): boolean {
    const { start, most } = this
    this.toLocal(feet, start)
    if (!doorReachesFeet(this.height, start[1])) return false
    const beside = Math.max(0, Math.abs(start[0]) - this.width / 2)
    const before = Math.max(0, Math.abs(start[2]) - most[2])
    const gap = Math.sqrt(beside * beside + before * before)
    return gap === 0 || gap < radius - 2 * this.width * TOLERANCE
  }

  private toLocal(point: Readonly<Vec3>, out: Vec3): void {
    const { middle, facing, up } = this
    const depth = 3 - up
    const x = point[0] - middle[0]
    const y = point[depth] - middle[depth]
    out[0] = x * facing[depth] - y * facing[0]
    out[1] = point[up] - middle[up]
    out[2] = x * facing[0] + y * facing[depth]
  }
}
