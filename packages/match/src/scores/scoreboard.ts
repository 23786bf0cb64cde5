import { getPlayerId, read } from '@bitplay/core'
import type { World } from 'bitecs'
import { matchState } from '../state.ts'
import type { Tally } from '../tables.ts'
import { tallyOf } from './scores.ts'
import { getSide, listSides } from './sides.ts'

/** A side's line of the scoreboard. */
export interface SideStanding extends Tally {
  /** A team, or in a match without teams a player's id. */
  readonly side: string
}

/** A player's line of the scoreboard. The counts are of all rounds. */
export interface PlayerStanding extends Omit<SideStanding, 'wins'> {
  /** The entity. */
  readonly player: number
  /** Its id. */
  readonly playerId: string
  /** Of players of other sides. */
  readonly kills: number
  /** By any cause. */
  readonly deaths: number
  /** In kills of players of other sides. */
  readonly assists: number
}

/** What `getScoreboard` answers. */
export interface Scoreboard {
  /** By rounds won, then by score in this round, then by total. */
  readonly sides: readonly SideStanding[]
  /** By total, then by kills, then by fewest deaths, then by id. One that plays for no side has `''`. */
  readonly players: readonly PlayerStanding[]
}

/** The sides and the players, best first, in the same order on every machine. */
export function getScoreboard(world: World): Scoreboard {
  const match = matchState(world)
  const sides = listSides(match).map((side) => ({ side, ...tallyOf(match, side) }))
  const players = match.playerScores.list().map((player) => {
    const { score, total, kills, deaths, assists } = read(world, player, match.PlayerScore)
    const names = { player, playerId: getPlayerId(world, player), side: getSide(world, player) }
    return { ...names, score, total, kills, deaths, assists }
  })
  // A client's entities are of other ages than the server's, so the last tie goes by name.
  const byName = (a: string, b: string): number => (a < b ? -1 : 1)
  return {
    sides: sides.sort((a, b) => b.wins - a.wins || b.score - a.score || b.total - a.total || byName(a.side, b.side)),
    players: players.sort(
      (a, b) => b.total - a.total || b.kills - a.kills || a.deaths - b.deaths || byName(a.playerId, b.playerId),
    ),
  }
}
