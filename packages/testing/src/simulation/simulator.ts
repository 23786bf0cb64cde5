import { findPlayer } from '@bitplay/core'
import { netState } from '@bitplay/net/engine'
import { saveWorld } from '@bitplay/save'
import { insist } from './checks.ts'
import { describeError } from './describe.ts'
import { Dice } from './dice.ts'
import { planStep, type Move } from './moves.ts'
import type { SimulatedGame } from './options.ts'
import type { Asked, Scenario } from './scenario.ts'
import { Seat } from './seat.ts'
import { resolvePromises, settle } from './settle.ts'
import { loadWhole, Twin } from './twin.ts'

const RUNNING_TWIN_CHANCE = 0.35
const SAVE_CHANCE = 0.4

/** Plays a scenario on a server, with clients on bad links and a twin that is loaded from it again and again. */
export class Simulator<Game extends SimulatedGame> {
  readonly server: Game
  readonly seats: readonly Seat<Game>[]
  /** What callbacks saw that cannot be. */
  readonly faults: string[] = []
  /** By action or request: how often it gave each answer. */
  readonly answers: Record<string, Record<string, number>> = {}
  /** `loads` are the server's; `shown` and `hidden` count the rows in the `views` that were checked. */
  readonly tally = { loads: 0, freshWorlds: 0, reconnections: 0, views: 0, shown: 0, hidden: 0 }
  /** The twin's loads. */
  readonly loads = { fresh: 0, running: 0 }
  steps = 0
  /** The server's actions that found something to do. */
  actions = 0
  /** What it was at, for the message of a failure. */
  doing = 'set-up'
  /** Is told each move that did something, in words. */
  onMove?: (words: string) => void
  private readonly twin: Twin<Game>
  private readonly dice: Dice
  private planned = 0
  private save: Uint8Array | undefined

  constructor(readonly scenario: Scenario<Game>) {
    this.dice = new Dice(`simulation ${scenario.seed}`)
    this.server = this.build('server')
    this.twin = new Twin(this.server.world, this.faults)
    this.seats = scenario.clients.map((id) => new Seat(this, id))
  }

  /** The moves of the next step. */
  planStep(): Move[] {
    return planStep(this.scenario, this.dice, ++this.planned)
  }

  /** The move that a run ends with. */
  planEnd(): Move {
    return { kind: 'settle', seed: `${this.scenario.seed} ${this.planned} end` }
  }

  /** Rejects at the first fault. */
  async play(move: Move): Promise<void> {
    const { kind, seed } = move
    this.doing = 'player' in move ? `client ${move.player}` : kind === 'settle' ? 'settling' : 'on the server'
    if (kind === 'act') await this.act(seed)
    else if (kind === 'saveOrLoad') await this.saveOrLoad(seed)
    else if (kind === 'reload') await this.reload(seed)
    else if (kind === 'step') await this.step(seed)
    else if (kind === 'settle') await this.settle(seed)
    else if ('player' in move) await this.playAs(move)
    insist(this.faults.at(0))
  }

  build(role: 'server' | 'twin' | 'client'): Game {
    const game = this.scenario.build(role, this.faults)
    const net = netState(game.world)
    const onError = (error: unknown): void => {
      if (!this.scenario.isExpected?.(error, game))
        this.faults.push(`handling a message threw: ${describeError(error)}`)
    }
    net.settings = { ...net.settings, onError }
    return game
  }

  /** Counts a request's answer when it comes, and gives the words for the request. */
  follow({ name, detail, answer }: Asked, then?: (answer: string) => void): string {
    answer.then(
      (result) => {
        this.count(name, result.ok ? 'ok' : result.reason)
        then?.(result.ok ? 'ok' : result.reason)
      },
      (error: unknown) => this.faults.push(`${name} threw: ${describeError(error)}`),
    )
    return `asks ${name}${detail === undefined ? '' : ` ${detail}`}`
  }

  private get games(): Game[] {
    return this.twin.game ? [this.server, this.twin.game] : [this.server]
  }

  private get isPoisoned(): boolean {
    return this.scenario.isPoisoned?.(this.server) === true
  }

  private count(name: string, answer: string): void {
    const counts = (this.answers[name] ??= {})
    counts[answer] = (counts[answer] ?? 0) + 1
  }

  private inBoth<T>(run: (game: Game) => T | Promise<T>): Promise<[T, T]> {
    return this.twin.echo(this.server, run)
  }

