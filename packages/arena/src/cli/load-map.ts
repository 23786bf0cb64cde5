import { readTiled, type Level, type LevelKind } from '@bitplay/levels'
import { distanceBetween } from '@bitplay/rules'
import { dirname, isAbsolute, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { findFlags, type Mode } from '../game/modes.ts'
import { readUserFile } from './files.ts'
import { UsageError } from './flags.ts'

const OWN_MAP = fileURLToPath(new URL('../../maps/outpost.json', import.meta.url))
/** The bots' navigation keeps several numbers for each tile. */
const MAX_TILES = 1_000_000
/** Any nearer, and one bot could touch both at once. */
const MIN_FLAG_TILES = 4
const KINDS: readonly LevelKind[] = [
  'start',
  'point',
  'door',
  'pickup',
  'wall',
  'lowWall',
  'zone',
  'chest',
  'capturePoint',
  'flag',
  'ignore',
]

/** Reads a map that a match can be played on. Without a path, the arena's own. `names` is as `hero=start,crate=wall`. */
export async function loadMap(
  path = OWN_MAP,
  names = '',
  mode: Mode = 'tdm',
): Promise<{ level: Level; warnings: string[] }> {
  // No `file` option: it would name the level, and a save would then load only on a file of the same name.
  const result = await readTiled(await readUserFile(path), {
    names: parseNames(names),
    // In any other mode, a map's flags may be mere bunting.
    find: mode === 'ctf' ? ['flag'] : [],
    resolve: (linked) => readUserFile(isAbsolute(linked) ? linked : join(dirname(path), linked)),
  })
  if (!result.ok) throw new UsageError(`${path}: ${result.message}`)
  const { starts, bounds, tileSize } = result.level
  if (starts.length === 0) {
    const fix = 'give a tile, object or layer the name or class "start", or name yours as in --names hero=start'
    throw new UsageError(`${path}: the map has no starts; ${fix}`)
  }
  const tiles = Math.round(((bounds.max[0] - bounds.min[0]) / tileSize) * ((bounds.max[1] - bounds.min[1]) / tileSize))
  if (tiles > MAX_TILES)
    throw new UsageError(`${path}: the arena plays on up to ${MAX_TILES} tiles, and this map has ${tiles}`)
  const remarks = mode === 'ctf' ? checkFlags(result.level, path) : []
  return { level: result.level, warnings: [...result.warnings, ...remarks] }
}

/** Says which flags the map lacks, and refuses it if they would stand together. */
function checkFlags(level: Level, path: string): string[] {
  const fix = 'add objects of the class "flag" with the property team, red or blue'
  const flags = findFlags(level)
  if (distanceBetween(flags[0].position, flags[1].position) < MIN_FLAG_TILES * level.tileSize)
    throw new UsageError(`${path}: the flags must be ${MIN_FLAG_TILES} tiles apart; ${fix}`)
  return flags
    .filter((flag) => !level.flags?.includes(flag))
    .map(({ team }) => `${path}: the map has no flag of ${team}, so one stands at a base or a start; ${fix}`)
}

function parseNames(text: string): Record<string, LevelKind> {
  const pairs = text.split(',').filter((pair) => pair.trim() !== '')
  return Object.fromEntries(
    pairs.map((pair) => {
      const [label, ...rest] = pair.split('=').map((part) => part.trim())
      const kind = KINDS.find((known) => known === rest.join('='))
      if (label && kind) return [label, kind]
      throw new UsageError(`each name must be as hero=start, with one of ${KINDS.join(', ')}; got "${pair}"`)
    }),
  )
}
