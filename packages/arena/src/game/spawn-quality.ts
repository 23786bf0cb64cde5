import {
  attach,
  createComponent,
  Died,
  f64,
  getPosition,
  getRelation,
  getTime,
  has,
  isInPlay,
  isVisible,
  on,
  Respawned,
  Spawned,
  coreOf,
} from '@bitplay/gameplay'
import { query, type World } from 'bitecs'
import { count, type StatisticsResource } from './statistics.ts'

/** A death this soon after a spawn was the spawn's fault. */
export const EARLY_SECONDS = 3

/** Counts the spawns, those in an enemy's view, and the deaths that follow one closely. */
export function measureSpawns(world: World, Statistics: StatisticsResource): void {
  const Life = createComponent(world, 'arena.life', { beganAt: f64() })

  const arrive = ({ character }: { character: number }): void => {
    attach(world, character, Life, { beganAt: getTime(world) })
    count(world, Statistics, 'spawns')
    if (isInEnemyView(world, character)) count(world, Statistics, 'spawnsInView')
  }
  on(world, Spawned, arrive)
  on(world, Respawned, arrive)
  on(world, Died, ({ victim }) => {
    const isEarly = has(world, victim, Life) && getTime(world) - Life.beganAt[victim] <= EARLY_SECONDS
    if (isEarly) count(world, Statistics, 'earlyDeaths')
  })
}

/** Walls have no top, so a line along the ground tells as much as one between eyes. */
function isInEnemyView(world: World, character: number): boolean {
  const place = getPosition(world, character)
  return Array.from(query(world, [coreOf(world).Character])).some((other) => {
    if (!isInPlay(world, other) || getRelation(world, other, character) !== 'hostile') return false
    const from = getPosition(world, other)
    return place !== undefined && from !== undefined && isVisible(world, from, place)
  })
}
