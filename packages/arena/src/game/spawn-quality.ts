import {
  attach,
  bool,
  createComponent,
  Died,
  Downed,
  f64,
  getPosition,
  getRelation,
  getTime,
  has,
  HelpedUp,
  isInPlay,
  isVisible,
  on,
  Respawned,
  Spawned,
  coreOf,
  write,
} from '@bitplay/gameplay'
import { query, type World } from 'bitecs'
import { count, type StatisticsResource } from './statistics.ts'

/** A death this soon after a spawn was the spawn's fault. */
export const EARLY_SECONDS = 3

/** Counts the spawns, those in an enemy's view, and the deaths that follow one closely. A death counts from the fall that led to it. */
export function measureSpawns(world: World, Statistics: StatisticsResource): void {
  const Life = createComponent(world, 'arena.life', { beganAt: f64(), fellEarly: bool() })

  const arrive = ({ character }: { character: number }): void => {
    attach(world, character, Life, { beganAt: getTime(world) })
    count(world, Statistics, 'spawns')
    if (isInEnemyView(world, character)) count(world, Statistics, 'spawnsInView')
  }
  on(world, Spawned, arrive)
  on(world, Respawned, arrive)
  const isEarly = (eid: number): boolean => has(world, eid, Life) && getTime(world) - Life.beganAt[eid] <= EARLY_SECONDS
  on(world, Downed, ({ victim }) => {
    if (isEarly(victim)) write(world, victim, Life, { fellEarly: true })
  })
  on(world, HelpedUp, ({ target }) => {
    if (has(world, target, Life)) write(world, target, Life, { fellEarly: false })
  })
  on(world, Died, ({ victim }) => {
    if (isEarly(victim) || (has(world, victim, Life) && Life.fellEarly[victim])) count(world, Statistics, 'earlyDeaths')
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
