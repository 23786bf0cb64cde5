import {
  checkTakeAll,
  countItems,
  getCharacter,
  getDoorState,
  getEquipment,
  getPosition,
  getRelation,
  getTime,
  has,
  interact,
  isDowned,
  randomInt,
  read,
  tagName,
  write,
} from '@bitplay/gameplay'
import { distanceBetween, matchesTag } from '@bitplay/rules'
import type { Arena } from '../game/arena.ts'
import { isHungry } from '../game/hunger.ts'
import { oldestFirst } from '../game/oldest-first.ts'
import { count } from '../game/statistics.ts'
import { findBarredDoors, findLockedDoors, mayUnlock } from './doors.ts'
import { findFlagRun } from './flags.ts'
import type { Fighter } from './run-bots.ts'

const REPLAN_SECONDS = 1
/** How many steps out of its way a bot goes for a bag, and for a pickup that it does not need. */
const LOOT_STEPS = 20
const DETOUR_STEPS = 7
/** From further away, it would come too late to help a teammate up. */
const REVIVE_STEPS = 14
const REACH_METRES = 1.5

interface Errand {
  errand: 'roam' | 'hunt' | 'loot' | 'fetch' | 'unlock' | 'revive' | 'flag'
  goal: number
  goalCell: number
}

/** Gives a bot the most pressing errand that it can walk to. */
export function plan(arena: Arena, bot: Fighter, fighters: readonly Fighter[]): void {
  const { world, nav, placed, Bot } = arena
  const barred = findBarredDoors(arena, bot.eid)
  const here = nav.cellAt(bot.position)

  const nearest = (errand: Errand['errand'], goals: readonly number[], maxSteps = Infinity): Errand | undefined => {
    let best: Errand | undefined
    let fewest = maxSteps
    for (const goal of goals) {
      const goalCell = nav.cellAt(getPosition(world, goal) ?? bot.position)
      // Measured from the goal, so that one field of distances serves for all of them.
      const steps = nav.stepsBetween(goalCell, here, barred)
      if (steps < fewest) [best, fewest] = [{ errand, goal, goalCell }, steps]
    }
    return best
  }

  const openable = findLockedDoors(arena).flatMap((index) => (barred.includes(index) ? [] : placed.doors[index]))
  const everyone = fighters.map(({ eid }) => eid)
  const enemies = everyone.filter((eid) => getRelation(world, bot.eid, eid) === 'hostile')
  const fallen = everyone.filter((eid) => isDowned(world, eid) && !enemies.includes(eid))
  const run = findFlagRun(arena, bot)
  const flagCell = run ? nav.cellAt(run.to) : -1
  const isOpen = run && nav.stepsBetween(flagCell, here, barred) < Infinity
  const flagErrand: Errand | undefined = isOpen ? { errand: 'flag', goal: 0, goalCell: flagCell } : undefined
  const needs = (item: string): boolean => isNeeded(arena, bot.eid, item, barred.length > 0 && mayUnlock(arena))
  const likes = (item: string): boolean => isWorthTaking(arena, bot.eid, item)
  const errand =
    (run?.isUrgent ? flagErrand : undefined) ??
    nearest('revive', fallen, REVIVE_STEPS) ??
    flagErrand ??
    nearest('unlock', openable) ??
    nearest('loot', findBags(arena, bot.eid), LOOT_STEPS) ??
    nearest('fetch', findPickups(arena, needs)) ??
    nearest('fetch', findPickups(arena, likes), DETOUR_STEPS) ??
    nearest('hunt', enemies) ??
    roam(arena, bot.eid, here, barred)
  write(world, bot.eid, Bot, { ...errand, plansAt: getTime(world) + REPLAN_SECONDS })
}

/** Uses the goal of a bot that has reached it. Touch pickups need no more than the walk. */
export function finishErrand(arena: Arena, { eid, position }: Fighter): void {
  const { world, Bot } = arena
  const goal = Bot.goal[eid]
  const place = getPosition(world, goal)
  if (!place || distanceBetween(position, place) > REACH_METRES * arena.metre) return
  const { errand } = read(world, eid, Bot)
  const isDone = errand === 'unlock' && getDoorState(world, goal)?.lock !== 'locked'
  if (!isDone && !interact(world, eid, goal).ok) return
  if (errand === 'loot') count(world, arena.Statistics, 'bagsLooted')
  write(world, eid, Bot, { goal: 0, plansAt: 0 })
}

/** A person's bag is left for its owner to come back to. */
function findBags({ world, play, Bot }: Arena, bot: number): number[] {
  const { DeathBag } = play.deathBags
  const isForBots = (owner: number): boolean => owner === 0 || has(world, getCharacter(world, owner), Bot)
  return oldestFirst(world, DeathBag).filter(
    (bag) => isForBots(DeathBag.owner[bag]) && checkTakeAll(world, bot, bag).ok,
  )
}

/** The pickups available now. Not the level's list: a pickup that never respawns is removed, and its id reused. */
function findPickups({ world, play }: Arena, isWanted: (item: string) => boolean): number[] {
  const { Pickup } = play.inventory
  return oldestFirst(world, Pickup).filter(
    (pickup) => Pickup.left[pickup] > 0 && isWanted(tagName(world, Pickup.item[pickup])),
  )
}

function isNeeded({ world, Hunger }: Arena, bot: number, item: string, isLockedOut: boolean): boolean {
  if (matchesTag(item, 'food')) return isHungry(Hunger, bot)
  return isLockedOut && matchesTag(item, 'key') && countItems(world, bot, item) === 0
}

function isWorthTaking({ world }: Arena, bot: number, item: string): boolean {
  return matchesTag(item, 'armour') ? getEquipment(world, bot).length === 0 : !matchesTag(item, 'key')
}

/** Keeps the current roaming goal if it is reachable, or picks a random one. */
function roam({ world, nav, Bot }: Arena, bot: number, here: number, barred: readonly number[]): Errand {
  const { errand, goalCell } = read(world, bot, Bot)
  const isUnderWay = errand === 'roam' && goalCell >= 0 && nav.nextCell(here, goalCell, barred) >= 0
  const next = isUnderWay || nav.floor.length === 0 ? goalCell : nav.floor[randomInt(world, nav.floor.length)]
  return { errand: 'roam', goal: 0, goalCell: next }
}
