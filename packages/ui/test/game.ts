import * as bp from '@bitplay/gameplay'
import { acceptClient, connectToServer, type Link } from '@bitplay/net'
import { addEntity, createWorld, type World } from 'bitecs'
import { handOutStock, installStock } from './stock.ts'

export const MARKUP = '<img src=x><b>Keep</b>'

export interface GameOptions {
  /** Whether the player sits at a client, and not at the authority. */
  client?: boolean
  respawn?: bp.GameplayOptions['respawn']
  cheats?: boolean
  /** Whether it has items, weapons, the downed and a match: see `stock.ts`. */
  stocked?: boolean
  predict?: boolean
}

/** Two players and five points, of which the local player may choose two. It moves only when told to. */
export class Game {
  readonly server: World
  /** The world that the local player sees. */
  readonly world: World
  readonly me: number
  readonly other: number
  /** The chest beside the player on the server, in a stocked game. */
  readonly chest: number
  /** The client's end. */
  link: Link | undefined

  constructor({ client = false, respawn, cheats = true, stocked, predict }: GameOptions = {}) {
    const create = (authority: boolean): World => {
      const world = createWorld()
      bp.installGameplay(world, { core: { authority }, respawn: { delay: 3, ...respawn } })
      bp.defineItem(world, 'gold', { maxStack: 100 })
      if (cheats) bp.installCheats(world, { mayUse: () => true })
      if (stocked) installStock(world)
      if (predict) bp.predictRequests(world)
      return world
    }
    const server = (this.server = create(true))
    this.world = client ? create(false) : server
    const points = [
      { id: 'camp', name: 'Camp' },
      { id: 'keep', name: MARKUP, team: 'team.red' },
      { id: 'off', enabled: false },
      { id: 'secret', selectable: false },
      { id: 'theirs', team: 'team.blue' },
    ]
    points.forEach((point, i) =>
      bp.addRespawnPoint(server, addEntity(server), { ...point, position: [10 * i + 10, 0, 0] }),
    )
    ;[this.me, this.other] = ['me', 'other'].map((id) => bp.createPlayer(server, { id, team: 'team.red' }).player)
    for (const player of [this.me, this.other]) bp.setPosition(server, player, [0, 0, 0])
    this.chest = stocked ? handOutStock(server, this.me) : 0
    if (client) {
      const up: Link = acceptClient(server, this.me, (bytes) => down.receive(bytes))
      const down: Link = connectToServer(this.world, (bytes) => up.receive(bytes))
      this.link = down
    } else bp.setLocalPlayer(server, this.me)
    this.step()
  }

  /** Steps by eighths of a second, and once more to carry the last changes over. A client's clock lags a little. */
  step(seconds = 0): void {
    for (const dt of [...Array<number>(seconds * 8).fill(1 / 8), 0]) {
      if (this.world !== this.server) bp.step(this.world, dt)
      bp.step(this.server, dt)
    }
    bp.step(this.world, 0)
  }

  die(seconds = 0): void {
    bp.kill(this.server, this.me)
    this.step(seconds)
  }

  revive(): void {
    bp.revive(this.server, this.me)
    this.step()
  }

  /** Puts something to use beside the player. */
  addThing(options: bp.InteractableOptions): number {
    const thing = bp.addInteractable(this.server, addEntity(this.server), { position: [1, 0, 0], ...options })
    this.step()
    return thing
  }

  /** The point at which the player last came back, once its requests have been answered. */
  lastPoint(): string | undefined {
    this.step()
    return bp.getRespawnState(this.server, this.me)?.lastPoint
  }
}
