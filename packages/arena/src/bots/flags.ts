import { getPosition, getTeam, type Position } from '@bitplay/gameplay'
import { getFlagState, matchOf } from '@bitplay/match'
import type { Arena } from '../game/arena.ts'
import { oldestFirst } from '../game/oldest-first.ts'
import type { Fighter } from './run-bots.ts'

/** Where the flags send a bot. An urgent run comes before a teammate in need. */
interface FlagRun {
  readonly to: Position
  readonly isUrgent: boolean
}

/**
 * A carrier runs home, and the others after their own flag if that is away. Otherwise every other bot of a team goes for
 * the enemy's flag, or escorts it, and the rest fight as in any match.
 */
export function findFlagRun({ world, Bot }: Arena, { eid }: Fighter): FlagRun | undefined {
  const { Flag } = matchOf(world)
  const team = getTeam(world, eid)
  const flags = oldestFirst(world, Flag)
  const own = flags.find((flag) => getFlagState(world, flag)?.team === team)
  const prize = flags.find((flag) => flag !== own)
  if (own === undefined || prize === undefined) return undefined
  if (Flag.carrier[prize] === eid) return { to: [Flag.homeX[own], Flag.homeY[own]], isUrgent: true }
  if (getFlagState(world, own)?.status !== 'home') return { to: getPosition(world, own)!, isUrgent: true }
  const squad = oldestFirst(world, Bot).filter((bot) => getTeam(world, bot) === team)
  return squad.indexOf(eid) % 2 === 0 ? { to: getPosition(world, prize)!, isUrgent: false } : undefined
}
