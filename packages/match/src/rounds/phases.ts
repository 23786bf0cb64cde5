import { emit, getTime, writeResource } from '@bitplay/core'
import { resetLevel } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import { askForReview, MatchChanged, MatchEnded, RoundEnded, RoundStarted } from '../events.ts'
import { freezePoints, resetPoints } from '../objectives/capture-points.ts'
import { resetFlags } from '../objectives/flags.ts'
import { changeTally, clearRoundScores, clearTotals, tallyOf } from '../scores/scores.ts'
import { listSides } from '../scores/sides.ts'
import { isLive, phaseOf, type MatchWorld } from '../state.ts'
import type { MatchPhase } from '../tables.ts'
import { noteRivals } from './conditions.ts'
import { decideMatch, findLeader, type WinCondition } from './decide.ts'
import { restartPlayers } from './players.ts'

export function enterPhase(match: MatchWorld, phase: MatchPhase, seconds: number, round: number, winner = ''): void {
  const { world } = match
  const endsAt = roundTime(getTime(world) + seconds)
  writeResource(world, match.MatchState, { phase, round, endsAt, winner })
  writeResource(world, match.Referee, { phaseAt: endsAt })
  emit(world, MatchChanged, { phase, round })
}

export function beginRound(match: MatchWorld, round: number): void {
  const { world, settings, points, flags } = match
  if (round === 1) clearTotals(match)
  else clearRoundScores(match)
  resetLevel(world, { keep: (eid) => points.has(eid) || flags.has(eid) || !!settings.keep?.(eid) })
  resetPoints(match)
  resetFlags(match)
  writeResource(world, match.Referee, { hadRivals: false })
  enterPhase(match, 'playing', settings.roundTime, round)
  restartPlayers(world)
  emit(world, RoundStarted, { round })
  askForReview(world)
}

export function finishRound(match: MatchWorld, winner: string, cause: string): void {
  const { world, settings } = match
  const round = match.MatchState.round[0]
  if (winner !== '') changeTally(match, winner, { wins: tallyOf(match, winner).wins + 1 })
  freezePoints(match)
  emit(world, RoundEnded, { round, winner, cause })
  const champion = decideMatch(listSides(match), (side) => tallyOf(match, side), settings.rounds - round)
  if (champion === undefined) return enterPhase(match, 'roundOver', settings.roundBreak, round, winner)
  enterPhase(match, 'over', Infinity, round, champion)
  emit(world, MatchEnded, { winner: champion })
}

/** The side that would win the round now, or `''`. `first` ranks before the other conditions. */
export function findRoundLeader(match: MatchWorld, first?: WinCondition): string {
  const rankings = [first, ...match.conditions.list].flatMap((condition) => condition?.rank ?? [])
  return findLeader(listSides(match), rankings)
}

/** Ends the phase, if its time is up or a condition says so. */
export function reviewPhase(match: MatchWorld): void {
  const { world, settings, MatchState } = match
  const isTimeUp = getTime(world) >= MatchState.endsAt[0]
  const [phase, round] = [phaseOf(match), MatchState.round[0]]
  if (!isLive(match)) return isTimeUp && phase !== 'over' ? beginRound(match, round + 1) : undefined
  noteRivals(match)
  const sides = listSides(match)
  const met = match.conditions.list.find(({ ends }) => ends?.(sides))
  if (met) return finishRound(match, findRoundLeader(match, met), met.name)
  if (!isTimeUp && phase === 'playing') return
  const leader = findRoundLeader(match)
  if (phase === 'overtime') return leader !== '' || isTimeUp ? finishRound(match, leader, 'overtime') : undefined
  if (leader === '' && settings.overtime > 0) enterPhase(match, 'overtime', settings.overtime, round)
  else finishRound(match, leader, 'time')
}
