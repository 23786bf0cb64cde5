import * as play from 'bitplay'
import { getClientStats } from 'bitplay/net'
import type { Trial } from '../scenario.ts'
import { addFighter, digest, FRAME, placeOf } from '../work.ts'
import { Controls, createGame, Seat } from './game.ts'

const LAYERS = 20
/** Every so many layers, one is a move in the inventory. The others are samples. */
const REQUESTS_APART = 5
const STACKS = 8
const UPDATES = 500

/** With `isAnswered` the server gets the commands, and else the client goes on predicting them. */
export function trialOf(size: number, isAnswered: boolean): Trial {
  const server = createGame(true, { maxUnreadBytes: Number.MAX_SAFE_INTEGER })
  const { player } = play.createPlayer(server, { id: 'player' })
  play.setPosition(server, player, [0, 0, -10])
  play.giveItem(server, player, 'coin', 100 * STACKS)
  const runner = addFighter(server, 0)
  for (let index = 1; index < size; index++) addFighter(server, index)
  const seat = new Seat(server, player)
  const exchange = (sends: boolean): void => {
    if (sends) seat.up.deliver()
    play.step(server, FRAME)
    seat.down.deliver()
  }
  for (let i = 0; i < 2 * LAYERS; i++) exchange(true)
  const { world, me } = seat
  for (let layer = 0; layer < LAYERS; layer++) {
    command(seat, layer)
    exchange(isAnswered)
  }
  let steps = 0
  return {
    operations: UPDATES,
    prepare() {
      for (let i = 0; i < UPDATES; i++) {
        play.setPosition(server, runner, placeOf(++steps % 2))
        play.step(server, FRAME)
      }
    },
    run: () => seat.down.deliver(),
    checksum() {
      const { predicted } = getClientStats(world)!
      if (predicted !== (isAnswered ? 0 : LAYERS)) throw new Error(`The client has ${predicted} layers`)
      const stacks = play.getStacks(world, me).flatMap(({ slot, count }) => [slot, count])
      return digest([...play.getPosition(world, me)!, ...stacks])
    },
  }
}

function command({ world, me }: Seat, layer: number): void {
  if (layer % REQUESTS_APART === 0) {
    const slot = STACKS + layer / REQUESTS_APART
    return void play.requestMoveStack(world, me, me, play.getStacks(world, me)[0].id, me, { slot })
  }
  play.setInput(world, me, Controls, { x: Math.cos(layer), z: Math.sin(layer), yaw: layer })
  play.step(world, FRAME)
}
