import type { Result } from '@bitplay/core'
import { is, type Check, type Checks } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { Dice } from './dice.ts'

/** What `build` returns: a world, with whatever else your invariants and actions need of it. */
export interface SimulatedGame {
  /** With the packages installed and the level built, and without players. */
  readonly world: World
}

/** What `build` is given. Pass all of it on as core's options. */
export interface BuildOptions {
  /** False for a client. */
  readonly authority: boolean
  /** The simulation's seed. */
  readonly seed: number
  /** Takes debug mode's findings, such as a write that was not announced. */
  readonly debug: (message: string) => void
}

/** Something that must always hold. It fails by returning `false` or a sentence, or by throwing. It must change nothing. */
export type Invariant<Game> = (game: Game) => boolean | string | undefined | void

/** The options of `simulate`. */
export interface SimulateOptions<Game extends SimulatedGame = SimulatedGame> {
  /** Makes a world. It runs many times, and the worlds must share nothing that changes. */
  build: (core: BuildOptions) => Game
  /** Decides all that happens. Default 1. */
  seed?: number
  /** How many steps it plays. Default 300. */
  steps?: number
  /** Seconds in a step. Default 0.05. */
  dt?: number
  /** How many players, each with a client: `p1`, `p2` and so on. With 0, `p1` plays on the authority. Default 2. */
  clients?: number
  /** Makes the player with this id, on the authority. Default: `addPlayer` on a new entity. */
  join?: (game: Game, id: string) => unknown
  /** By name: what must hold on the authority after each step. */
  invariants?: Readonly<Record<string, Invariant<Game>>>
  /** By name: what must hold on each connected client after each step. */
  clientInvariants?: Readonly<Record<string, Invariant<Game>>>
  /** By name: what the host does between steps. Each must draw only from `dice`, and not depend on entity ids. */
  actions?: Readonly<Record<string, (game: Game, dice: Dice) => Result | void>>
  /**
   * By the name of a request or an input: its values, drawn in the world that the player sits at. The fields left out
   * are drawn at random, and `undefined` sends nothing. It may be asked many times for one request. Default: all are drawn at random.
   */
  args?: Readonly<Record<string, (game: Game, player: number, dice: Dice) => object | undefined>>
  /** How many shorter runs may be tried to shrink a failure. Default 200. */
  shrinks?: number
}

const FUNCTIONS: Check = {
  expected: 'an object of functions by name',
  test: (value) => is.object.test(value) && Object.values(value).every(is.function.test),
}

export const CHECKS: Checks<SimulateOptions> = {
  build: is.required(is.function),
  seed: is.number,
  steps: is.integer(0, 1e7),
  dt: is.positive,
  clients: is.integer(0, 1000),
  join: is.function,
  invariants: FUNCTIONS,
  clientInvariants: FUNCTIONS,
  actions: FUNCTIONS,
  args: FUNCTIONS,
  shrinks: is.integer(0, 1e6),
}
