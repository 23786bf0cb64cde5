import { atan2, edit, getRelation, getTime, isDowned, isVisible, random, setPosition } from '@bitplay/gameplay'
import { distanceBetween } from '@bitplay/rules'
import { aim, getWeaponState, reload, throwItem } from '@bitplay/weapons'
import type { Arena } from '../game/arena.ts'
import { GRENADE } from '../game/items.ts'
import { BLAST_METRES, MAGAZINE, RIFLE_METRES, tapTrigger } from '../game/weapons.ts'
import type { Fighter } from './run-bots.ts'

const GRENADE_CHANCE = 0.15
const SHOT_SECONDS = 0.5
/** How long a bot that sees nobody waits before it looks again. */
const GLANCE_SECONDS = 0.2

/** Fires at an enemy in sight, or throws a grenade at it. With nobody in sight, it tops up a rifle that is half empty. */
export function shoot(arena: Arena, bot: Fighter, fighters: readonly Fighter[]): void {
  const { world, Bot } = arena
  const target = findTarget(arena, bot, fighters)
  edit(world, bot.eid, Bot)
  Bot.shootsAt[bot.eid] = getTime(world) + (target ? SHOT_SECONDS : GLANCE_SECONDS)
  if (target) attack(arena, bot, target)
  else if ((getWeaponState(world, bot.eid)?.loaded ?? 0) <= MAGAZINE / 2) reload(world, bot.eid)
}

/** The further away the target is, the likelier a miss. */
function attack({ world, play, metre }: Arena, bot: Fighter, target: Fighter): void {
  const distance = distanceBetween(bot.position, target.position)
  const wouldThrow = distance > (BLAST_METRES + 1) * metre && random(world) < GRENADE_CHANCE
  if (wouldThrow && throwItem(world, bot.eid, GRENADE, target.position).ok) return
  const chance = 0.9 - (0.6 * distance) / (RIFLE_METRES * metre)
  const stray = ((2 * random(world) - 1) * play.core.Character.radius[target.eid]) / chance / Math.max(distance, metre)
  const [dx, dy] = [target.position[0] - bot.position[0], target.position[1] - bot.position[1]]
  aim(world, bot.eid, [dx - dy * stray, dy + dx * stray])
  setPosition(world, bot.eid, bot.position, atan2(dy, dx))
  tapTrigger(world, bot.eid)
}

/** The nearest enemy in sight. One who stands comes before one who is down. */
function findTarget({ world, metre }: Arena, bot: Fighter, fighters: readonly Fighter[]): Fighter | undefined {
  const away = (other: Fighter): number => distanceBetween(bot.position, other.position)
  const down = (other: Fighter): number => Number(isDowned(world, other.eid))
  return fighters
    .filter((other) => away(other) <= RIFLE_METRES * metre && getRelation(world, bot.eid, other.eid) === 'hostile')
    .sort((a, b) => down(a) - down(b) || away(a) - away(b))
    .find((enemy) => isVisible(world, bot.position, enemy.position))
}
