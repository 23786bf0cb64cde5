import { cos, sin, type Vec3 } from '@bitplay/core'

/** A place on the ground plane. */
export type Point = readonly [x: number, y: number]

/** The corners of a shape, in order round it. */
export type Outline = readonly Point[]

const ELLIPSE_CORNERS = 16

export function toGround(position: Readonly<Vec3>, up: 'y' | 'z'): Point {
  return [position[0], position[up === 'z' ? 1 : 2]]
}

/** Adding 0 turns -0 into 0, so that a level survives JSON unchanged. */
export function fromGround([x, y]: Point, up: 'y' | 'z', scale = 1): Vec3 {
  return up === 'z' ? [x * scale + 0, y * scale + 0, 0] : [x * scale + 0, 0, y * scale + 0]
}

export function rectangle(x: number, y: number, width: number, height: number): Outline {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]
}

/** A polygon inside the ellipse that fills a box at the origin. */
export function ellipse(width: number, height: number): Outline {
  return Array.from({ length: ELLIPSE_CORNERS }, (_, i) => {
    const angle = (2 * Math.PI * i) / ELLIPSE_CORNERS
    return [((1 + cos(angle)) * width) / 2, ((1 + sin(angle)) * height) / 2]
  })
}

/** A polygon inside the capsule that fills a box at the origin: a circle, cut in two and pulled apart. */
export function capsule(width: number, height: number): Outline {
  const side = Math.min(width, height)
  const circle = ellipse(side, side)
  const quarter = ELLIPSE_CORNERS / 4
  const shifts: Outline = [
    [width - side, height - side],
    [0, height - side],
    [0, 0],
    [width - side, 0],
  ]
  return withoutRepeats(
    shifts.flatMap(([dx, dy], turn) =>
      Array.from({ length: quarter + 1 }, (_, i): Point => {
        const [x, y] = circle[(turn * quarter + i) % ELLIPSE_CORNERS]
        return [x + dx, y + dy]
      }),
    ),
  )
}

/** A rectangle round each stretch of a line. They reach past its ends by half the width, which closes the bends. */
export function thicken(line: Outline, width: number): Outline[] {
  return line.slice(1).flatMap((b, i): Outline[] => {
    const a = line[i]
    const length = distance(a, b)
    if (length === 0) return []
    const [x, y] = [((b[0] - a[0]) / length) * (width / 2), ((b[1] - a[1]) / length) * (width / 2)]
    return [
      [
        [a[0] - x + y, a[1] - y - x],
        [b[0] + x + y, b[1] + y - x],
        [b[0] + x - y, b[1] + y + x],
        [a[0] - x - y, a[1] - y + x],
      ],
    ]
  })
}

/** An outline without the corners that are the same as the one before. */
export function withoutRepeats(outline: Outline): Outline {
  return outline.filter((corner, i) => distance(corner, outline.at(i - 1)!) > 0)
}

/** Turns a shape about the origin, from x towards y, and then moves it. */
export function rotateAndMove(outline: Outline, angle: number, [left, top]: Point): Outline {
  const c = cos(angle)
  const s = sin(angle)
  return outline.map(([x, y]) => [left + x * c - y * s, top + x * s + y * c])
}

export function boundsOf(points: Outline): [min: Point, max: Point] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const [x, y] of points) {
    left = Math.min(left, x)
    top = Math.min(top, y)
    right = Math.max(right, x)
    bottom = Math.max(bottom, y)
  }
  return [
    [left, top],
    [right, bottom],
  ]
}

export function centreOf(outline: Outline): Point {
  const [min, max] = boundsOf(outline)
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2]
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]))
}

/** Positive when the way from `a` through `b` to `c` bends from x towards y. */
function bend(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/** 1 or -1 by the way that the corners run, or 0 for a shape without area. */
export function windingOf(outline: Outline): number {
  let area = 0
  for (let i = 2; i < outline.length; i++) area += bend(outline[0], outline[i - 1], outline[i])
  return Math.sign(area)
}

function edgesOf(outline: Outline): [Point, Point][] {
  return outline.map((corner, i) => [corner, outline[(i + 1) % outline.length]])
}

/** Whether a shape has an area and is convex. Collinear corners may be off by a rounding error. */
export function isConvex(outline: Outline): boolean {
  const winding = windingOf(outline)
  if (winding === 0) return false
  const size = distance(...boundsOf(outline))
  return edgesOf(outline).every(([a, b]) => outline.every((c) => bend(a, b, c) * winding >= -1e-12 * size * size))
}

function crossesItself(outline: Outline): boolean {
  const edges = edgesOf(outline)
  return edges.some(([a, b]) =>
    edges.some(([c, d]) => bend(a, b, c) * bend(a, b, d) < 0 && bend(c, d, a) * bend(c, d, b) < 0),
  )
}

/** Convex shapes that together cover a polygon: none if it has no area, and `undefined` if it crosses itself. */
export function convexParts(outline: Outline): Outline[] | undefined {
  if (isConvex(outline)) return [outline]
  if (crossesItself(outline)) return undefined
  const winding = windingOf(outline)
  const rest = [...outline]
  const parts: Outline[] = []
  for (let i = 0, misses = 0; rest.length > 2; i %= rest.length) {
    const ear = [rest.at(i - 1)!, rest[i], rest[(i + 1) % rest.length]]
    const flat = windingOf(ear) === 0
    if (flat || isEar(ear, rest, winding)) {
      if (!flat) parts.push(ear)
      rest.splice(i, 1)
      misses = 0
    } else if (++misses > rest.length) return undefined
    else i++
  }
  return parts
}

/** Whether a triangle can be cut off a polygon: it points outwards and holds no other corner. */
function isEar(ear: Outline, polygon: Outline, winding: number): boolean {
  const edges = edgesOf(ear)
  const holds = (point: Point): boolean =>
    edges.every(([a, b]) => bend(a, b, point) * winding >= 0 && distance(a, point) > 0)
  return windingOf(ear) === winding && !polygon.some(holds)
}
