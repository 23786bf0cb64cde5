import { installEconomy } from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import { createNetwork, type NetworkOptions } from '@bitplay/testing'
import * as arms from '@bitplay/weapons'
import { createWorld, type World } from 'bitecs'
import { installNet, type NetSettings } from '../src/index.ts'

export const FRAME = 1 / 60
export const SPEED = 6
export const Move = play.defineInput('game.move', {
  x: play.f32(0, { min: -1, max: 1 }),
  z: play.f32(0, { min: -1, max: 1 }),
})

export interface GameOptions {
  /** Whether positions are in columns of the host's, which its handler writes directly. */
  isHosted?: boolean
  /** Default true. */
  predictsRequests?: boolean
  net?: Partial<NetSettings>
  setUp?: (world: World, authority: boolean) => unknown
}

/** A world of a game in which players walk, carry things and shoot, with all predicted. */
export function createPredictedGame(authority: boolean, options: GameOptions = {}): World {
  const { isHosted, predictsRequests = true, net, setUp } = options
  const world = createWorld()
  const Position = { x: [] as number[], y: [] as number[], z: [] as number[] }
  const positions = isHosted ? play.columnPositions(Position) : undefined
  play.installGameplay(world, { core: { seed: 1, debug: true, authority, positions } })
  installEconomy(world)
  arms.installWeapons(world)
  installNet(world, {
    onError(error) {
      throw error
    },
    ...net,
  })
  play.defineItem(world, 'gold', { maxStack: 100 })
  play.defineItem(world, 'rifle')
  arms.defineWeapon(world, 'rifle', {
    damage: 1,
    interval: 0.1,
    automatic: true,
    magazine: 30,
    ammo: 'gold',
    reloadTime: 1,
  })
  play.registerInput(world, Move, (player, { x, z }, dt) => {
    const [at, body] = [play.getPosition(world, player), play.getCharacter(world, player)]
    if (!at) return
    const [toX, toZ] = [at[0] + x * SPEED * dt, at[2] + z * SPEED * dt]
    if (isHosted) [Position.x[body], Position.z[body]] = [toX, toZ]
    else play.setPosition(world, player, [toX, 0, toZ])
  })
  if (predictsRequests) play.predictRequests(world)
  setUp?.(world, authority)
  return world
}

/** A server and its clients, with their links open. */
export function startMatch(link: NetworkOptions, options: GameOptions = {}, count = 1) {
  const network = createNetwork(link)
  const server = createPredictedGame(true, options)
  const seats = Array.from({ length: count }, (_, i) => {
    const { player } = play.createPlayer(server, { id: `p${i}`, team: `team.t${i}` })
    play.setPosition(server, player, [0, 0, 10 * i])
    const world = createPredictedGame(false, options)
    return { player, world, connection: network.connect(server, player, world) }
  })
  network.run(2)
  const clients = seats.map((seat) => ({ ...seat, me: play.getLocalPlayer(seat.world) }))
  return { network, server, clients, ...clients[0] }
}
