import {
  BagDropped,
  createResource,
  Died,
  DoorChanged,
  edit,
  getTeam,
  on,
  Respawned,
  u32,
  type Resource,
  type Values,
} from '@bitplay/gameplay'
import type { World } from 'bitecs'

export const RED = 'team.red'
export const BLUE = 'team.blue'

const TALLY = {
  kills: u32(),
  respawns: u32(),
  bagsDropped: u32(),
  bagsLooted: u32(),
  doorsOpened: u32(),
  doorsUnlocked: u32(),
  /** First spawns and respawns; those of them that an enemy saw; and deaths soon after one. */
  spawns: u32(),
  spawnsInView: u32(),
  earlyDeaths: u32(),
  /** A team scores for each death in the other team. */
  redScore: u32(),
  blueScore: u32(),
}

export type TallyResource = Resource<typeof TALLY>
export type Counts = Values<typeof TALLY>

export function count(world: World, Tally: TallyResource, what: keyof Counts): void {
  edit(world, 0, Tally)
  Tally[what][0]++
}

export function createTally(world: World): TallyResource {
  return createResource(world, 'arena.tally', TALLY, { replicate: 'all' })
}

/** Counts what happens in a match, from the events. */
export function keepTally(world: World, Tally: TallyResource): void {
  on(world, Died, ({ victim }) => {
    count(world, Tally, 'kills')
    count(world, Tally, getTeam(world, victim) === RED ? 'blueScore' : 'redScore')
  })
  on(world, Respawned, () => count(world, Tally, 'respawns'))
  on(world, BagDropped, () => count(world, Tally, 'bagsDropped'))
  on(world, DoorChanged, ({ action, by }) => {
    if (action === 'open' && by !== 0) count(world, Tally, 'doorsOpened')
    if (action === 'unlock') count(world, Tally, 'doorsUnlocked')
  })
}
