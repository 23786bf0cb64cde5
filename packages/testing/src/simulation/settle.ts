import { step } from '@bitplay/core'
import { engineOf } from '@bitplay/core/engine'
import { netOf, sendUpdates } from '@bitplay/net'
import { getAllEntities, type World } from 'bitecs'
import type { SimulatedGame } from './options.ts'
import type { Seat } from './seat.ts'

/** More than a handshake takes. */
const MOST_ROUND_TRIPS = 20
/** More turns of the microtask queue than an answer needs to reach whoever waits for it. */
const PROMISE_DEPTH = 20

/** Lets the promises that have their answers resolve. It sets no timer, which a test may have faked. */
export async function resolvePromises(): Promise<void> {
  for (let i = 0; i < PROMISE_DEPTH; i++) await Promise.resolve()
}

/** Runs until the server has told every client all that it is going to. */
export async function settle<Game extends SimulatedGame>(server: World, seats: readonly Seat<Game>[]): Promise<void> {
  deliverAll(server, seats)
  // `maxRate` holds changes back for a time, and hooks and predicates are asked about a few entities in each update.
  const waits = engineOf(server).tables.map(({ options }) => 1 / (options.maxRate ?? Infinity))
  step(server, Math.max(...waits))
  const { relevanceChecks, audienceChecks } = netOf(server).settings
  const perRound = Math.min(relevanceChecks, audienceChecks / seats.length)
  for (let left = getAllEntities(server).length; left > 0; left -= perRound) sendUpdates(server)
  deliverAll(server, seats)
  await resolvePromises()
}

function deliverAll<Game extends SimulatedGame>(server: World, seats: readonly Seat<Game>[]): void {
  const lines = seats.flatMap((seat) => seat.lines)
  for (let trips = 0; trips < MOST_ROUND_TRIPS; trips++) {
    sendUpdates(server)
    if (lines.every((line) => line.isEmpty)) return
    for (const line of lines) line.flush()
  }
  throw new Error('the links never fall silent')
}
