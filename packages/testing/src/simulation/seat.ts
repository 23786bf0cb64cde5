import { coreOf, findPlayer, getTime, step } from '@bitplay/core'
import { engineOf } from '@bitplay/core/engine'
import { netState } from '@bitplay/net/engine'
import { getAllEntities, observe, onRemove, type World } from 'bitecs'
import { listHeldInputs, perform, releaseInputs, type PortableCall } from '../recording/calls.ts'
import { checkState, insist } from './checks.ts'
import { Dice } from './dice.ts'
import { Line } from './line.ts'
import type { SimulatedGame } from './options.ts'
import type { Simulator } from './simulator.ts'
import { checkView } from './view.ts'
import { watchEverything } from './watchers.ts'

/** Seconds that a client's clock may be off: net's largest gap, and the time between two empty updates. */
const CLOCK_TOLERANCE = 1.251
const FRESH_WORLD_CHANCE = 0.35

/** One person, who comes and goes, and plays one player id from a client. */
export class Seat<Game extends SimulatedGame> {
  client: Game | undefined
  /** The newest last. An old one stays until its messages have arrived. */
  lines: Line<Game>[] = []
  /** The entities that the client's own level built, and that it still has. */
  private level = new Set<number>()
  private checkWatchers = (): void => {}
  private unanswered = 0
  private held: PortableCall[] = []

  constructor(
    private readonly simulator: Simulator<Game>,
    readonly id: string,
  ) {}

  /** The line whose client has not heard of its end. */
  get line(): Line<Game> | undefined {
    const newest = this.lines.at(-1)
    return newest?.connection.client.closed ? undefined : newest
  }

  /** Joins if the player exists, mostly with the world that it had. Says whether it did. */
  connect(seed: string): boolean {
    const { simulator } = this
    const player = findPlayer(simulator.server.world, this.id)
    if (player === 0) return false
    const dice = new Dice(seed)
    const isFresh = dice.chance(FRESH_WORLD_CHANCE) || !this.client
    if (isFresh) this.line?.end(dice)
    if (isFresh) this.buildClient()
    simulator.tally[isFresh ? 'freshWorlds' : 'reconnections']++
    this.lines = this.lines.filter((line) => !line.isEmpty)
    this.lines.push(new Line(simulator, this.client!, player, seed))
    return true
  }

  /** Makes a request, even on a link that has ended, and says which. */
  ask(seed: string): string | undefined {
    const { simulator, client } = this
    const line = this.lines.at(-1)
    const wasOpen = line?.opened
    const asked = client && simulator.scenario.ask(client, this.id, seed)
    if (!line || !asked) return undefined
    this.unanswered++
    return simulator.follow(asked, (answer) => {
      this.unanswered--
      if (answer === 'net.disconnected' && wasOpen && !line.connection.client.closed)
        simulator.faults.push(`${asked.name} was given up on a link that lasts`)
    })
  }

  /** Its part of one of the server's steps. */
  play(seed: string): void {
    const { client, simulator } = this
    if (!client) return
    const dice = new Dice(seed)
    for (const line of this.lines) line.tick(dice)
    for (const seconds of simulator.scenario.clientSteps(`${seed} steps`)) this.step(seconds)
    if (this.line?.opened) insist(simulator.scenario.checkClient?.(client))
  }

  /** Ends its inputs, since no link is quiet while those run. */
  letGo(): void {
    if (!this.client) return
    const engine = engineOf(this.client.world)
    this.held = listHeldInputs(engine)
    releaseInputs(engine)
    this.step(0)
  }

  resume(): void {
    for (const call of this.held.splice(0)) perform(engineOf(this.client!.world), call)
  }

  /** All that must hold once nothing is on its way. */
  check(): void {
    const { client, line } = this
    const { server, scenario, tally } = this.simulator
    if (!client) return
    if (this.unanswered > 0) throw new Error(`${this.unanswered} of its requests never resolved`)
    this.step(0)
    insist(checkState(client.world))
    if (!line) return
    if (!line.opened || line.connection.server.closed) throw new Error('its link is neither open nor closed')
    takeBackTimers(client.world)
    const viewer = { world: server.world, player: findPlayer(server.world, this.id) }
    const { shown, hidden } = checkView(viewer, client.world, this.level, scenario.clientsMakeEntities === true)
    this.checkWatchers()
    insist(scenario.checkClient?.(client))
    const drift = getTime(client.world) - getTime(server.world)
    if (Math.abs(drift) > CLOCK_TOLERANCE) throw new Error(`its clock is off by ${drift} s`)
    tally.views++
    tally.shown += shown
    tally.hidden += hidden
  }

  private buildClient(): void {
    const { world } = (this.client = this.simulator.build('client'))
    const level = (this.level = new Set(getAllEntities(world)))
    observe(world, onRemove(coreOf(world).StableId), (eid: number) => level.delete(eid))
    this.checkWatchers = watchEverything(world, this.simulator.faults)
  }

  private step(seconds: number): void {
    const { world } = this.client!
    const before = getTime(world)
    step(world, seconds)
    if (getTime(world) < before) throw new Error('a step set the clock back')
  }
}

/** A client runs its own timers, such as a reload's, a round trip ahead of the server even when nothing is unanswered. */
function takeBackTimers(client: World): void {
  const predictor = netState(client).client?.predictor
  const waiting = predictor?.layers.list.length ?? 0
  if (waiting > 0) throw new Error(`it still shows ${waiting} predictions, though the server has answered all`)
  predictor?.clear()
}
