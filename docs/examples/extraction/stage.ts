// A server, a link of 80 ms each way, and what a script needs to play a client.

import assert from 'node:assert/strict'
import * as play from 'bitplay'
import { createNetwork } from 'bitplay/testing'
import { createGame, join, Move, type Game } from './game.ts'

export interface Client extends Game {
  /** Its player. Entity ids differ from world to world. */
  readonly me: number
}

const network = createNetwork({ latency: 0.08, jitter: 0.02 })
export const server = createGame({ seed: 1 })

export function wait(seconds: number): void {
  network.run(seconds, 1 / 20)
}

export function connect(id: string): Client {
  const game = createGame({ authority: false })
  network.connect(server.world, join(server, id), game.world)
  wait(1)
  return { ...game, me: play.getLocalPlayer(game.world) }
}

/** Lets a round trip pass, and gives `'ok'` or the reason of the refusal. */
export async function answerTo(request: Promise<play.Result>): Promise<string> {
  wait(0.4)
  const result = await request
  return result.ok ? 'ok' : result.reason
}

export async function succeed(...requests: Promise<play.Result>[]): Promise<void> {
  for (const request of requests) assert.equal(await answerTo(request), 'ok')
}

export function walkEast({ world, me }: Client, seconds: number): void {
  play.setInput(world, me, Move, { x: 1 })
  wait(seconds)
  play.setInput(world, me, Move, undefined)
  wait(0.4)
}

export function stackOf({ world }: Game, holder: number, item: string): play.Stack {
  const stack = play.getStacks(world, holder).find((found) => found.item === item)
  assert.ok(stack, `There is no ${item}.`)
  return stack
}

export function towards({ world }: Game, from: number, to: number): play.Position {
  const [a, b] = [play.getEyePosition(world, from)!, play.getEyePosition(world, to)!]
  return [b[0] - a[0], b[1] - a[1], b[2] - a[2]]
}
