import type { World } from 'bitecs'
import { addHealth, applyDamage, createPlayer, setPosition } from 'bitplay'
import { bitplay, type Game } from './bitplay.ts'
import { MAX_HEALTH, MAX_SHIELD, placeOf, TEAMS } from '../work.ts'

function addPlayersCharacter(world: World, index: number): number {
  const { character } = createPlayer(world, { id: `target-${index}`, team: TEAMS[index % TEAMS.length] })
  setPosition(world, character, placeOf(index))
  return addHealth(world, character, { max: MAX_HEALTH, shield: MAX_SHIELD })
}

/** Deals each hit at once, on players' characters. */
export function directBitplay(size: number): Game {
  const game = bitplay(size, addPlayersCharacter)
  const { world, characters } = game
  return {
    ...game,
    queue: (target, player, amount) => void applyDamage(world, target, { amount, source: characters[player] }),
    drain() {},
  }
}
