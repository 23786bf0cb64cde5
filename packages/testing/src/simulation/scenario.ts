import type { Result } from '@bitplay/core'
import type { SimulatedGame } from './options.ts'

/** What an action came to: `ok`, `idle` if there was nothing to do, or the reason of a refusal. */
export interface Outcome {
  readonly action: string
  readonly answer: string
}

/** A request on its way. */
export interface Asked {
  readonly name: string
  /** Its arguments, for the story of a failure. */
  readonly detail?: string
  readonly answer: Promise<Result>
}

/** How often things happen. The chances are for each step. */
export interface Pace {
  /** The host's actions before a step are 1 to this many; none for 0. */
  readonly mostActions: number
  /** That the twin is loaded anew. With 0 there is no twin. */
  readonly reload: number
  /** That the twin goes until the next reload. With 0 there always is one. */
  readonly dropTwin: number
  /** That the server saves, or goes back to its last save. */
  readonly saveOrLoad: number
  /** Seconds that a step counts for on a link. */
  readonly linkStep: number
}

/** A game, and how to play it. Whatever takes a seed must do the same in equal worlds, whatever their entity ids. */
export interface Scenario<Game extends SimulatedGame> {
  readonly seed: number
  readonly pace: Pace
  /** The ids of the players that have a client. */
  readonly clients: readonly string[]
  /** The ids of those that sit at the server. */
  readonly locals?: readonly string[]
  /** Whether a client may hold entities that the server lacks, if they have no replicated state. */
  readonly clientsMakeEntities?: boolean
  /** What goes wrong in the game's callbacks is added to `faults`. */
  build(role: 'server' | 'twin' | 'client', faults: string[]): Game
  /** Makes a player that is missing. Without it, a client waits until an action has. */
  join?(game: Game, id: string): void
  /** One of the host's actions. It runs in the twin too. */
  act(game: Game, seed: string): Promise<Outcome>
  /** Steps an authority. */
  step(game: Game, seed: string): void
  /** Runs in the server and the twin, between a step and its checks. */
  afterStep?(game: Game, seed: string): void
  /** The lengths of a client's steps, for one of the server's. */
  clientSteps(seed: string): readonly number[]
  /** Makes a request for the player that sits at this world, if it finds one to make. */
  ask(game: Game, id: string, seed: string): Asked | undefined
  /** Changes one of that player's inputs, and says how. */
  steer?(game: Game, id: string, seed: string): string | undefined
  /** What is wrong with an authority, if anything. */
  check(game: Game): string | undefined
  /** The same for a client whose link is open. */
  checkClient?(game: Game): string | undefined
  /** Whether its state is broken on purpose, so that saves and comparisons must wait. */
  isPoisoned?(game: Game): boolean
  /** Ends that. */
  mend?(game: Game, seed: string): void
  /** Whether an error that net's `onError` got is meant to happen. */
  isExpected?(error: unknown, game: Game): boolean
  /** Hands a message to a world by calling `deliver`. */
  receive?(game: Game, deliver: () => void, seed: string): void
}
