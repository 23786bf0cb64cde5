import type { Tally } from '../tables.ts'

/** A way to win a round. Its callbacks run on the authority, at least once in each step, and must change nothing. */
export interface WinCondition {
  /** The `cause` of a round that it ends. */
  readonly name: string
  /** Whether the round ends now. Default: never, so that it only breaks ties. */
  readonly ends?: (sides: readonly string[]) => boolean
  /** How well a side has done: the highest wins. Default: all alike. */
  readonly rank?: (side: string) => number
}

/** The one best side, where each ranking breaks the ties of those before it. `''` for a tie. */
export function findLeader(sides: readonly string[], rankings: readonly ((side: string) => number)[]): string {
  let leaders = sides
  for (const rank of rankings) {
    const ranks = leaders.map(rank)
    const best = ranks.reduce((a, b) => Math.max(a, b), -Infinity)
    leaders = leaders.filter((_, i) => ranks[i] === best)
  }
  return leaders.length === 1 ? leaders[0] : ''
}

/** Who has won the match, by rounds and then by total: `''` for a draw, and `undefined` while it is open. */
export function decideMatch(
  sides: readonly string[],
  tallyOf: (side: string) => Tally,
  roundsLeft: number,
): string | undefined {
  const winsOf = (side: string): number => tallyOf(side).wins
  const [first = 0, second = 0] = sides.map(winsOf).sort((a, b) => b - a)
  // A side that plays alone, as against the level, has nobody to outrun, and so plays every round.
  if (roundsLeft > 0 && (sides.length < 2 || first <= second + roundsLeft)) return undefined
  // A match of one round that was drawn is drawn, whatever the scores.
  return first === 0 ? '' : findLeader(sides, [winsOf, (side) => tallyOf(side).total])
}
