import { getPlayers, getTime, readResource, step } from '@bitplay/gameplay'
import { loadWorld, saveWorld } from '@bitplay/save'
import { record, replay } from '@bitplay/testing'
import { setImmediate } from 'node:timers/promises'
import type { Arena } from '../game/arena.ts'
import { addBot } from '../game/fighters.ts'
import { createArena, TICK } from '../game/match.ts'
import { checkWritable, readUserFile, writeUserFile } from './files.ts'
import { explain, UsageError } from './flags.ts'
import { loadMap } from './load-map.ts'
import { catchUp, RETIRED } from './old-saves.ts'
import { HELP, parseOptions, type Options } from './options.ts'
import { followFeed, formatSummary, formatTime, summarize } from './report.ts'

const PROGRESS_MILLISECONDS = 2000
/** Steps: a recording keeps the state of each second. */
const CHECK_EVERY = 30

/** Where the command's lines go: its results, and its remarks, which must stay out of piped results. */
export interface Terminal {
  print: (line: string) => void
  remark: (line: string) => void
}

/** Runs the command, and returns its exit code. */
export async function play(args: string[], terminal: Terminal): Promise<number> {
  try {
    const options = parseOptions(args)
    terminal.print(options.help ? HELP : await playMatch(options, terminal))
    return 0
  } catch (error) {
    terminal.remark(explain('arena', error))
    return 1
  }
}

async function playMatch(options: Options, terminal: Terminal): Promise<string> {
  const { seconds, json } = options
  const { level, warnings } = await loadMap(options.map, options.names, options.mode)
  for (const warning of warnings) terminal.remark(`arena: warning: ${warning}`)
  const arena = createArena(level, { ...options, endless: true })
  if (options.load !== undefined) await resume(arena, options.load, terminal)
  else if (options.replay === undefined) addBots(arena, options)
  for (const path of [options.save, options.record]) if (path !== undefined) await checkWritable(path)
  if (!json) followFeed(arena, terminal.print)
  const recorder = options.record === undefined ? undefined : record(arena.world, { checkEvery: CHECK_EVERY })
  if (options.replay === undefined) await runUntil(arena, seconds, terminal)
  else await playAgain(arena, options.replay)
  if (recorder) await writeUserFile(options.record!, recorder.stop())
  if (options.save !== undefined) await writeUserFile(options.save, saveWorld(arena.world, { exact: true }))
  const summary = summarize(arena)
  return json ? JSON.stringify(summary) : `\n${formatSummary(summary)}`
}

async function resume(arena: Arena, path: string, terminal: Terminal): Promise<void> {
  const asked = readResource(arena.world, arena.Match)
  const result = loadWorld(arena.world, await readUserFile(path))
  if (!result.ok) throw new UsageError(`${path}: ${result.message}`)
  checkSameMatch(arena, asked, path)
  catchUp(arena)
  for (const { kind, name } of result.unknown.filter(({ name }) => !RETIRED.includes(name)))
    terminal.remark(`arena: warning: ${path} has the unknown ${kind} ${name}`)
}

/** Walls and settings are no state, so a file of another map or mode would load, and leave its bots standing in walls. */
function checkSameMatch({ world, Match }: Arena, asked: { ground: number; mode: string }, path: string): void {
  const { ground, mode } = readResource(world, Match)
  if (ground !== asked.ground || getPlayers(world).length === 0)
    throw new UsageError(`${path}: this is no match on this map; give the map that it was played on`)
  if (mode !== asked.mode) throw new UsageError(`${path}: this match was played with --mode ${mode}; give that again`)
}

async function playAgain(arena: Arena, path: string): Promise<void> {
  const { world } = arena
  const asked = readResource(world, arena.Match)
  const bytes = await readUserFile(path)
  const start = replay(world, bytes, { steps: 0 })
  if (start.ok) checkSameMatch(arena, asked, path)
  const result = start.ok ? replay(world, bytes) : start
  if (!result.ok) throw new UsageError(`${path}: ${result.message}`)
  if (result.errors.length > 0) throw result.errors[0]
}

function addBots(arena: Arena, { bots, map }: Options): void {
  for (let index = 0; index < bots; index++) {
    const added = addBot(arena, index)
    if (!added.ok) throw new UsageError(`${map}: the map needs a start for the red and the blue team. ${added.message}`)
  }
}

async function runUntil({ world }: Arena, seconds: number, terminal: Terminal): Promise<void> {
  const start = getTime(world)
  let shownAt = performance.now()
  for (let steps = Math.ceil(seconds / TICK - 1e-6); steps > 0; steps--) {
    step(world, TICK)
    if (performance.now() - shownAt < PROGRESS_MILLISECONDS) continue
    const time = getTime(world) - start
    terminal.remark(`… ${formatTime(time)} of ${formatTime(seconds)} played (${Math.floor((100 * time) / seconds)}%)`)
    // Lets a pipe drain, or say that its reader has gone.
    await setImmediate()
    shownAt = performance.now()
  }
}
