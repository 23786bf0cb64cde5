import { createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import { addFighter, TEAMS } from '../work.ts'
import { ASSIST_WINDOW, PLAYERS, REST_SECONDS, type Contender } from './rules.ts'

/** What other scenarios need to deal hits in their own way. */
export interface Game extends Contender<number> {
  readonly world: World
  /** Those of the players who attack. */
  readonly characters: readonly number[]
}

export function bitplay(size: number, addTarget = addFighter): Game {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1 }, combat: { assistWindow: ASSIST_WINDOW } })
  const characters = Array.from(
    { length: PLAYERS },
    (_, player) => play.createPlayer(world, { id: `${player}`, team: TEAMS[player % TEAMS.length] }).character,
  )
  let assists: readonly number[] = []
  play.on(world, play.Died, ({ assistPlayerIds }) => (assists = assistPlayerIds.map(Number)))
  return {
    world,
    characters,
    fighters: Array.from({ length: size }, (_, index) => addTarget(world, index)),
    queue: (target, player, amount) => void play.queueDamage(world, target, { amount, source: characters[player] }),
    drain: () => play.damageSystem(world),
    rest: () => play.step(world, REST_SECONDS),
    points: (fighter) => [play.getHealth(world, fighter), play.getShield(world, fighter)],
    assists: () => assists,
  }
}
