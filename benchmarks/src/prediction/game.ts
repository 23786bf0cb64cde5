// A game in which players walk, aim, carry things and shoot, with all of it predicted.
import { createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import { acceptClient, connectToServer, installNet, type Link, type NetSettings } from 'bitplay/net'
import * as arms from 'bitplay/weapons'

/** Metres a second. */
const SPEED = 6

const axis = play.f32(0, { min: -1, max: 1 })
export const Controls = play.defineInput('game.controls', { x: axis, z: axis, yaw: play.f32() })

export function createGame(authority: boolean, net: Partial<NetSettings> = {}): World {
  const world = createWorld()
  play.installGameplay(world, { core: { authority, seed: 1 } })
  arms.installWeapons(world)
  installNet(world, net)
  play.defineItem(world, 'coin', { maxStack: 100 })
  play.defineItem(world, 'rifle')
  arms.defineWeapon(world, 'rifle', { damage: 1, interval: 0.1, automatic: true })
  play.registerInput(world, Controls, (player, { x, z, yaw }, dt) => {
    const at = play.getPosition(world, player)!
    // 32-bit floats, as a physics engine gives them.
    play.setPosition(world, player, [Math.fround(at[0] + x * SPEED * dt), 0, Math.fround(at[2] + z * SPEED * dt)])
    arms.aim(world, player, [Math.cos(yaw), 0, Math.sin(yaw)])
  })
  play.predictRequests(world)
  return world
}

/** One direction of a link. */
class Pipe {
  /** What was sent between one `deliver` and the next, oldest first. */
  private readonly batches: Uint8Array[][] = [[]]

  constructor(private readonly receive: (bytes: Uint8Array) => void) {}

  send(bytes: Uint8Array): void {
    this.batches.at(-1)!.push(bytes)
  }

  /** Hands over what has waited for `delay` earlier calls. */
  deliver(delay = 0): void {
    this.batches.push([])
    while (this.batches.length > delay + 1) for (const bytes of this.batches.shift()!) this.receive(bytes)
  }
}

/** A client, and its link to the server, on which nothing arrives until it is delivered. */
export class Seat {
  readonly world = createGame(false)
  readonly up: Pipe
  readonly down: Pipe

  constructor(
    server: World,
    /** On the server. */
    readonly player: number,
  ) {
    const serverEnd: Link = acceptClient(server, player, (bytes) => this.down.send(bytes))
    const clientEnd: Link = connectToServer(this.world, (bytes) => this.up.send(bytes))
    this.up = new Pipe((bytes) => serverEnd.receive(bytes))
    this.down = new Pipe((bytes) => clientEnd.receive(bytes))
  }

  /** The player, on the client. */
  get me(): number {
    return play.getLocalPlayer(this.world)
  }
}
