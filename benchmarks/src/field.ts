// A field that grows outwards at one density, for calls whose cost should follow only what is near.
import { createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import type { Scenario, Trial } from './scenario.ts'
import { coreWith, type Moves } from './work.ts'

/** The places of a square grid around the origin. */
export function squareOf(size: number, spacing = 2): (index: number) => play.Vec3 {
  const half = Math.ceil(Math.sqrt(size) / 2)
  return (index) => [spacing * ((index % (2 * half)) - half), 0, spacing * (Math.floor(index / (2 * half)) - half)]
}

export function createGame(moves: Moves, options?: play.GameplayOptions): World {
  const world = createWorld()
  play.installGameplay(world, { ...options, core: coreWith(moves) })
  return world
}

/** The same trial with announced moves, and with the default. */
export const withEitherMoves = (trialOf: (size: number, moves: Moves) => Trial): Scenario['contenders'] => ({
  bitplay: (size) => trialOf(size, 'announced'),
  'bitplay, default moves': (size) => trialOf(size, 'anytime'),
})

/** Gives `createWalk` a way to move these entities. */
export function walkersOf(
  world: World,
  entities: readonly number[],
): { move(index: number, x: number, z: number): void } {
  const position: play.Vec3 = [0, 0, 0]
  return {
    move(index, x, z) {
      position[0] = x
      position[2] = z
      play.setPosition(world, entities[index], position)
    },
  }
}

/** Asks what a game asks, so that the indexes are built and have to be kept. An earlier build has none. */
export function useIndex(world: World): void {
  play.isFree(world, [0, 0, 0], 1)
  if ('findNear' in play) play.findNear(world, [0, 0, 0], 1)
}
