import { boundsOf, distance, windingOf, type Outline } from '../geometry.ts'

/** How a line intersects a shape. 1 and -1 mean that it runs along an edge, with the shape on either side. */
export const MISSES = 0
export const CROSSES = 2
type Intersection = typeof MISSES | typeof CROSSES | 1 | -1

/** The numbers kept for an edge: its first corner, its outward normal, and its length signed by the winding. */
const EDGE = 5

/** The line or circle being tested. It is reused, so that a query allocates nothing. */
export class Query {
  x = 0.5
  y = 0.5
  /** From the line's start to its end. */
  dx = 0.5
  dy = 0.5
  radius = 0.5
  /** The stretch of the line that the latest `intersect` found, in fractions of its length. */
  enter = 0.5
  leave = 0.5
}

/** Convex shapes in flat arrays, and the exact tests against one of them. */
export class Shapes {
  /** By shape: the least x and y, then the greatest. */
  readonly boxes: Float64Array
  /** By shape: where its numbers begin in `edges`. */
  private readonly offsets: Uint32Array
  private readonly edges: Float64Array

  /** Whatever reaches no deeper than `tolerance` into a shape only touches it. That absorbs rounding errors. */
  constructor(
    outlines: readonly Outline[],
    readonly tolerance: number,
  ) {
    const edges = new Float64Array(outlines.reduce((sum, { length }) => sum + length, 0) * EDGE)
    let end = 0
    this.boxes = new Float64Array(outlines.length * 4)
    this.offsets = new Uint32Array(outlines.length + 1)
    outlines.forEach((outline, shape) => {
      const winding = windingOf(outline)
      outline.forEach((a, i) => {
        const b = outline[(i + 1) % outline.length]
        const length = distance(a, b)
        if (length === 0) return
        edges[end++] = a[0]
        edges[end++] = a[1]
        edges[end++] = (winding * (b[1] - a[1])) / length
        edges[end++] = (winding * (a[0] - b[0])) / length
        edges[end++] = length * winding
      })
      const [min, max] = boundsOf(outline)
      this.boxes.set(min, shape * 4)
      this.boxes.set(max, shape * 4 + 2)
      this.offsets[shape + 1] = end
    })
    this.edges = edges
  }

  /** Whether the line misses the shape, crosses it, or runs along an edge with the shape on one side (1) or the other (-1). */
  intersect(shape: number, line: Query): Intersection {
    const { edges, tolerance } = this
    const { x, y, dx, dy } = line
    let intersection: Intersection = CROSSES
    let enter = 0
    let leave = 1
    for (let i = this.offsets[shape], end = this.offsets[shape + 1]; i < end; i += EDGE) {
      const normalX = edges[i + 2]
      const normalY = edges[i + 3]
      const startOutside = (x - edges[i]) * normalX + (y - edges[i + 1]) * normalY + tolerance
      const endOutside = startOutside + dx * normalX + dy * normalY
      if (startOutside >= 0 && endOutside >= 0) {
        if (startOutside > 2 * tolerance || endOutside > 2 * tolerance) return MISSES
        intersection = dx * normalY > dy * normalX ? 1 : -1
      } else if (startOutside >= 0) enter = Math.max(enter, startOutside / (startOutside - endOutside))
      else if (endOutside >= 0) leave = Math.min(leave, startOutside / (startOutside - endOutside))
    }
    line.enter = enter
    line.leave = leave
    return enter < leave ? intersection : MISSES
  }

  /** Whether the circle's centre is in the shape, or its rim reaches into it. */
  overlaps(shape: number, circle: Query): boolean {
    const { edges, tolerance } = this
    const reach = Math.max(0, circle.radius - tolerance)
    let inside = true
    for (let i = this.offsets[shape], end = this.offsets[shape + 1]; i < end; i += EDGE) {
      const x = circle.x - edges[i]
      const y = circle.y - edges[i + 1]
      const outside = x * edges[i + 2] + y * edges[i + 3]
      if (outside <= 0) continue
      if (outside >= reach) return false
      inside = false
      const along = y * edges[i + 2] - x * edges[i + 3]
      const beyond = Math.max(0, Math.abs(along - edges[i + 4] / 2) - Math.abs(edges[i + 4]) / 2)
      if (outside * outside + beyond * beyond < reach * reach) return true
    }
    return inside
  }
}
