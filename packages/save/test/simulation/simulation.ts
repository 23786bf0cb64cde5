import * as play from '@bitplay/gameplay'
import { addEntity, removeEntity } from 'bitecs'
import { loadWorld, saveWorld } from '../../src/index.ts'
import { POPULATION } from './actions/population.ts'
import { checkGame, checkSame, failure, insist } from './checks.ts'
import { Dice } from './dice.ts'
import { createGame, type Game } from './game.ts'
import { buildLevel } from './level.ts'
import { startMeddling } from './meddler.ts'
import { Move } from './move.ts'
import { togglePoison } from './poison.ts'
import { makeMove, makeStep, playFreely } from './turn.ts'

/** The chances are for each step. `meddling` is how many questions each kind of callback asks in one. */
const PACES = {
  full: { mostMoves: 6, reload: 0.1, dropTwin: 0, poison: 0.04, meddling: 0.3 },
  quick: { mostMoves: 400, reload: 0.002, dropTwin: 0.3, poison: 0.02, meddling: 0.05 },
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

/**
 * A world that is never interrupted, and a twin that is loaded from it again and again and gets the same moves.
 * Only the first has callbacks that ask questions. */
export class Simulation {
  readonly game: Game
  twin: Game | undefined
  steps = 0
  /** The moves in `game` that found something to do. */
  actions = 0
  poisonings = 0
  /** By kind of callback: how many questions it has asked. */
  readonly questions: Record<string, number>
  /** By action: how often it gave each answer. */
  readonly answers: Record<string, Record<string, number>> = {}
  readonly loads = { fresh: 0, running: 0 }
  private readonly dice: Dice
  private readonly pace: (typeof PACES)['full']
  private doing = () => 'set-up'

  constructor(
    readonly seed: number,
    private readonly options: SimulationOptions = {},
  ) {
    this.dice = new Dice(`simulation ${seed}`)
    this.pace = PACES[options.quick ? 'quick' : 'full']
    this.game = createGame(seed, options)
    options.setUp?.(this.game, 'uninterrupted')
    buildLevel(this.game.world)
    play.step(this.game.world, 0)
    for (let i = 0; i < 4; i++) POPULATION.join(new Move(this.game, `${seed} join ${i}`))
    this.questions = startMeddling(this.game, seed, this.pace.meddling)
  }

  /** Goes on for so many steps, and leaves no poison. It rejects at the first fault. */
  async run(steps: number): Promise<this> {
    try {
      for (let i = 0; i < steps; i++) await this.playTurn()
      if (this.game.poison) this.togglePoison(`${this.seed} ${this.steps} last`)
      return this
    } catch (cause) {
      throw failure(this.seed, `step ${this.steps}, ${this.doing()}`, cause, this.options.quick)
    }
  }

  /** The same game and level with nothing played, and with other entity ids. */
  createFreshGame(): Game {
    const game = createGame(this.seed, this.options)
    this.options.setUp?.(game, 'reloaded')
    const spare = Array.from({ length: this.dice.int(0, 30) }, () => addEntity(game.world))
    for (const eid of spare) if (this.dice.chance(0.7)) removeEntity(game.world, eid)
    buildLevel(game.world)
    return game
  }

  private async playTurn(): Promise<void> {
    const { dice, pace, game } = this
    const turn = `${this.seed} ${++this.steps}`
    const actions: string[] = []
    for (let left = dice.int(1, pace.mostMoves); left > 0; left--) {
      this.doing = () => `the move after [${actions.join(', ')}]`
      actions.push(await this.moveBoth(`${turn} ${left}`))
    }
    // Before the step, so that the save catches hits, spawns and respawns in their queues.
    this.doing = () => `reloading after ${actions.join(', ')}`
    if (!game.poison && (dice.chance(pace.reload) || (!this.twin && pace.dropTwin === 0))) await this.reload(turn)
    this.doing = () => `after ${actions.join(', ')}`
    for (const one of this.games) makeStep(one, turn)
    if (dice.chance(game.poison ? MEND_CHANCE : pace.poison)) this.togglePoison(turn)
    for (const one of this.games) insist(checkGame(one))
    if (this.twin && !game.poison) this.compare(this.twin)
    await this.options.afterStep?.(this)
  }

  private get games(): Game[] {
    return this.twin ? [this.game, this.twin] : [this.game]
  }

  private togglePoison(turn: string): void {
    if (!this.game.poison) this.poisonings++
    for (const game of this.games) togglePoison(new Move(game, `${turn} poison`))
  }

  private compare(twin: Game): void {
    insist(checkSame(this.game.world, twin.world))
    if (this.dice.chance(this.pace.dropTwin)) this.twin = undefined
  }

  private async moveBoth(seed: string): Promise<string> {
    const { action, answer } = await makeMove(this.game, seed)
    const echo = this.twin ? (await makeMove(this.twin, seed)).answer : answer
    if (echo !== answer) throw new Error(`${action} answered ${answer}, but ${echo} in the reloaded world`)
    if (answer !== 'idle') this.actions++
    const counts = (this.answers[action] ??= {})
    counts[answer] = (counts[answer] ?? 0) + 1
    return action
  }

  private async reload(turn: string): Promise<void> {
    const running = this.dice.chance(0.35) ? this.twin : undefined
    // It goes astray first, so that the load has something to undo.
    if (running) for (let i = 0; i < 3; i++) await playFreely(running, `${turn} astray ${i}`, 4)
    if (running) await makeMove(running, `${turn} astray`)
    this.twin = running ?? this.createFreshGame()
    this.loads[running ? 'running' : 'fresh']++
    const result = loadWorld(this.twin.world, saveWorld(this.game.world, { exact: true }))
    if (!result.ok) throw new Error(`the save was refused. ${result.message}`)
    if (result.unknown.length > 0) throw new Error(`the load did not know ${JSON.stringify(result.unknown)}`)
    insist(checkSame(this.game.world, this.twin.world))
  }
}
