import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, type World } from 'bitecs'

export function createGame(items: Record<string, play.ItemOptions> = {}, options: play.GameplayOptions = {}): World {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true }, ...options })
  for (const [item, definition] of Object.entries(items)) play.defineItem(world, item, definition)
  return world
}

/** A player named `a`, at the origin. Returns its character. */
export function addHero(world: World, slots = 4): number {
  const { character } = play.createPlayer(world, { id: 'a', slots })
  play.setPosition(world, character, [0, 0, 0])
  return character
}

export function addChest(world: World, id = 'chest'): number {
  const chest = addEntity(world)
  play.setStableId(world, chest, id)
  play.setPosition(world, chest, [1, 0, 0])
  return chest
}

export function countsOf(world: World, who: number): number[] {
  return play.getStacks(world, who).map(({ count }) => count)
}
