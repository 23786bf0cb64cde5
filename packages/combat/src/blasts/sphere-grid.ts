import type { Vec3 } from '@bitplay/rules'

export interface Sphere {
  readonly centre: Readonly<Vec3>
  readonly radius: number
}

/** A usual sphere covers nine cells, so most slots stay empty. */
const SLOTS_PER_SPHERE = 32
/** Widens a sphere's box by more than the distance test can round. */
const MARGIN = 1 + 1e-9
/** Lines of cells are clamped to this, so that a far-flung coordinate still counts in whole cells. */
const FAR = 0x1fffffff

/**
 * Sorts points into the spheres that they lie in. Each sphere is listed in all the cells of the ground plane that it
 * covers, so a point looks at one cell. Cells share slots by a hash, and the distance test parts them.
 */
export class SphereGrid {
  /** By sphere: the ids of its points, in the order they were offered. */
  readonly contents: number[][]
  /** By sphere: x, y, z and the squared radius. */
  private readonly shapes: Float64Array
  /** By slot: where its first entry is in `entries`, or 0. */
  private readonly heads: Int32Array
  /** Pairs of a sphere and where the slot's next entry is. The first pair is not used. */
  private readonly entries: number[] = [0, 0]
  private readonly cellsPerUnit: number
  private left = Infinity
  private right = -Infinity

  /** `up` is the index of the up axis. There must be at least one sphere, and all of a like size. */
  constructor(
    spheres: readonly Sphere[],
    private readonly up: 1 | 2,
  ) {
    const medianRadius = Float64Array.from(spheres, ({ radius }) => radius).sort()[spheres.length >> 1]
    this.cellsPerUnit = 1 / Math.max(medianRadius, 1e-300)
    this.contents = spheres.map(() => [])
    this.shapes = new Float64Array(4 * spheres.length)
    this.heads = new Int32Array(1 << (32 - Math.clz32(SLOTS_PER_SPHERE * spheres.length - 1)))
    spheres.forEach((sphere, index) => this.insert(sphere, index))
  }

  /** A quick test of one coordinate, which rules out nearly all points if the spheres are few. */
  mayReach(x: number): boolean {
    return x >= this.left && x <= this.right
  }

  offer(id: number, x: number, y: number, z: number): void {
    const { shapes, entries } = this
    const slot = this.slotAt(this.lineOf(x), this.lineOf(this.up === 1 ? z : y))
    for (let entry = this.heads[slot]; entry !== 0; entry = entries[entry + 1]) {
      const sphere = entries[entry]
      const dx = x - shapes[4 * sphere]
      const dy = y - shapes[4 * sphere + 1]
      const dz = z - shapes[4 * sphere + 2]
      if (dx * dx + dy * dy + dz * dz <= shapes[4 * sphere + 3]) this.contents[sphere].push(id)
    }
  }

  private insert({ centre, radius }: Sphere, sphere: number): void {
    for (let axis = 0; axis < 3; axis++) this.shapes[4 * sphere + axis] = centre[axis]
    this.shapes[4 * sphere + 3] = radius * radius
    const reach = radius * MARGIN
    const x = centre[0]
    const depth = centre[3 - this.up]
    this.left = Math.min(this.left, x - reach)
    this.right = Math.max(this.right, x + reach)
    const [first, last] = [this.lineOf(x - reach), this.lineOf(x + reach)]
    const [top, bottom] = [this.lineOf(depth - reach), this.lineOf(depth + reach)]
    if ((last - first + 1) * (bottom - top + 1) >= this.heads.length) {
      for (let slot = 0; slot < this.heads.length; slot++) this.list(sphere, slot)
      return
    }
    for (let row = top; row <= bottom; row++) {
      for (let column = first; column <= last; column++) this.list(sphere, this.slotAt(column, row))
    }
  }

  private list(sphere: number, slot: number): void {
    const { heads, entries } = this
    // Two of its cells may share the slot.
    if (heads[slot] !== 0 && entries[heads[slot]] === sphere) return
    heads[slot] = entries.push(sphere, heads[slot]) - 2
  }

  private lineOf(coordinate: number): number {
    const line = coordinate * this.cellsPerUnit
    return line > FAR ? FAR : line < -FAR ? -FAR : Math.floor(line) | 0
  }

  private slotAt(column: number, row: number): number {
    return (column + (Math.imul(row, 0x9e3779b1) >> 8)) & (this.heads.length - 1)
  }
}
