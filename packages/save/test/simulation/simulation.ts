import * as play from '@bitplay/gameplay'
import { Dice, Simulator, type Scenario } from '@bitplay/testing/engine'
import { addEntity, removeEntity } from 'bitecs'
import { POPULATION } from './actions/population.ts'
import { checkGame, failure } from './checks.ts'
import { createGame, type Game } from './game.ts'
import { buildLevel } from './level.ts'
import { startMeddling } from './meddler.ts'
import { Move } from './move.ts'
import { togglePoison } from './poison.ts'
import { makeMove, makeStep } from './turn.ts'

/** The chances are for each step. `meddling` is how many questions each kind of callback asks in one. */
const PACES = {
  full: { mostActions: 6, reload: 0.1, dropTwin: 0, poison: 0.04, meddling: 0.3 },
  quick: { mostActions: 400, reload: 0.002, dropTwin: 0.3, poison: 0.02, meddling: 0.05 },
}
const MEND_CHANCE = 0.2

/** What a hook throws is reported with the seed. */
export interface SimulationOptions {
  /** Makes more moves in a step, checks only what is cheap, and has a twin only now and then. */
  quick?: boolean
  /** Runs for each world, after the installs and before its level is built. Declare the same state in both roles. */
  setUp?(game: Game, role: 'uninterrupted' | 'reloaded'): void
  /** Runs after each step and its checks. */
  afterStep?(simulation: Simulation): void | Promise<void>
}

/** What our game does and checks, with clients or without. */
export function rulesFor(poisonChance: number, mendChance: number) {
  return {
    act: makeMove,
    step: makeStep,
    check: checkGame,
    isPoisoned: (game: Game) => game.poison !== undefined,
    mend: (game: Game, seed: string) => togglePoison(new Move(game, seed)),
    afterStep(game: Game, seed: string): void {
      const move = new Move(game, `${seed} poison`)
      if (move.chance(game.poison ? mendChance : poisonChance)) togglePoison(move)
    },
  }
}

/** Ends set-up, and lets the first players in. */
export function populate<G extends Game>(game: G, seed: number): G {
  play.step(game.world, 0)
  for (let i = 0; i < 4; i++) POPULATION.join(new Move(game, `${seed} join ${i}`))
  return game
}

function createScenario(seed: number, options: SimulationOptions): Scenario<Game> {
  const pace = PACES[options.quick ? 'quick' : 'full']
  const dice = new Dice(`ids ${seed}`)
  return {
    ...rulesFor(pace.poison, MEND_CHANCE),
    seed,
    pace: { ...pace, saveOrLoad: 0, linkStep: 0 },
    clients: [],
    clientSteps: () => [],
    ask: () => undefined,
    build(role) {
      const game = createGame(seed, options)
      options.setUp?.(game, role === 'server' ? 'uninterrupted' : 'reloaded')
      const spare = Array.from({ length: role === 'server' ? 0 : dice.int(0, 30) }, () => addEntity(game.world))
      for (const eid of spare) if (dice.chance(0.7)) removeEntity(game.world, eid)
      buildLevel(game.world)
      return role === 'server' ? populate(game, seed) : game
    },
  }
}

/** Our game in a world that is never interrupted, and in its twin. Only the first has callbacks that ask questions. */
export class Simulation extends Simulator<Game> {
  readonly game = this.server
  poisonings = 0
  /** By kind of callback: how many questions it has asked. */
  readonly questions: Record<string, number>

  constructor(
    readonly seed: number,
    private readonly options: SimulationOptions = {},
  ) {
    super(createScenario(seed, options))
    this.questions = startMeddling(this.game, seed, PACES[options.quick ? 'quick' : 'full'].meddling)
  }

  /** Goes on for so many steps, and leaves no poison. It rejects at the first fault. */
  async run(steps: number): Promise<this> {
    let done: string[] = []
    this.onMove = (words) => done.push(words)
    try {
      for (let i = 0; i < steps; i++) {
        const wasClean = !this.game.poison
        done = []
        for (const move of this.planStep()) await this.play(move)
        if (wasClean && this.game.poison) this.poisonings++
        await this.options.afterStep?.(this)
      }
      await this.play(this.planEnd())
      return this
    } catch (cause) {
      throw failure(this.seed, `step ${this.steps}, after [${done.join(', ')}]`, cause, this.options.quick)
    }
  }

  /** The same game and level with nothing played, and with other entity ids. */
  createFreshGame(): Game {
    return this.build('twin')
  }
}
