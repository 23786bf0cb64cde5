import { addEntity } from 'bitecs'
import * as play from 'bitplay'
import { createGame, squareOf, withEitherMoves } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, createDice, digest, type Moves } from '../work.ts'

const CALLS = 200

/** Every second entity is a fighter, and the others are levers. */
function trialOf(size: number, moves: Moves): Trial {
  const world = createGame(moves)
  const placeOf = squareOf(size)
  const fighters: number[] = []
  for (let index = 0; index < size; index += 2) {
    fighters.push(addFighter(world, index, placeOf(index)))
    play.addInteractable(world, addEntity(world), { text: 'Pull', position: placeOf(index + 1) })
  }
  const dice = createDice(1)
  const found: number[] = []
  let users: number[] = []
  return {
    operations: CALLS,
    prepare: () => void (users = Array.from({ length: CALLS }, () => fighters[dice(fighters.length)])),
    run() {
      for (const user of users) found.push(play.findInteractable(world, user))
    },
    checksum: () => digest(found.flatMap((lever) => play.getPosition(world, lever)!)),
  }
}

export const scenario: Scenario = {
  description: 'one call of findInteractable, among fighters and levers 2 m apart',
  unit: 'call',
  sizes: [10_000, 100_000],
  contenders: withEitherMoves(trialOf),
}
