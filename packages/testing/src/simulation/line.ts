import { getTime, on } from '@bitplay/core'
import { LinkOpened } from '@bitplay/net'
import type { World } from 'bitecs'
import { openNetwork, type Connection, type Network } from '../network/network.ts'
import { Dice } from './dice.ts'
import type { SimulatedGame } from './options.ts'
import type { Simulator } from './simulator.ts'

const EXPECTED_ENDS = ['net.closed', 'net.replaced', 'net.player-removed']
/** In steps: the most that a message usually takes, and the most in a stall. */
const [JITTER, LONGEST_STALL] = [3, 8]
const STALL_CHANCE = 0.05

/** One link on a bad network of its own. */
export class Line<Game extends SimulatedGame> {
  readonly connection: Connection
  /** Whether the client has had its first update. */
  opened = false
  private readonly network: Network
  private loadsHeard: number
  private isCut = false
  private delivered = 0

  constructor(
    private readonly simulator: Simulator<Game>,
    private readonly client: Game,
    player: number,
    private readonly seed: string,
  ) {
    const { server, scenario, tally } = simulator
    const options = { jitter: JITTER * scenario.pace.linkStep, seed: new Dice(seed).int(0, 1e9) }
    this.loadsHeard = tally.loads
    this.network = openNetwork(options, (deliver, to) => this.intercept(deliver, to))
    this.connection = this.network.connect(server.world, player, client.world)
  }

  get isEmpty(): boolean {
    return this.network.inFlight === 0
  }

  /** Lets one step's time pass. */
  tick(dice: Dice): void {
    const { linkStep } = this.simulator.scenario.pace
    if (dice.chance(STALL_CHANCE)) this.network.stall(dice.int(JITTER, LONGEST_STALL) * linkStep)
    this.pass(linkStep)
  }

  /** Delivers all that is on its way. */
  flush(): void {
    this.pass((LONGEST_STALL + 1) * this.simulator.scenario.pace.linkStep)
  }

  /** One end says goodbye, or the line goes dead and the server may never notice. */
  end(dice: Dice): void {
    const { connection } = this
    if (dice.chance(0.5)) return dice.pick([connection.server, connection.client]).close()
    this.isCut = true
    connection.cut()
    connection.client.close()
    if (dice.chance(0.5)) connection.server.close()
  }

  private pass(seconds: number): void {
    this.network.step(seconds)
    for (const { closed } of [this.connection.server, this.connection.client]) {
      if (closed && !this.isCut && !EXPECTED_ENDS.includes(closed.reason))
        this.simulator.faults.push(`a link ended with ${closed.reason}: ${closed.message}`)
    }
  }

  private intercept(deliver: () => void, to: World): () => void {
    const { server, tally } = this.simulator
    const { loads } = tally
    return () => (to === server.world ? this.receive(server, deliver) : this.receiveOnClient(deliver, loads))
  }

  private receive(game: Game, deliver: () => void): void {
    const { scenario } = this.simulator
    if (scenario.receive) scenario.receive(game, deliver, `${this.seed} ${++this.delivered}`)
    else deliver()
  }

  /** `loads` is how often the server had loaded a save when the message left. */
  private receiveOnClient(deliver: () => void, loads: number): void {
    const { world } = this.client
    const [before, wasOpen] = [getTime(world), this.opened]
    const stop = on(world, LinkOpened, () => (this.opened = true))
    this.receive(this.client, deliver)
    stop()
    const mayJump = loads !== this.loadsHeard || this.opened !== wasOpen
    this.loadsHeard = loads
    if (getTime(world) < before && !mayJump) this.simulator.faults.push('an update set the clock back')
  }
}
