import { createComponent, entity, f64, i32, oneOf, type Component } from '@bitplay/gameplay'
import type { World } from 'bitecs'

const BOT = {
  /** What it does with `goal` once it is there. */
  errand: oneOf(['roam', 'hunt', 'loot', 'fetch', 'unlock', 'revive', 'flag']),
  goal: entity(),
  /** Cells of the navigation grid, or -1: where the errand leads, and the next one on the way. */
  goalCell: i32(-1),
  waypoint: i32(-1),
  /** Times on the world's clock. */
  plansAt: f64(),
  shootsAt: f64(),
}

/** A bot's AI state, on its character. */
export type BotComponent = Component<typeof BOT>

export function createBotComponent(world: World): BotComponent {
  return createComponent(world, 'arena.bot', BOT)
}
