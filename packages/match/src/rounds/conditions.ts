import { checkCanAct, getCharacter, getPlayers, writeResource } from '@bitplay/core'
import { checkOptions, checkValue, deferError, is, mustBe, show, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { tallyOf } from '../scores/scores.ts'
import { getSide } from '../scores/sides.ts'
import { matchState, type MatchWorld } from '../state.ts'
import { findLeader, type WinCondition } from './decide.ts'

const CHECKS: Checks<WinCondition> = { name: is.required(is.name), ends: is.function, rank: is.function }

/**
 * Adds a way to win a round. The condition that ends a round ranks the sides first, and the others break ties in
 * the order they were added, after the built-in ones. Returns the function that removes it.
 */
export function addWinCondition(world: World, condition: WinCondition): () => void {
  const { conditions } = matchState(world)
  checkValue('addWinCondition', 'the condition', condition, is.object)
  checkOptions('addWinCondition', condition, CHECKS)
  const { name, ends, rank } = condition
  if (!ends && !rank) throw new Error(`addWinCondition: ${show(name)} needs ends, rank or both`)
  // A faulty condition is reported, and must not stop the clock of the match.
  const ask = <T>(field: string, callback: () => T, fallback: T): T => {
    try {
      const answer = callback()
      if (typeof answer === typeof fallback && !Number.isNaN(answer)) return answer
      throw new Error(
        mustBe(`the answer of ${field} in the win condition ${show(name)}`, `a ${typeof fallback}`, answer),
      )
    } catch (error) {
      deferError(world, error)
      return fallback
    }
  }
  return conditions.add({
    name,
    ends: ends && ((sides) => ask('ends', () => ends(sides), false)),
    rank: rank && ((side) => ask('rank', () => rank(side), 0)),
  })
}

export function addBuiltInConditions(match: MatchWorld): void {
  const { world, settings, Referee } = match
  if (settings.elimination) {
    addWinCondition(world, {
      name: 'elimination',
      ends: () => Referee.hadRivals[0] === 1 && [...countStanding(world).values()].filter(Boolean).length <= 1,
      rank: (side) => countStanding(world).get(side) ?? 0,
    })
  }
  const rank = (side: string): number => tallyOf(match, side).score
  // Sides that reach the limit together play on.
  const ends = (sides: readonly string[]): boolean =>
    sides.some((side) => rank(side) >= settings.scoreLimit) && findLeader(sides, [rank]) !== ''
  addWinCondition(world, { name: 'score', ends, rank })
}

/** Notes that a second side has come, so that a player who waits alone does not win round after round. */
export function noteRivals({ world, settings, Referee }: MatchWorld): void {
  if (settings.elimination && Referee.hadRivals[0] === 0 && countStanding(world).size > 1)
    writeResource(world, Referee, { hadRivals: true })
}

/** For each side that has a player with a character: how many of those can act. */
function countStanding(world: World): Map<string, number> {
  const counts = new Map<string, number>()
  for (const player of getPlayers(world)) {
    const side = getSide(world, player)
    if (side === '' || getCharacter(world, player) === 0) continue
    counts.set(side, (counts.get(side) ?? 0) + Number(checkCanAct(world, player).ok))
  }
  return counts
}
