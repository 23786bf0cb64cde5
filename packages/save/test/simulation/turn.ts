import * as play from '@bitplay/gameplay'
import type { Outcome } from '@bitplay/testing/engine'
import { ACTIONS } from './actions/index.ts'
import { SABOTAGE, type Game } from './game.ts'
import { Move } from './move.ts'

const NAMES = Object.keys(ACTIONS)
/** What a game does all the time. A death, a spawn or a new entity costs as much as ten of these. */
const EVERYDAY = ['walk', 'heal', 'giveItem', 'removeItem', 'transferItem', 'moveStack', 'splitStack', 'swapStacks']
const QUICK_NAMES = [...NAMES, ...EVERYDAY.flatMap((name) => Array<string>(80).fill(name))]

export function isSabotage(error: unknown): boolean {
  return error === SABOTAGE || (error instanceof AggregateError && error.errors.every(isSabotage))
}

function withThrowingListeners(game: Game, run: () => void): void {
  game.sabotaged = true
  try {
    run()
  } catch (error) {
    if (!isSabotage(error)) throw error
  } finally {
    game.sabotaged = false
  }
}

/** Makes the one move that a seed stands for. */
export async function makeMove(game: Game, seed: string): Promise<Outcome> {
  const move = new Move(game, seed)
  const action = move.pick(game.quick ? QUICK_NAMES : NAMES)
  let pending: ReturnType<(typeof ACTIONS)[string]>
  const act = () => void (pending = ACTIONS[action](move))
  try {
    // The batch lets the action enter its result in the books before a listener throws.
    if (move.chance(0.1)) withThrowingListeners(game, () => play.batch(game.world, act))
    else act()
    const result = pending instanceof Promise ? await pending : pending
    return { action, answer: !result ? 'idle' : result.ok ? 'ok' : result.reason }
  } catch (cause) {
    throw new Error(`${action} threw ${String(cause)}`, { cause })
  }
}

/** Steps by anything from no time at all to several seconds. */
export function makeStep(game: Game, seed: string): void {
  const move = new Move(game, seed)
  const seconds = move.chance(0.04) ? move.real(1, 6) : move.pick([0, 1e-7, 1 / 60, 1 / 60, 0.1, move.real(0, 0.6)])
  if (move.chance(0.1)) withThrowingListeners(game, () => play.step(game.world, seconds))
  else play.step(game.world, seconds)
}

/** A few moves and a step that nothing checks. */
export async function playFreely(game: Game, seed: string, moves: number): Promise<void> {
  for (let i = 0; i < moves; i++) await makeMove(game, `${seed} ${i}`)
  makeStep(game, seed)
}
