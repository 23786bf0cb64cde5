import { addEntity } from 'bitecs'
import * as play from 'bitplay'
import { createGame, squareOf, walkersOf, withEitherMoves } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, createWalk, digest, FRAME, type Moves } from '../work.ts'

const STEPS = 16
const SPACING = 8

/** Each runner passes a coin once in a lap, and the coin is back before the next. */
function trialOf(size: number, moves: Moves): Trial {
  const world = createGame(moves)
  play.defineItem(world, 'coin', { maxStack: 1000 })
  const placeOf = squareOf(size, SPACING)
  const runners = Array.from({ length: size }, (_, index) => {
    const [x, y, z] = placeOf(index)
    play.addPickup(world, addEntity(world), { position: [x + 2, y, z], item: 'coin', respawnDelay: 2 })
    return play.addTrigger(world, play.addInventory(world, addFighter(world, index, [x, y, z]), { slots: 8 }))
  })
  const walk = createWalk(size, placeOf, walkersOf(world, runners))
  const countCoins = (): number[] => runners.map((runner) => play.countItems(world, runner, 'coin'))
  return {
    operations: STEPS,
    run() {
      for (let i = 0; i < STEPS; i++) {
        walk()
        play.step(world, FRAME)
      }
    },
    count: () => countCoins().reduce((sum, coins) => sum + coins),
    checksum: () => digest(countCoins()),
  }
}

export const scenario: Scenario = {
  description: 'a step with triggers that all move, and as many touch pickups',
  unit: 'step',
  counted: 'coins',
  sizes: [1000, 10_000],
  warmUps: 4,
  rounds: 11,
  contenders: withEitherMoves(trialOf),
}
