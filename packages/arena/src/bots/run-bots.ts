import {
  getHold,
  getPosition,
  getRespawnWait,
  getTime,
  has,
  isAwaitingRespawn,
  isDowned,
  isInPlay,
  isVisible,
  queueRespawn,
  read,
  type Vec3,
} from '@bitplay/gameplay'
import { distanceBetween } from '@bitplay/rules'
import { query } from 'bitecs'
import type { Arena } from '../game/arena.ts'
import { oldestFirst } from '../game/oldest-first.ts'
import { finishErrand, plan } from './plan.ts'
import { shoot } from './shoot.ts'
import { walk } from './walk.ts'

const DUEL_METRES = 4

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
    // A hold is the helping up of a teammate.
    if (getHold(world, bot.eid) || isCloseEnough(arena, bot)) continue
    walk(arena, bot)
    finishErrand(arena, bot)
  }
}

/** A hunter stops short of an enemy that it sees, and does not walk into it. */
function isCloseEnough({ world, Bot, metre }: Arena, { eid, position }: Fighter): boolean {
  const prey = read(world, eid, Bot).errand === 'hunt' && getPosition(world, Bot.goal[eid])
  return !!prey && distanceBetween(position, prey) <= DUEL_METRES * metre && isVisible(world, position, prey)
}

function listFighters({ world, play }: Arena): Fighter[] {
  const fighters: Fighter[] = []
  for (const eid of oldestFirst(world, play.core.Character)) {
    const position = getPosition(world, eid)
    if (position && isInPlay(world, eid)) fighters.push({ eid, position })
  }
  return fighters
}
