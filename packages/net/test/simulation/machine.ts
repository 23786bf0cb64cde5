import * as play from '@bitplay/gameplay'
import { createGame, type Game } from '../../../save/test/simulation/game.ts'
import { buildLevel } from '../../../save/test/simulation/level.ts'
import { isSabotage } from '../../../save/test/simulation/turn.ts'
import { installNet, type Relevance } from '../../src/index.ts'
import { declareSecrets, Ping, type Secrets } from './secrets.ts'

/** Unchanged entities that the relevance hook is asked about in one update: a part of the world only. */
export const RELEVANCE_CHECKS = 16
/** Far more than are ever on their way. A soak would take the rest for a leak. */
const MOST_PINGS = 200
/** Metres. */
const SIGHT = 12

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
    onError(error) {
      const isPoison = game.poison && String(error).includes('is kept from clients')
      if (!isSabotage(error) && !isPoison) faults.push(`receiving threw ${(error as Error).stack}`)
    },
  })
  play.registerRequest(world, Ping, (player, { ticket }) => {
    if (pings.has(ticket)) faults.push(`request ${ticket} was carried out twice`)
    if (pings.add(ticket).size > MOST_PINGS) pings.delete(pings.values().next().value!)
    return { ok: true, ticket, from: play.getPlayerId(world, player) }
  })
  const machine = Object.assign(game, { secrets: declareSecrets(world, game.meddle), pings })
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