  private async act(seed: string): Promise<void> {
    const [{ action, answer }, echo] = await this.inBoth((game) => this.scenario.act(game, seed))
    this.doing = `after ${action}`
    this.onMove?.(`the host does ${action}`)
    if (echo.answer !== answer)
      throw new Error(`${action} answered ${answer}, but ${echo.answer} in the reloaded world`)
    if (answer !== 'idle') this.actions++
    this.count(action, answer)
  }

  private async saveOrLoad(seed: string): Promise<void> {
    if (this.isPoisoned) return
    const { save } = this
    const dice = new Dice(seed)
    const isSave = dice.chance(SAVE_CHANCE) || !save
    this.onMove?.(isSave ? 'the server saves' : 'the server loads its last save')
    if (isSave) return void (this.save = saveWorld(this.server.world, { exact: dice.chance(0.7) }))
    this.tally.loads++
    await this.inBoth(({ world }) => loadWhole(world, save))
  }

  private async reload(seed: string): Promise<void> {
    if (this.isPoisoned) return
    const { scenario, twin } = this
    this.doing = 'reloading'
    const running = new Dice(seed).chance(RUNNING_TWIN_CHANCE) ? twin.game : undefined
    this.onMove?.(`a save is loaded into a ${running ? 'running' : 'fresh'} world, which plays along`)
    // It goes astray first, so that the load has something to undo.
    for (let i = 1; running && i <= 13; i++) {
      if (scenario.pace.mostActions > 0) await scenario.act(running, `${seed} astray ${i}`)
      if (i % 4 === 0) scenario.step(running, `${seed} astray ${i}`)
    }
    this.loads[running ? 'running' : 'fresh']++
    twin.load(running ?? this.build('twin'))
  }

  private async step(seed: string): Promise<void> {
    const { scenario, twin } = this
    const { reload, dropTwin } = scenario.pace
    this.steps++
    if (!twin.game && reload > 0 && dropTwin === 0) await this.reload(`${seed} first`)
    this.onMove?.('a step')
    scenario.step(this.server, seed)
    await this.inBoth((game) => scenario.afterStep?.(game, seed))
    for (const seat of this.seats) {
      this.doing = `client ${seat.id}`
      seat.play(`${seed} ${seat.id}`)
    }
    this.checkAuthorities()
    if (!this.isPoisoned && new Dice(`${seed} twin`).chance(dropTwin)) twin.game = undefined
  }

  private checkAuthorities(): void {
    this.doing = 'on the server'
    for (const game of this.games) insist(this.faults.at(0) ?? this.scenario.check(game))
    if (!this.isPoisoned) this.twin.compare()
  }

  private async settle(seed: string): Promise<void> {
    if (this.isPoisoned) await this.inBoth((game) => this.scenario.mend?.(game, seed))
    for (const seat of this.seats) {
      this.doing = `client ${seat.id}`
      seat.letGo()
    }
    if (this.seats.length > 0) {
      this.doing = 'settling'
      this.onMove?.('the links settle')
      await settle(this.server.world, this.seats)
    }
    for (const seat of this.seats) {
      this.doing = `client ${seat.id}`
      insist(this.faults.at(0))
      seat.check()
      seat.resume()
    }
    this.checkAuthorities()
  }

  private async playAs({ kind, player, seed }: Extract<Move, { player: string }>): Promise<void> {
    const { scenario, server } = this
    const seat = this.seats.find(({ id }) => id === player)
    const say = (words: string | false | undefined): void => {
      if (words) this.onMove?.(`${player} ${words}`)
    }
    if (scenario.join && (!seat || kind === 'connect') && findPlayer(server.world, player) === 0) {
      say('joins')
      await this.inBoth((game) => scenario.join?.(game, player))
    }
    const game = seat ? seat.client : server
    if (kind === 'steer') say(game && scenario.steer?.(game, player, seed))
    else if (!seat) {
      const asked = scenario.ask(server, player, seed)
      say(asked && this.follow(asked))
      await resolvePromises()
    } else if (kind === 'ask') say(seat.ask(seed))
    else if (kind === 'disconnect') {
      say(seat.line && 'loses the link')
      seat.line?.end(new Dice(seed))
    } else if (kind === 'reconnect' || !seat.line) say(seat.connect(seed) && 'connects')
  }
}
