import * as play from '@bitplay/gameplay'
import { createGame, type Game } from '../../../save/test/simulation/game.ts'
import { buildLevel } from '../../../save/test/simulation/level.ts'
import { installNet, predictRequests, type Relevance } from '../../src/index.ts'
import { declareSecrets, Ping, type Secrets } from './secrets.ts'

/** Unchanged entities that the relevance hook is asked about in one update: a part of the world only. */
const RELEVANCE_CHECKS = 16
/** Far more than are ever on their way. A soak would take the rest for a leak. */
const MOST_PINGS = 200
/** Metres. */
const SIGHT = 12

const AXIS = play.f32(0, { min: -1, max: 1 })
export const Walk = play.defineInput('game.walk', { x: AXIS, z: AXIS }, { rate: 10 })

/** Every second seed predicts. */
export const predicts = (seed: number) => seed % 2 === 0

function predict({ world }: Game): void {
  predictRequests(world)
  const walk = (player: number, { x, z }: play.Values<typeof Walk.fields>, dt: number) => {
    const at = play.getPosition(world, player)
    if (at) play.setPosition(world, player, [at[0] + x * dt, at[1], at[2] + z * dt])
  }
  play.registerInput(world, Walk, walk, { inPlay: true })
}

/** The server's world or a client's. */
export interface Machine extends Game {
  readonly secrets: Secrets
  /** The tickets of the latest pings that it has handled. */
  readonly pings: Set<number>
}

/** A world with the seed's game and level. What goes wrong in its callbacks is added to `faults`. */
export function createMachine(seed: number, authority: boolean, faults: string[]): Machine {
  const game = createGame(seed, { authority })
  const { world } = game
  const pings = new Set<number>()
  installNet(world, {
    relevanceChecks: RELEVANCE_CHECKS,
    // Low enough that clients are asked to confirm what they have read.
    maxUnreadBytes: 100_000,
  })
  play.registerRequest(world, Ping, (player, { ticket }) => {
    if (pings.has(ticket)) faults.push(`request ${ticket} was carried out twice`)
    if (pings.add(ticket).size > MOST_PINGS) pings.delete(pings.values().next().value!)
    return { ok: true, ticket, from: play.getPlayerId(world, player) }
  })
  const machine = Object.assign(game, { secrets: declareSecrets(world, game.meddle), pings })
  if (predicts(seed)) predict(game)
  buildLevel(world)
  return machine
}

/** Accepts what is near the viewer's character, and what is nowhere. */
export function nearness({ world, meddle }: Game): Relevance {
  return (eid, viewer) => {
    const [at, eye] = [play.getPosition(world, eid), play.getPosition(world, play.getCharacter(world, viewer))]
    const isNear = !at || (eye !== undefined && Math.abs(at[0] - eye[0]) + Math.abs(at[2] - eye[2]) < SIGHT)
    return meddle('relevance', isNear)
  }
}
