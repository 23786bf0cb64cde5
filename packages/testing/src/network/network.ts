import { step } from '@bitplay/core'
import { checkOptions, checkValue, is } from '@bitplay/core/plugin'
import { acceptClient, connectToServer, type Link } from '@bitplay/net'
import type { World } from 'bitecs'
import alea from 'seedrandom/lib/alea.js'
import { Lane } from './lane.ts'

/** The options of `createNetwork`. */
export interface NetworkOptions {
  /** Seconds that a message takes, one way. Default 0. */
  latency?: number
  /** A message takes up to so many seconds more, at random. Messages keep their order. Default 0. */
  jitter?: number
  /** Decides the jitter. Default 1. */
  seed?: number
}

/** Both ends of one link on a `Network`. */
export interface Connection {
  /** The server's end. */
  readonly server: Link
  /** The client's end. */
  readonly client: Link
  /** The bytes that the server has sent. */
  readonly bytesToClient: number
  /** The bytes that the client has sent. */
  readonly bytesToServer: number
  /** The line goes dead: what is on its way is lost, and all that follows. Neither end is told. */
  cut(): void
}

/** In-memory links with a clock of their own. */
export interface Network {
  /** Opens both ends of a link, as `acceptClient` and `connectToServer` do. */
  connect(serverWorld: World, player: number, clientWorld: World): Connection
  /** Moves the network's time by `dt` seconds, and delivers what is due. It steps no world. */
  step(dt: number): void
  /** Plays for `seconds`, in whole frames of `dt` (default 1/60). A frame steps the clients, the servers, then the network. */
  run(seconds: number, dt?: number): void
  /** Holds all messages back for the next `seconds` of the network's time. */
  stall(seconds: number): void
  /** How many messages are on their way. */
  readonly inFlight: number
}

/** Makes links for tests, with the delay of a real network and no real time. */
export function createNetwork(options: NetworkOptions = {}): Network {
  checkOptions('createNetwork', options, { latency: is.nonNegative, jitter: is.nonNegative, seed: is.number })
  return openNetwork(options, (deliver) => deliver)
}

/** Runs as a message leaves for a world, and gives what is to run when it arrives. */
type Intercept = (deliver: () => void, to: World) => () => void

export function openNetwork({ latency = 0, jitter = 0, seed = 1 }: NetworkOptions, intercept: Intercept): Network {
  const random = alea(String(seed))
  const lanes: Lane[] = []
  const [servers, clients] = [new Set<World>(), new Set<World>()]
  let [time, stalledUntil] = [0, 0]

  function sendOn(lane: Lane, to: World, end: () => Link): (bytes: Uint8Array) => void {
    return (bytes) =>
      lane.send(
        bytes.length,
        time + latency + jitter * random(),
        intercept(() => end().receive(bytes), to),
      )
  }

  const network: Network = {
    connect(serverWorld, player, clientWorld) {
      const [up, down] = [new Lane(), new Lane()]
      const server: Link = acceptClient(
        serverWorld,
        player,
        sendOn(down, clientWorld, () => client),
      )
      const client: Link = connectToServer(
        clientWorld,
        sendOn(up, serverWorld, () => server),
      )
      lanes.push(up, down)
      servers.add(serverWorld)
      clients.add(clientWorld)
      return {
        server,
        client,
        get bytesToClient() {
          return down.bytes
        },
        get bytesToServer() {
          return up.bytes
        },
        cut() {
          up.cut()
          down.cut()
        },
      }
    },
    step(dt) {
      checkValue('network.step', 'dt', dt, is.nonNegative)
      time += dt
      // Without latency, the answer to a message is due at once.
      for (let again = time >= stalledUntil; again;) again = lanes.filter((lane) => lane.deliver(time)).length > 0
    },
    run(seconds, dt = 1 / 60) {
      checkValue('network.run', 'seconds', seconds, is.nonNegative)
      checkValue('network.run', 'dt', dt, is.positive)
      for (let frames = Math.round(seconds / dt); frames > 0; frames--) {
        for (const world of [...clients, ...servers]) step(world, dt)
        network.step(dt)
      }
    },
    stall(seconds) {
      checkValue('network.stall', 'seconds', seconds, is.nonNegative)
      stalledUntil = Math.max(stalledUntil, time + seconds)
    },
    get inFlight() {
      return lanes.reduce((sum, lane) => sum + lane.length, 0)
    },
  }
  return network
}
