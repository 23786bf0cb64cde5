import * as play from '@bitplay/gameplay'
import { getAllEntities, observe, onRemove } from 'bitecs'
import { checkState, insist } from '../../../save/test/simulation/checks.ts'
import { Dice } from '../../../save/test/simulation/dice.ts'
import { startMeddling } from '../../../save/test/simulation/meddler.ts'
import { Move } from '../../../save/test/simulation/move.ts'
import { findByNetId, getNetId } from '../../src/index.ts'
import { Connection } from './connection.ts'
import { createMachine, type Machine } from './machine.ts'
import type { Match } from './match.ts'
import { REMOTE_REQUESTS } from './requests.ts'
import { Ping } from './secrets.ts'
import { checkView } from './view.ts'
import { watchEverything } from './watchers.ts'

/** Seconds that a client's clock may be off: net's largest gap, and the time between two empty updates. */
const CLOCK_TOLERANCE = 1.251

/** A client's world, with the entities that its own level built and still has. */
interface Client extends Machine {
  readonly level: ReadonlySet<number>
  readonly checkWatchers: () => void
}

function createClient({ seed, faults }: Match): Client {
  const machine = createMachine(seed, false, faults)
  const { world } = machine
  const level = new Set(getAllEntities(world))
  observe(world, onRemove(play.coreOf(world).StableId), (eid: number) => level.delete(eid))
  startMeddling(machine, seed, 0.05)
  return Object.assign(machine, { level, checkWatchers: watchEverything(world, faults) })
}

/** One person, who comes and goes, and plays one player id from a client. */
export class Seat {
  client: Client | undefined
  /** The newest last. An old one stays until its messages have arrived. */
  connections: Connection[] = []
  private unanswered = 0
  private readonly dice: Dice

  constructor(
    private readonly match: Match,
    readonly id: string,
  ) {
    this.dice = new Dice(`seat ${match.seed} ${id}`)
  }

  get link(): Connection | undefined {
    const newest = this.connections.at(-1)
    return newest?.clientEnd.closed ? undefined : newest
  }

  get lanes() {
    return this.connections.flatMap(({ up, down }) => [up, down])
  }

  /** Joins if the player exists, mostly with the world that it had. */
  connect(): void {
    const { match } = this
    const player = play.findPlayer(match.server.world, this.id)
    if (player === 0) return
    const isFresh = !this.client || this.dice.chance(0.35)
    if (isFresh) this.link?.end()
    if (isFresh) this.client = createClient(match)
    match.tally[isFresh ? 'freshWorlds' : 'reconnections']++
    this.connections = this.connections.filter(({ up, down }) => !up.isEmpty || !down.isEmpty)
    this.connections.push(new Connection(match, this.client!, player, this.dice))
  }

  playTurn(turn: string): void {
    const { dice, link } = this
    if (dice.chance(link ? 0.01 : 0.2)) this.connect()
    else if (dice.chance(0.03)) link?.end()
    if (!this.client) return
    while (dice.chance(0.3)) this.ask(new Move(this.client, `${turn} ${this.id} ${dice.int(0, 1e9)}`))
    for (const lane of this.lanes) lane.tick()
    for (let left = dice.int(0, 2); left > 0; left--) this.step(dice.pick([0, 1 / 60, 0.1, dice.real(0, 0.6)]))
  }

  /** All that must hold once nothing is on its way. */
  check(): void {
    const { client, link, match } = this
    if (!client) return
    if (this.unanswered > 0) throw new Error(`${this.unanswered} of its requests never resolved`)
    this.step(0)
    insist(checkState(client.world))
    if (!link) return
    if (!link.opened || link.serverEnd.closed) throw new Error('its link is neither open nor closed')
    const { world } = match.server
    const viewer = { world, player: play.findPlayer(world, this.id), isRelevant: match.isRelevant }
    const { shown, hidden } = checkView(viewer, client.world, client.level)
    client.checkWatchers()
    const drift = play.getTime(client.world) - play.getTime(world)
    if (Math.abs(drift) > CLOCK_TOLERANCE) throw new Error(`its clock is off by ${drift} s`)
    match.tally.views++
    match.tally.shown += shown
    match.tally.hidden += hidden
  }

  private step(seconds: number): void {
    const { world } = this.client!
    const before = play.getTime(world)
    play.step(world, seconds)
    if (play.getTime(world) < before) throw new Error('a step set the clock back')
  }

  private ask(m: Move): void {
    const { world } = m
    const { server, faults, answers } = this.match
    const connection = this.connections.at(-1)!
    const wasOpen = connection.opened
    const me = play.getLocalPlayer(world)
    const walkUp = (target: number) => {
      const original = findByNetId(server.world, getNetId(world, target))
      new Move(server, `${m.int(0, 1e9)}`).walkUp(play.findPlayer(server.world, this.id), original)
      return target
    }
    const wantsBack = play.isAwaitingRespawn(world, me) && m.chance(0.7)
    const name = wantsBack ? 'respawn' : m.pick(['ping', ...Object.keys(REMOTE_REQUESTS)])
    const pending = name === 'ping' ? this.ping(m, me) : REMOTE_REQUESTS[name]({ m, world, me, walkUp })
    const note = (result: play.Result) => {
      this.unanswered--
      const answer = result.ok ? 'ok' : result.reason
      if (answer === 'net.disconnected' && wasOpen && !connection.clientEnd.closed)
        faults.push(`${name} was given up on a link that lasts`)
      answers.add(`${name} ${answer}`)
    }
    this.unanswered++
    pending.then(note, (error) => faults.push(`${name} was rejected with ${String(error)}`))
  }

  private async ping({ world }: Move, me: number): Promise<play.Result> {
    const { server, tally, faults } = this.match
    const ticket = ++tally.pings
    const result = await play.request(world, me, Ping, { ticket })
    if (result.ok && (result.ticket !== ticket || result.from !== this.id || !server.pings.has(ticket)))
      faults.push(`request ${ticket} of ${this.id} got another's answer, ${JSON.stringify(result)}`)
    return result
  }
}
