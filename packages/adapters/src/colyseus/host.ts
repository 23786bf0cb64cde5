import { coreOf, findPlayer, step } from '@bitplay/core'
import { checkOptions, checkValue, is, show, type Checks } from '@bitplay/core/plugin'
import { netOf } from '@bitplay/net'
import { hasComponent, type World } from 'bitecs'
import { withMethod } from '../checks.ts'
import { listening, MESSAGE_TYPE, saysListening } from './messages.ts'
import { pace } from './pace.ts'
import type { HostRoom, RoomClient } from './room.ts'
import { Seat } from './seat.ts'

/** The options of `hostWorld`. */
export interface HostWorldOptions {
  /** Returns the player with this id, and makes it if it is new. Runs for each connection; throw to refuse one. */
  join: (playerId: string) => number
  /** Runs when a player's link has ended and no newer one has taken over or is awaited. Default: the player just stays. */
  leave?: (player: number) => void
  /** Seconds in one step, from 0.001 to 1. Default 1/30. */
  tick?: number
  /** Seconds that the room outlives its last client, who may be about to return. Default 30. */
  keepEmptyFor?: number
}

/** What a room tells its world. */
export interface WorldHost {
  /** Call it in `onJoin` and `onReconnect`, with an id that you have verified: the client acts as that player. Returns the player. */
  join(client: RoomClient, playerId: string): number
  /** Call it in `onDrop`. The link ends, but the player has not left until `leave` is called. */
  drop(client: RoomClient): void
  /** Call it in `onLeave`. */
  leave(client: RoomClient): void
}

const CHECKS: Checks<HostWorldOptions> = {
  join: is.required(is.function),
  leave: is.function,
  tick: is.between(0.001, 1),
  keepEmptyFor: is.orInfinity(is.nonNegative),
}

/**
 * Runs a world in a Colyseus room until the room is disposed. Call it in `onCreate`. It takes the room's simulation
 * interval. What a step throws goes to net's `onError`, and the room goes on.
 */
export function hostWorld(room: HostRoom, world: World, options: HostWorldOptions): WorldHost {
  checkValue('hostWorld', 'the room', room, withMethod('setSimulationInterval', 'a Room of @colyseus/core'))
  checkOptions('hostWorld', options, CHECKS)
  if (!coreOf(world).settings.authority) throw new Error('hostWorld: this world is a client; use connectToRoom')
  return new Host(room, world, options)
}

/** A client that reconnects is a new object, with the old one's session id. */
type Session = string | RoomClient
const sessionOf = (client: RoomClient): Session => client.sessionId ?? client

class Host implements WorldHost {
  private readonly seats = new Map<RoomClient, Seat>()
  /** Each connected player's newest client, by player id. */
  private readonly newest = new Map<string, RoomClient>()
  /** The clients that began to listen before the room joined them, as in a lobby. */
  private readonly early = new WeakSet<RoomClient>()
  /** What `leave` has still to do for each session that has dropped, and may yet return. */
  private readonly awaited = new Map<Session, () => void>()
  /** Seconds until the room's `autoDispose` is given back; `undefined` unless it was taken. */
  private emptyTimeLeft: number | undefined = undefined

  constructor(
    private readonly room: HostRoom,
    private readonly world: World,
    private readonly options: HostWorldOptions,
  ) {
    const { tick = 1 / 30 } = options
    room.onMessage(MESSAGE_TYPE, (client, message) => this.receive(client, message))
    room.onMessageBytes?.(MESSAGE_TYPE, (client, message) => this.receive(client, message))
    room.setSimulationInterval(
      pace(tick, () => this.step(tick)),
      tick * 1000,
    )
  }

  join(client: RoomClient, playerId: string): number {
    checkValue('join', 'the client', client, withMethod('sendBytes', 'a Client of @colyseus/core'))
    checkValue('join', 'the player id', playerId, is.name)
    if (this.seats.has(client)) throw new Error('join: this client has joined already')
    const player = this.options.join(playerId)
    if (!player || player !== findPlayer(this.world, playerId)) {
      throw new Error(`hostWorld: join must return the player with the id ${show(playerId)}, got ${show(player)}`)
    }
    // Set first, because the new link ends the player's old one, which must not count as leaving.
    this.newest.set(playerId, client)
    this.awaited.delete(sessionOf(client))
    this.seats.set(
      client,
      new Seat(this.world, player, client, (hasDropped) => this.removeSeat(client, playerId, hasDropped)),
    )
    if (this.early.delete(client)) this.receive(client, listening())
    this.keepRoom()
    return player
  }

  drop(client: RoomClient): void {
    this.seats.get(client)?.end('dropped')
  }

  leave(client: RoomClient): void {
    this.seats.get(client)?.end('left')
    const release = this.awaited.get(sessionOf(client))
    this.awaited.delete(sessionOf(client))
    release?.()
  }

  private receive(client: RoomClient, message: Uint8Array): void {
    const seat = this.seats.get(client)
    if (seat) seat.receive(message)
    else if (saysListening(message)) this.early.add(client)
  }

  private removeSeat(client: RoomClient, playerId: string, hasDropped: boolean): void {
    this.seats.delete(client)
    if (hasDropped) this.awaited.set(sessionOf(client), () => this.release(client, playerId))
    else this.release(client, playerId)
  }

  private release(client: RoomClient, playerId: string): void {
    if (this.newest.get(playerId) !== client) return
    this.newest.delete(playerId)
    const { world } = this
    const player = findPlayer(world, playerId)
    // After `resetWorld` only bitECS knows that the player has gone. The link's reason may be the client's word.
    if (player && hasComponent(world, player, coreOf(world).Player)) this.options.leave?.(player)
  }

  private step(tick: number): void {
    try {
      step(this.world, tick)
    } catch (error) {
      // Thrown from a timer, it would end the process and all its rooms.
      this.report(error)
    }
    if (this.seats.size === 0) this.waitEmpty(tick)
  }

  private report(error: unknown): void {
    try {
      netOf(this.world).settings.onError(error)
    } catch (failure) {
      console.error(failure)
    }
  }

  /** Colyseus would dispose of the room, and so of the world, the moment that its last client drops. */
  private keepRoom(): void {
    if (!this.room.autoDispose && this.emptyTimeLeft === undefined) return
    this.room.autoDispose = false
    this.emptyTimeLeft = this.options.keepEmptyFor ?? 30
  }

  private waitEmpty(seconds: number): void {
    if (this.emptyTimeLeft === undefined) return
    this.emptyTimeLeft -= seconds
    if (this.emptyTimeLeft > 0) return
    this.emptyTimeLeft = undefined
    this.room.autoDispose = true
  }
}
