import { setImmediate } from 'node:timers/promises'
import * as play from '@bitplay/gameplay'
import { loadWorld, saveWorld } from '@bitplay/save'
import { getAllEntities } from 'bitecs'
import { POPULATION } from '../../../save/test/simulation/actions/population.ts'
import { checkGame, failure, insist } from '../../../save/test/simulation/checks.ts'
import { Dice } from '../../../save/test/simulation/dice.ts'
import { startMeddling } from '../../../save/test/simulation/meddler.ts'
import { Move } from '../../../save/test/simulation/move.ts'
import { togglePoison } from '../../../save/test/simulation/poison.ts'
import { makeMove, makeStep } from '../../../save/test/simulation/turn.ts'
import { addRelevance, sendUpdates, type Relevance } from '../../src/index.ts'
import { createMachine, nearness, RELEVANCE_CHECKS, type Machine } from './machine.ts'
import { Seat } from './seat.ts'
import { changeSecrets, PULSE_RATE } from './secrets.ts'

/** The same in the tests and the soak, so that the soak replays a failure at a match's last checkpoint too. */
export const MATCH_STEPS = 150
/** More than a handshake takes. */
const MOST_ROUND_TRIPS = 20

/** The simulation's game on a server, with clients on bad links. */
export class Match {
  readonly server: Machine
  readonly seats: Seat[]
  /** Every third seed limits clients to what is near them. */
  readonly isRelevant: Relevance = () => true
  /** What callbacks saw that cannot be. */
  readonly faults: string[] = []
  /** Each remote request's name with each answer that it got. */
  readonly answers = new Set<string>()
  readonly tally = { loads: 0, freshWorlds: 0, reconnections: 0, pings: 0, views: 0, shown: 0, hidden: 0 }
  /** The server's moves that found something to do. */
  actions = 0
  private steps = 0
  private doing = 'set-up'
  private save: Uint8Array | undefined
  private readonly dice: Dice

  constructor(readonly seed: number) {
    this.dice = new Dice(`match ${seed}`)
    this.server = createMachine(seed, true, this.faults)
    if (seed % 3 === 0) addRelevance(this.server.world, (this.isRelevant = nearness(this.server)))
    play.step(this.server.world, 0)
    for (let i = 0; i < 4; i++) POPULATION.join(new Move(this.server, `${seed} join ${i}`))
    startMeddling(this.server, seed, 0.2)
    // The last one's player does not exist yet.
    this.seats = ['a', 'b', 'c', 'e'].map((id) => new Seat(this, id))
    this.seats[0].connect()
  }

  /** Goes on for so many steps, and ends with a checkpoint. It rejects at the first fault. */
  async run(steps: number): Promise<this> {
    try {
      for (let i = 0; i < steps; i++) await this.playTurn()
      await this.checkpoint()
      return this
    } catch (cause) {
      throw failure(this.seed, `step ${this.steps} with clients, ${this.doing}`, cause)
    }
  }

  private async playTurn(): Promise<void> {
    const { dice, server } = this
    const turn = `${this.seed} ${++this.steps}`
    this.doing = 'on the server'
    for (let left = dice.int(1, 6); left > 0; left--) {
      if (dice.chance(0.25)) changeSecrets(new Move(server, `${turn} ${left}`), server.secrets)
      else if ((await makeMove(server, `${turn} ${left}`)).answer !== 'idle') this.actions++
      if (dice.chance(0.015) && !server.poison) this.saveOrLoad()
    }
    makeStep(server, turn)
    for (const seat of this.seats) {
      this.doing = `client ${seat.id}`
      seat.playTurn(turn)
    }
    this.doing = 'on the server'
    insist(this.faults.at(0) ?? checkGame(server))
    if (dice.chance(0.15)) await this.checkpoint()
    else if (dice.chance(0.05)) togglePoison(new Move(server, `${turn} poison`))
  }

  private saveOrLoad(): void {
    const { world } = this.server
    if (!this.save || this.dice.chance(0.4)) return void (this.save = saveWorld(world, { exact: true }))
    this.tally.loads++
    const result = loadWorld(world, this.save)
    if (!result.ok) throw new Error(`the save was refused. ${result.message}`)
  }

  private async checkpoint(): Promise<void> {
    const { world } = this.server
    this.doing = 'settling'
    if (this.server.poison) togglePoison(new Move(this.server, `${this.seed} ${this.steps} mend`))
    this.deliverAll()
    // `maxRate` holds changes back for a time, and the relevance hook is asked about a few entities in each update.
    play.step(world, 1 / PULSE_RATE)
    for (let left = getAllEntities(world).length; left > 0; left -= RELEVANCE_CHECKS) sendUpdates(world)
    this.deliverAll()
    // Lets the promises of the answered requests resolve.
    await setImmediate()
    for (const seat of this.seats) {
      this.doing = `client ${seat.id}`
      insist(this.faults.at(0))
      seat.check()
    }
    insist(this.faults.at(0))
  }

  private deliverAll(): void {
    const lanes = this.seats.flatMap((seat) => seat.lanes)
    for (let trips = 0; trips < MOST_ROUND_TRIPS; trips++) {
      sendUpdates(this.server.world)
      if (lanes.every((lane) => lane.isEmpty)) return
      for (const lane of lanes) lane.flush()
    }
    throw new Error('the links never fall silent')
  }
}
