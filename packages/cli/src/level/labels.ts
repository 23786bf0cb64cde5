import type { Level, LevelStart } from '@bitplay/levels'
import { branch, leaf } from './svg.ts'
import type { View } from './view.ts'

/** Anything that has a place and an id. */
export type Mark = Pick<LevelStart, 'id' | 'position' | 'team'>

/** In pixels. A letter is taken to be 0.6 times as wide. */
const FONT_SIZE = 10
/** More would not fit, and each is compared with all before it. */
const MAX_LABELS = 2000

/** What is placed, but is no start, respawn point or door. */
export function othersOf({ pickups, zones = [], chests = [], capturePoints = [], flags = [] }: Level): Mark[] {
  return [...flags, ...capturePoints, ...zones, ...chests, ...pickups]
}

/** All that is placed, with what matters most first. */
export function marksOf(level: Level): Mark[] {
  return [...level.starts, ...level.doors, ...level.points, ...othersOf(level)]
}

/** Its id, and its team if it has one. */
export function labelOf({ id, team }: Mark): string {
  return team ? `${id} (${team})` : id
}

/** Puts a label above each mark, unless an earlier one is in the way. */
export function drawLabels(level: Level, view: View): string[] {
  const placed: { x: number; y: number; half: number; text: string }[] = []
  for (const mark of marksOf(level).slice(0, MAX_LABELS)) {
    const text = labelOf(mark)
    const half = Math.ceil(text.length * FONT_SIZE * 0.3)
    const [middle, y] = view.project(mark.position)
    const x = Math.max(half, Math.min(middle, view.width - half))
    if (placed.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 2 * FONT_SIZE))
      placed.push({ x, y, half, text })
  }
  const labels = placed.map(({ x, y, text }) => leaf('text', { x, y, dy: -FONT_SIZE }, text))
  // Written first as a white edge, so that they can be read on a wall.
  const edge = branch('g', { stroke: '#fff', 'stroke-width': 3, 'aria-hidden': 'true' }, labels)
  return branch('g', { id: 'labels', 'font-size': FONT_SIZE, 'text-anchor': 'middle' }, [...edge, ...labels])
}
