import {
  getHold,
  getPosition,
  getRespawnWait,
  getTime,
  has,
  isAwaitingRespawn,
  isDowned,
  isInPlay,
  queueRespawn,
  type Vec3,
} from '@bitplay/gameplay'
import { query } from 'bitecs'
import type { Arena } from '../game/arena.ts'
import { oldestFirst } from '../game/oldest-first.ts'
import { finishErrand, plan } from './plan.ts'
import { shoot } from './shoot.ts'
import { walk } from './walk.ts'

/** A character in play, and where it stood when the step began. */
export interface Fighter {
  readonly eid: number
  readonly position: Vec3
}

/** The bots' system. */
export function runBots(arena: Arena): void {
  const { world, Bot } = arena
  const now = getTime(world)
  for (const bot of query(world, [Bot]))
    if (isAwaitingRespawn(world, bot) && getRespawnWait(world, bot) === 0) queueRespawn(world, bot)
  const fighters = listFighters(arena)
  for (const bot of fighters) {
    if (!has(world, bot.eid, Bot) || isDowned(world, bot.eid)) continue
    if (now >= Bot.plansAt[bot.eid]) plan(arena, bot, fighters)
    if (now >= Bot.shootsAt[bot.eid]) shoot(arena, bot, fighters)
    // It stays by the teammate that it is helping up.
    if (getHold(world, bot.eid)) continue
    walk(arena, bot)
    finishErrand(arena, bot)
  }
}

function listFighters({ world, play }: Arena): Fighter[] {
  const fighters: Fighter[] = []
  for (const eid of oldestFirst(world, play.core.Character)) {
    const position = getPosition(world, eid)
    if (position && isInPlay(world, eid)) fighters.push({ eid, position })
  }
  return fighters
}
