import type { Vec3 } from '@bitplay/gameplay'
import type { Level } from '@bitplay/levels'

/** A place in the picture, in pixels. */
export type Pixel = readonly [x: number, y: number]

/** The longer side of a level, and the room around it, in pixels. */
const SIDE = 1000
export const MARGIN = 40

/** A level from above, as its editor shows it, scaled so that text and lines have one size in every picture. */
export interface View {
  readonly width: number
  readonly height: number
  project(this: void, position: ArrayLike<number>): Pixel
}

/** Takes in the level's bounds, and whatever was placed outside them. */
export function viewOf({ up, bounds, tileSize, walls }: Level, marks: readonly { position: Vec3 }[]): View {
  const depth = up === 'z' ? 1 : 2
  const placed = marks.map(({ position }) => position)
  const all = [bounds.min, bounds.max, ...placed, ...walls.flatMap(({ outline }) => outline)]
  const [left, top] = [0, depth].map((axis) => all.reduce((min, at) => Math.min(min, at[axis]), Infinity))
  const [right, bottom] = [0, depth].map((axis) => all.reduce((max, at) => Math.max(max, at[axis]), -Infinity))
  const scale = SIDE / Math.max(right - left, bottom - top, tileSize)
  const toPixels = (length: number): number => Math.round((length * scale + MARGIN) * 10) / 10
  return {
    width: toPixels(right - left) + MARGIN,
    height: toPixels(bottom - top) + MARGIN,
    project: (position) => [toPixels(position[0] - left), toPixels(position[depth] - top)],
  }
}
