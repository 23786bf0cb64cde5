import type { Died } from '@bitplay/combat'
import {
  attach,
  batch,
  emit,
  findPlayer,
  getController,
  getPlayer,
  read,
  write,
  writeResource,
  type CoreReason,
  type Payload,
  type Result,
} from '@bitplay/core'
import { isAuthority, NOT_AUTHORITY, refuseValue } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { askForReview, Scored } from '../events.ts'
import { POINTS } from '../settings.ts'
import { isLive, matchState, NOT_PLAYING, type MatchWorld } from '../state.ts'
import { NO_TALLY, type Tally } from '../tables.ts'
import { findSide, getSide, listSides } from './sides.ts'

/** Why points cannot be given, or a round cannot be ended. */
export type ScoreReason = CoreReason | 'match.no-side' | 'match.not-playing'

export function tallyOf({ world, settings, TeamScores, PlayerScore, playerScores }: MatchWorld, side: string): Tally {
  const teams = TeamScores.byTeam[0]
  if (settings.teams.length > 0) return Object.hasOwn(teams, side) ? teams[side] : NO_TALLY
  const player = findPlayer(world, side)
  if (!playerScores.has(player)) return NO_TALLY
  return { score: PlayerScore.score[player], total: PlayerScore.total[player], wins: PlayerScore.wins[player] }
}

export function changeTally(match: MatchWorld, side: string, changes: Partial<Tally>): void {
  const { world, settings, TeamScores, PlayerScore, playerScores } = match
  const byTeam = { ...TeamScores.byTeam[0], [side]: { ...tallyOf(match, side), ...changes } }
  const player = findPlayer(world, side)
  if (settings.teams.length > 0) writeResource(world, TeamScores, { byTeam })
  else if (playerScores.has(player)) write(world, player, PlayerScore, changes)
}

/** Gives points to a side, and to the player behind `earner`, if any. */
export function award(match: MatchWorld, side: string, points: number, earner = 0): void {
  if (points === 0) return
  const { world, settings, PlayerScore, playerScores } = match
  const raised = ({ score, total }: Tally): Omit<Tally, 'wins'> => ({ score: score + points, total: total + points })
  const player = settings.teams.length > 0 ? getPlayer(world, earner) : findPlayer(world, side)
  if (settings.teams.length > 0) changeTally(match, side, raised(tallyOf(match, side)))
  if (playerScores.has(player)) write(world, player, PlayerScore, raised(read(world, player, PlayerScore)))
  emit(world, Scored, { side, points, score: tallyOf(match, side).score, player })
  askForReview(world)
}

/** Counts the death of a player. A kill of oneself or of a teammate earns nothing. */
export function countDeath(match: MatchWorld, death: Payload<typeof Died>): void {
  const { world, settings, PlayerScore, playerScores } = match
  const victim = findPlayer(world, death.victimPlayerId)
  // A pet dies under its owner's id.
  const isPlayer = death.victim === victim || getController(world, death.victim) === victim
  if (victim === 0 || !isPlayer || !isLive(match)) return
  const count = (player: number, what: 'kills' | 'deaths' | 'assists'): void => {
    if (playerScores.has(player)) write(world, player, PlayerScore, { [what]: PlayerScore[what][player] + 1 })
  }
  const isRival = (eid: number): boolean => eid !== 0 && !['', getSide(world, victim)].includes(getSide(world, eid))
  count(victim, 'deaths')
  for (const id of death.assistPlayerIds) if (isRival(findPlayer(world, id))) count(findPlayer(world, id), 'assists')
  const killer = findPlayer(world, death.killerPlayerId) || death.killer
  if (!isRival(killer) || getSide(world, victim) === '') return
  count(killer, 'kills')
  award(match, getSide(world, killer), settings.killScore, killer)
}

export function clearRoundScores(match: MatchWorld): void {
  for (const side of listSides(match)) changeTally(match, side, { score: 0 })
  for (const player of match.playerScores.list()) write(match.world, player, match.PlayerScore, { score: 0 })
}

export function clearTotals({ world, TeamScores, PlayerScore, playerScores }: MatchWorld): void {
  writeResource(world, TeamScores, { byTeam: {} })
  for (const player of playerScores.list()) attach(world, player, PlayerScore)
}

/** A side's score in this round, by its name or by anyone who plays for it. 0 for no side. */
export function getScore(world: World, side: string | number): number {
  const match = matchState(world)
  const found = findSide(match, side)
  return typeof found === 'string' ? tallyOf(match, found).score : 0
}

/** What `addScore` would answer. It changes nothing, and works on a client. */
export function checkAddScore(
  world: World,
  side: string | number,
  points: number,
): Result<{ side: string; score: number }, ScoreReason> {
  const match = matchState(world)
  const found = refuseValue('points', points, POINTS) ?? findSide(match, side)
  if (typeof found !== 'string') return found
  return isLive(match) ? { ok: true, side: found, score: tallyOf(match, found).score + points } : NOT_PLAYING
}

/** Gives a side points, or takes some. Name the side by a player or its character, and the player is credited too. */
export function addScore(
  world: World,
  side: string | number,
  points: number,
): Result<{ side: string; score: number }, ScoreReason> {
  const match = matchState(world)
  if (!isAuthority(world)) return NOT_AUTHORITY
  const result = checkAddScore(world, side, points)
  if (result.ok) batch(world, () => award(match, result.side, points, typeof side === 'number' ? side : 0))
  return result
}
