import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, type World } from 'bitecs'
import { acceptClient, connectToServer, findByNetId, getNetId } from '../src/index.ts'

export const DT = 1 / 64

/** A client, and all that it was sent. */
export interface Guest {
  readonly world: World
  readonly received: Uint8Array[]
  /** Its own id for an entity of the server's. */
  readonly local: (eid: number) => number
  readonly disconnect: () => void
}

/** A player on the server, with its client. */
export interface Member extends Guest {
  readonly player: number
  readonly character: number
}

/** A server and its clients, with the same level. Each message takes one step. */
export class Room {
  readonly server: World
  private readonly clients: World[] = []
  private readonly mail: (() => void)[] = []

  constructor(
    private readonly build: (world: World) => void = () => {},
    private readonly options: play.GameplayOptions = {},
  ) {
    this.server = this.createWorld({ seed: 'a-secret-seed' })
  }

  /** Makes a player that stands at the origin, and connects it. */
  join(id: string, team = 'team.red'): Member {
    const { player, character } = play.createPlayer(this.server, { id, team })
    must(play.spawn(this.server, player))
    play.setPosition(this.server, character, [0, 0, 0])
    return { player, character, ...this.connect(player) }
  }

  connect(player: number): Guest {
    const world = this.createWorld({ authority: false })
    const received: Uint8Array[] = []
    const toClient = acceptClient(this.server, player, (bytes) => {
      const copy = bytes.slice()
      received.push(copy)
      this.mail.push(() => toServer.receive(copy))
    })
    const toServer = connectToServer(world, (bytes) => {
      const copy = bytes.slice()
      this.mail.push(() => toClient.receive(copy))
    })
    this.clients.push(world)
    this.run(4 * DT)
    return {
      world,
      received,
      disconnect: () => toClient.close(),
      local: (eid) => findByNetId(world, getNetId(this.server, eid)),
    }
  }

  run(seconds = DT, afterEachStep?: () => void): void {
    for (let left = seconds; left > 0; left -= DT) {
      play.step(this.server, DT)
      for (const deliver of this.mail.splice(0)) deliver()
      for (const client of this.clients) play.step(client, DT)
      afterEachStep?.()
    }
  }

  /** Runs until a request has had time to go and come back. */
  answer<T>(request: Promise<T>): Promise<T> {
    this.run(4 * DT)
    return request
  }

  /** The server's entity with this stable id. */
  find(id: string): number {
    return play.findByStableId(this.server, id)
  }

  private createWorld(core: play.GameplayOptions['core']): World {
    const world = createWorld()
    play.installGameplay(world, { ...this.options, core: { ...this.options.core, ...core, debug: true } })
    for (const item of ['key.cellar', 'gold', 'secret.diary']) play.defineItem(world, item, { maxStack: 99 })
    play.addStart(world, named(world, 'start'), { position: [50, 0, 50] })
    this.build(world)
    return world
  }
}

/** A new entity of the level. */
export function named(world: World, id: string): number {
  const eid = addEntity(world)
  play.setStableId(world, eid, id)
  return eid
}

export function must<T extends play.Result>(result: T): Extract<T, { ok: true }> {
  if (!result.ok) throw new Error(result.message)
  return result as Extract<T, { ok: true }>
}

/** The payloads of an event from now on. */
export function record<F extends play.Fields>(world: World, event: play.GameEvent<F>): play.Values<F>[] {
  const heard: play.Values<F>[] = []
  play.on(world, event, (payload) => void heard.push({ ...payload }))
  return heard
}

export function wasSent({ received }: Guest, secret: string | Uint8Array): boolean {
  return Buffer.concat(received).includes(typeof secret === 'string' ? secret : Buffer.from(secret))
}

/** How many updates with more than a kind, a clock and a call for a sign of life a client is sent while `act` runs. */
export function countNews({ received }: Guest, act: () => void): number {
  const before = received.length
  act()
  return received.slice(before).filter(({ length }) => length > 11).length
}

export function reasonOf(result: play.Result): string {
  return result.ok ? 'ok' : result.reason
}
