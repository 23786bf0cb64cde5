import type { Capsule, Segment } from './triangle-tests.ts'

const LEAF_SIZE = 4
/** In fractions of a line: more than the rounding of a test against a box. */
const SLACK = 1e-9

/** A bounding volume hierarchy over triangles, so that a query costs only what is near it. */
export class TriangleTree {
  /** Whether the latest `cast` that hit went from behind that face to its front. */
  leaves = false
  /** By node: the least x, y and z, then the greatest. */
  private readonly boxes: Float32Array
  /** By node. A branch has its second child and 0; its first child follows it. A leaf has a stretch of `order`. */
  private readonly links: Uint32Array
  private readonly order: Uint32Array
  private readonly stack: number[] = []
  private nodes = 0

  /** `corners` holds nine numbers for each triangle, of which there is at least one. */
  constructor(private readonly corners: Float32Array) {
    const count = corners.length / 9
    this.order = new Uint32Array(count).map((_, triangle) => triangle)
    this.boxes = new Float32Array(count * 12)
    this.links = new Uint32Array(count * 4)
    const middles = new Float32Array(count * 3).map((_, i) => {
      const at = i + 6 * Math.floor(i / 3)
      return (corners[at] + corners[at + 3] + corners[at + 6]) / 3
    })
    this.build(middles, 0, count)
    this.boxes = this.boxes.slice(0, this.nodes * 6)
    this.links = this.links.slice(0, this.nodes * 2)
  }

  /**
   * The fraction of a line at which it first meets a triangle that `counts`, or Infinity. With `anyHit`, it is that of
   * whichever is found first.
   */
  cast(line: Segment, anyHit: boolean, counts?: (triangle: number, fraction: number) => boolean): number {
    const { links, order, corners, stack } = this
    let nearest = Infinity
    let size = 0
    stack[size++] = 0
    while (size > 0) {
      const node = stack[--size]
      if (!this.isOnLine(node, line, Math.min(nearest, 1))) continue
      const first = links[node * 2]
      const end = links[node * 2 + 1]
      if (end === 0) {
        // The nearer child goes on top, since a hit in it may rule the other out.
        const isSecondNearer = this.leadOf(first, line) < this.leadOf(node + 1, line)
        stack[size++] = isSecondNearer ? node + 1 : first
        stack[size++] = isSecondNearer ? first : node + 1
      }
      for (let i = first; i < end; i++) {
        const fraction = line.cross(corners, order[i] * 9)
        if (!(fraction >= 0 && fraction <= 1 && fraction < nearest) || counts?.(order[i], fraction) === false) continue
        this.leaves = line.leaves
        if (anyHit) return fraction
        nearest = fraction
      }
    }
    return nearest
  }

  touches(capsule: Capsule, node = 0): boolean {
    const { boxes, links, order, corners } = this
    const { x, y, bottom, top, radius } = capsule
    const at = node * 6
    if (boxes[at] > x + radius || boxes[at + 1] > y + radius || boxes[at + 2] > top + radius) return false
    if (boxes[at + 3] < x - radius || boxes[at + 4] < y - radius || boxes[at + 5] < bottom - radius) return false
    const first = links[node * 2]
    const end = links[node * 2 + 1]
    for (let i = first; i < end; i++) if (capsule.touches(corners, order[i] * 9)) return true
    return end === 0 && (this.touches(capsule, node + 1) || this.touches(capsule, first))
  }

  /** The least and the greatest z of all. */
  get heights(): readonly [number, number] {
    return [this.boxes[2], this.boxes[5]]
  }

  private isOnLine(node: number, line: Segment, reach: number): boolean {
    const { boxes } = this
    let enter = 0
    let leave = reach
    for (let k = 0; k < 3; k++) {
      const start = k === 0 ? line.x : k === 1 ? line.y : line.z
      // Adding 0 turns -0 into 0. A line in a side of the box then gives NaN, which narrows nothing.
      const inverse = 1 / ((k === 0 ? line.dx : k === 1 ? line.dy : line.dz) + 0)
      const near = (boxes[node * 6 + k + (inverse < 0 ? 3 : 0)] - start) * inverse
      const far = (boxes[node * 6 + k + (inverse < 0 ? 0 : 3)] - start) * inverse
      if (near > enter) enter = near
      if (far < leave) leave = far
    }
    return enter <= leave + SLACK
  }

  /** Grows with how far along a line a node's middle lies. */
  private leadOf(node: number, { dx, dy, dz }: Segment): number {
    const { boxes } = this
    const at = node * 6
    return (
      (boxes[at] + boxes[at + 3]) * dx + (boxes[at + 1] + boxes[at + 4]) * dy + (boxes[at + 2] + boxes[at + 5]) * dz
    )
  }

  private build(middles: Float32Array, first: number, end: number): number {
    const { boxes, links, order, corners } = this
    const node = this.nodes++
    const at = node * 6
    boxes.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6)
    const grow = (source: Float32Array, from: number, length: number): void => {
      for (let i = 0; i < length; i++) {
        boxes[at + (i % 3)] = Math.min(boxes[at + (i % 3)], source[from + i])
        boxes[at + 3 + (i % 3)] = Math.max(boxes[at + 3 + (i % 3)], source[from + i])
      }
    }
    if (end - first <= LEAF_SIZE) {
      links[node * 2] = first
      links[node * 2 + 1] = end
      for (let i = first; i < end; i++) grow(corners, order[i] * 9, 9)
    } else {
      const split = this.partition(middles, first, end)
      grow(boxes, this.build(middles, first, split) * 6, 6)
      links[node * 2] = this.build(middles, split, end)
      grow(boxes, links[node * 2] * 6, 6)
    }
    return node
  }

  /** Halves the space that the triangles' middles take, across its longest side. Returns where the second half begins. */
  private partition(middles: Float32Array, first: number, end: number): number {
    const { order } = this
    let [axis, longest, cut] = [0, 0, 0]
    for (let k = 0; k < 3; k++) {
      let [least, most] = [Infinity, -Infinity]
      for (let i = first; i < end; i++) {
        const middle = middles[order[i] * 3 + k]
        if (middle < least) least = middle
        if (middle > most) most = middle
      }
      if (most - least > longest) [axis, longest, cut] = [k, most - least, (least + most) / 2]
    }
    if (longest === 0) return (first + end) >>> 1
    let split = first
    for (let i = first; i < end; i++) {
      const triangle = order[i]
      if (middles[triangle * 3 + axis] >= cut) continue
      order[i] = order[split]
      order[split++] = triangle
    }
    return split
  }
}
