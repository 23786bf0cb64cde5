import * as play from 'bitplay'
import { AMOUNT, RADIUS } from '../blasts/rules.ts'
import { createGame, squareOf, withEitherMoves } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, createDice, digest, type Moves } from '../work.ts'

const CALLS = 100

function trialOf(size: number, moves: Moves): Trial {
  const world = createGame(moves)
  const placeOf = squareOf(size)
  const fighters = Array.from({ length: size }, (_, index) => addFighter(world, index, placeOf(index)))
  const dice = createDice(1)
  let centres: play.Vec3[] = []
  let targets = 0
  return {
    operations: CALLS,
    prepare() {
      centres = Array.from({ length: CALLS }, () => {
        const [x, , z] = placeOf(dice(size))
        return [x + dice(8) / 4, 0.5, z + dice(8) / 4]
      })
    },
    run() {
      for (const position of centres) {
        const result = play.applyBlast(world, { position, radius: RADIUS, amount: AMOUNT })
        if (result.ok) targets += result.targets.length
      }
    },
    count: () => targets,
    checksum: () => digest(fighters.flatMap((eid) => [play.getHealth(world, eid), play.getShield(world, eid)])),
  }
}

export const scenario: Scenario = {
  description: 'one call of applyBlast, with a radius of 5 m, among fighters 2 m apart',
  unit: 'call',
  counted: 'targets',
  sizes: [10_000, 100_000],
  contenders: withEitherMoves(trialOf),
}
