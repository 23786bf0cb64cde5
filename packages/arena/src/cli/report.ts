import { Died, DoorChanged, getPlayerId, getPlayers, getTime, on, readResource } from '@bitplay/gameplay'
import { FlagCaptured, FlagReturned, FlagTaken, getScore } from '@bitplay/match'
import { hashWorld } from '@bitplay/save'
import type { Arena } from '../game/arena.ts'
import { verbOf } from '../game/kill-feed.ts'
import { BLUE, RED, type Mode } from '../game/modes.ts'
import { EARLY_SECONDS } from '../game/spawn-quality.ts'
import type { Counts } from '../game/statistics.ts'

/** What `--json` prints. */
interface Summary extends Counts {
  seed: string
  mode: Mode
  bots: number
  seconds: number
  /** The deaths in the other team or, in capture the flag, the captures. */
  redScore: number
  blueScore: number
  /** From 0 to 1: `spawnsInView` of `spawns`, and `earlyDeaths` of `kills`. */
  spawnsInViewShare: number
  earlyDeathShare: number
  /** Of the whole world at the end. */
  hash: string
}

export function summarize({ world, Statistics, Match }: Arena): Summary {
  const counts = readResource(world, Statistics)
  const { seed, mode } = readResource(world, Match)
  return {
    seed,
    mode,
    bots: getPlayers(world).length,
    seconds: getTime(world),
    ...counts,
    redScore: getScore(world, RED),
    blueScore: getScore(world, BLUE),
    spawnsInViewShare: shareOf(counts.spawnsInView, counts.spawns),
    earlyDeathShare: shareOf(counts.earlyDeaths, counts.kills),
    hash: hashWorld(world),
  }
}

function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((part / whole) * 1000) / 1000
}

function formatShare(share: number): string {
  return `${(share * 100).toFixed(1)}%`
}

/** Seconds as minutes and seconds. */
export function formatTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`
}

/** Prints a line for each kill, each door that is unlocked, and what is done with a flag. */
export function followFeed({ world, level, placed }: Arena, print: (line: string) => void): void {
  const say = (text: string): void => print(`${formatTime(getTime(world)).padStart(6)}  ${text}`)
  on(world, Died, ({ killerPlayerId: killer, victimPlayerId: victim, assistPlayerIds: assists, type }) => {
    const help = assists.length > 0 ? ` (with ${assists.join(', ')})` : ''
    say(killer === '' || killer === victim ? `${victim} died` : `${killer} ${verbOf(type)} ${victim}${help}`)
  })
  on(world, DoorChanged, ({ action, by, door }) => {
    if (action === 'unlock') say(`${getPlayerId(world, by)} unlocked ${level.doors[placed.doors.indexOf(door)].id}`)
  })
  const sayFlag =
    (verb: string) =>
    ({ by, team }: { by: number; team: string }): void => {
      if (by !== 0) say(`${getPlayerId(world, by)} ${verb} the ${team.replace('team.', '')} flag`)
    }
  on(world, FlagTaken, sayFlag('took'))
  on(world, FlagReturned, sayFlag('returned'))
  on(world, FlagCaptured, sayFlag('captured'))
}

export function formatSummary(summary: Summary): string {
  const { redScore, blueScore } = summary
  const outcome = redScore === blueScore ? 'A draw' : `${redScore > blueScore ? 'Red' : 'Blue'} wins`
  const rows: [string, number | string][] = [
    ['kills', summary.kills],
    ['respawns', summary.respawns],
    ['revivals', summary.revivals],
    ['bags dropped', summary.bagsDropped],
    ['bags looted', summary.bagsLooted],
    ['doors opened', summary.doorsOpened],
    ['doors unlocked', summary.doorsUnlocked],
    ["spawns in an enemy's view", formatShare(summary.spawnsInViewShare)],
    [`deaths within ${EARLY_SECONDS} s of a spawn`, formatShare(summary.earlyDeathShare)],
    ['hash', summary.hash],
  ]
  return [
    `${outcome}: red ${redScore}, blue ${blueScore} (${summary.bots} bots, ${formatTime(summary.seconds)}, seed ${summary.seed})`,
    ...rows.map(([name, value]) => `  ${name.padEnd(29)}${String(value).padStart(16)}`),
  ].join('\n')
}
