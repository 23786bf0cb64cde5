import type { Mode } from '../game/modes.ts'
import { parseCount, parseModeFlag, readFlags, UsageError } from './flags.ts'

export interface Options {
  /** `undefined` for the arena's own map. */
  map: string | undefined
  /** The map's own words, as `hero=start,crate=wall`. */
  names: string | undefined
  mode: Mode
  bots: number
  seconds: number
  seed: string
  randomStarts: boolean
  ignoreGrenades: boolean
  /** Files: the match to go on with, and where to keep this one. */
  load: string | undefined
  save: string | undefined
  /** Files: where to keep a recording of this match, and the recording to play in place of one. */
  record: string | undefined
  replay: string | undefined
  json: boolean
  help: boolean
}

const MAX_BOTS = 1000
const MAX_SECONDS = 1_000_000

export const HELP = `Plays a match between two teams of bots, as fast as it can.

Usage: npm start -- [map] [options]

  map              a Tiled map with starts, as JSON or TMX; default: the arena's own
  --names LIST     the map's own words for things, such as hero=start,crate=wall
  --mode M         tdm for team deathmatch, or ctf for capture the flag; default tdm
  --bots N         the bots in both teams together, 2 to ${MAX_BOTS}; default 8
  --seconds S      the length of the match in game time; default 120
  --seed X         any text; one seed gives one match; default 1
  --random-starts  spawns at any free start, to compare with the safest
  --ignore-grenades
                   spawns even beside a lit grenade, to compare with avoiding them
  --save FILE      saves the match when it ends
  --load FILE      plays on from a save, for S more seconds; give its map, mode and spawn flags again
  --record FILE    records the match
  --replay FILE    plays a recording again, and checks it; give its map, mode and spawn flags again
  --json           prints only the summary, as JSON
  --help           prints this`

const FLAGS = {
  names: { type: 'string' },
  mode: { type: 'string' },
  bots: { type: 'string' },
  seconds: { type: 'string' },
  seed: { type: 'string' },
  'random-starts': { type: 'boolean' },
  'ignore-grenades': { type: 'boolean' },
  load: { type: 'string' },
  save: { type: 'string' },
  record: { type: 'string' },
  replay: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const

export function parseOptions(args: string[]): Options {
  const { values, positionals } = readFlags(args, FLAGS, true)
  if (positionals.length > 1)
    throw new UsageError(`expected one map, got ${positionals.length}: ${positionals.join(', ')}`)
  const fixed = ['bots', 'seed'].find((flag) => values.load !== undefined && flag in values)
  if (fixed) throw new UsageError(`--${fixed} cannot go with --load, since the save has its own`)
  const recorded = ['bots', 'seed', 'seconds', 'load'].find((flag) => values.replay !== undefined && flag in values)
  if (recorded) throw new UsageError(`--${recorded} cannot go with --replay, since the recording decides that`)
  return {
    map: positionals.at(0),
    names: values.names,
    mode: parseModeFlag(values.mode ?? 'tdm'),
    bots: parseCount('--bots', values.bots ?? '8', 2, MAX_BOTS),
    seconds: parseSeconds(values.seconds ?? '120'),
    seed: values.seed ?? '1',
    randomStarts: values['random-starts'] === true,
    ignoreGrenades: values['ignore-grenades'] === true,
    load: values.load,
    save: values.save,
    record: values.record,
    replay: values.replay,
    json: values.json === true,
    help: values.help === true,
  }
}

function parseSeconds(text: string): number {
  const seconds = Number(text)
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds
  throw new UsageError(`--seconds must be a number above 0, up to ${MAX_SECONDS}, got "${text}"`)
}
