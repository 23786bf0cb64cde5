import type { Gameplay } from '@bitplay/gameplay'
import type { Level, LevelEntities } from '@bitplay/levels'
import type { World } from 'bitecs'
import type { BotComponent } from '../bots/bot.ts'
import type { NavGrid } from '../bots/nav-grid.ts'
import type { HungerComponent } from './hunger.ts'
import type { MatchResource } from './record.ts'
import type { StatisticsResource } from './statistics.ts'

/** One match: its world, and what the arena's systems share. All that changes in play is in the world. */
export interface Arena {
  readonly world: World
  readonly play: Gameplay
  readonly level: Level
  readonly placed: LevelEntities
  /** A metre in the level's units. One tile is one metre. */
  readonly metre: number
  readonly nav: NavGrid
  readonly Bot: BotComponent
  readonly Hunger: HungerComponent
  readonly Match: MatchResource
  readonly Statistics: StatisticsResource
}
