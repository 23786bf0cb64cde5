import { addEntity } from 'bitecs'
import * as play from 'bitplay'
import { createGame, squareOf, withEitherMoves } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, createDice, digest, type Moves } from '../work.ts'

const STARTS = 16
const CALLS = 16
/** Between rounds: long enough for the starts to forget that they were used. */
const REST_SECONDS = 30

function trialOf(size: number, moves: Moves): Trial {
  const world = createGame(moves, { spawning: { sightRange: 40 } })
  const placeOf = squareOf(size)
  const fighters = Array.from({ length: size }, (_, index) => addFighter(world, index, placeOf(index)))
  // Between the fighters, and so near the middle that the smallest field fills their sight.
  for (let index = 0; index < STARTS; index++) {
    const [x, , z] = squareOf(STARTS, 24)(index)
    play.addStart(world, addEntity(world), { position: [x + 1, 0, z + 1] })
  }
  const dice = createDice(1)
  const landings: number[] = []
  let wave: number[] = []

  function sendHome(): void {
    for (const index of wave) {
      landings.push(...play.getPosition(world, fighters[index])!)
      play.setPosition(world, fighters[index], placeOf(index))
    }
    play.step(world, REST_SECONDS)
  }

  return {
    operations: CALLS,
    prepare() {
      sendHome()
      wave = Array.from({ length: CALLS }, () => dice(size))
    },
    run() {
      for (const index of wave) play.spawn(world, fighters[index])
    },
    checksum() {
      sendHome()
      return digest(landings)
    },
  }
}

export const scenario: Scenario = {
  description: 'one call of spawn, with 16 starts and a sight range of 40 m, among fighters 2 m apart',
  unit: 'call',
  sizes: [10_000, 100_000],
  contenders: withEitherMoves(trialOf),
}
