import type { Level, LevelObject, LevelStart } from '@bitplay/levels'
import { count, round } from '../text.ts'
import { MAX_STARTS, type SightLines } from './sight.ts'

/** The lines that say what a level holds. */
export function describeLevel(level: Level, sightLines: SightLines): string[] {
  const { name, up, bounds, tileSize, walls, solids } = level
  const low = walls.filter(({ blocksSight }) => !blocksSight).length
  const triangles = solids.reduce((sum, { indices }) => sum + indices.length / 3, 0)
  return [
    `${name}: from ${place(bounds.min)} to ${place(bounds.max)}, ${up} up, tile size ${round(tileSize)}`,
    solids.length > 0
      ? `${count(solids.length, 'solid')}, with ${count(triangles, 'triangle')}`
      : `${count(walls.length - low, 'wall')}, ${count(low, 'low wall')}`,
    ...(level.starts.length === 1 ? [] : [describeSight(level, sightLines)]),
    ...list('start', level.starts),
    ...list('respawn point', level.points),
    ...list('door', level.doors),
    ...list('pickup', level.pickups),
    ...list('zone', level.zones),
    ...list('chest', level.chests),
    ...list('capture point', level.capturePoints),
    ...list('flag', level.flags),
    ...listObjects(level.objects),
  ]
}

/** One sentence on how many starts see each other. */
export function describeSight({ starts: { length } }: Level, sightLines: SightLines): string {
  if (!sightLines) return `Sight is not worked out for more than ${MAX_STARTS} starts`
  if (length < 2) return count(length, 'start')
  return `In sight of each other: ${sightLines.length} of ${count((length * (length - 1)) / 2, 'pair')} of starts`
}

function place(position: readonly number[]): string {
  return `(${position.map(round).join(', ')})`
}

/** Each thing with all of its options, under the names that they have in code. */
function list(noun: string, things: readonly Pick<LevelStart, 'id' | 'position'>[] = []): string[] {
  const rows = things.map(({ id, position, ...options }) => {
    const given = Object.entries(options).filter(([key, value]) => value !== undefined && key !== 'properties')
    return [`  ${id} at ${place(position)}`, ...given.map(([key, value]) => `${key} ${show(value)}`)].join(', ')
  })
  return section(count(things.length, noun), rows)
}

function show(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (typeof part === 'number' ? round(part) : part))
}

/** Counted by label, since most are scenery, and a label is what `--name` takes. */
function listObjects(objects: readonly LevelObject[]): string[] {
  const counts = new Map<string, number>()
  for (const object of objects) {
    const label = object.class || object.name || `(no label, in "${object.layer}")`
    counts.set(label, (counts.get(label) ?? 0) + 1)
  }
  const rows = Array.from(counts, ([label, amount]) => `  ${label}${amount > 1 ? ` × ${amount}` : ''}`)
  return section(`${count(objects.length, 'object')} left to the game`, rows)
}

function section(heading: string, rows: string[]): string[] {
  return rows.length === 0 ? [] : ['', heading, ...rows]
}
