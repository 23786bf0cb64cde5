import {
  BagDropped,
  createResource,
  Died,
  DoorChanged,
  edit,
  HelpedUp,
  on,
  Respawned,
  u32,
  type Resource,
  type Values,
} from '@bitplay/gameplay'
import type { World } from 'bitecs'

const COUNTS = {
  kills: u32(),
  respawns: u32(),
  revivals: u32(),
  bagsDropped: u32(),
  bagsLooted: u32(),
  doorsOpened: u32(),
  doorsUnlocked: u32(),
  /** First spawns and respawns; those of them that an enemy saw; and deaths soon after one. */
  spawns: u32(),
  spawnsInView: u32(),
  earlyDeaths: u32(),
}

/** The first release kept its scores here. They are 0 unless such a save has just been loaded. */
const FIELDS = { ...COUNTS, redScore: u32(), blueScore: u32() }

/** What the headless summary reports. */
export type StatisticsResource = Resource<typeof FIELDS>
export type Counts = Values<typeof COUNTS>

export function count(world: World, Statistics: StatisticsResource, what: keyof Counts): void {
  edit(world, 0, Statistics)
  Statistics[what][0]++
}

export function createStatistics(world: World): StatisticsResource {
  return createResource(world, 'arena.tally', FIELDS)
}

/** Counts what happens in a match, from the events. */
export function keepStatistics(world: World, Statistics: StatisticsResource): void {
  on(world, Died, () => count(world, Statistics, 'kills'))
  on(world, Respawned, () => count(world, Statistics, 'respawns'))
  on(world, HelpedUp, () => count(world, Statistics, 'revivals'))
  on(world, BagDropped, () => count(world, Statistics, 'bagsDropped'))
  on(world, DoorChanged, ({ action, by }) => {
    if (action === 'open' && by !== 0) count(world, Statistics, 'doorsOpened')
    if (action === 'unlock') count(world, Statistics, 'doorsUnlocked')
  })
}
