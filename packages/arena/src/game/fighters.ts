import {
  addEquipment,
  addHealth,
  attach,
  countItems,
  createPlayer,
  findPlayer,
  getSelectableRespawnPoints,
  giveItem,
  has,
  isAlive,
  joinSmallestTeam,
  setInvulnerable,
  setPosition,
  spawn,
  type Result,
} from '@bitplay/gameplay'
import type { Arena } from './arena.ts'
import { feed } from './hunger.ts'
import { GOLD, GRENADE } from './items.ts'
import { BLUE, RED } from './modes.ts'
import { oldestFirst } from './oldest-first.ts'
import { issueRifle } from './weapons.ts'

const POCKET_MONEY = 5
/** Time for a person who has just joined to read the keys. */
const GRACE_SECONDS = 6

/** Adds the bot with this number, to the red and the blue team in turn. Refuses if no start is open to its team. */
export function addBot(arena: Arena, index: number): Result {
  const [team, colour] = index % 2 === 0 ? [RED, 'red'] : [BLUE, 'blue']
  const { character } = createFighter(arena, `${colour}-${Math.floor(index / 2) + 1}`, team)
  attach(arena.world, character, arena.Bot)
  return spawn(arena.world, character)
}

/** Returns a person's player: the one that it has, or else a new one in the smaller team, at that team's base. */
export function joinMatch(arena: Arena, id: string): number {
  const { world } = arena
  const known = findPlayer(world, id)
  if (known !== 0) return known
  const { player } = createFighter(arena, id, '')
  joinSmallestTeam(world, player, [RED, BLUE])
  const base = getSelectableRespawnPoints(world, player).find(({ team }) => team !== '')
  if (base) setPosition(world, player, base.position, base.yaw)
  else spawn(world, player)
  setInvulnerable(world, player, GRACE_SECONDS)
  return player
}

/** Each life begins with a full rifle, a grenade and something worth looting. A bot also forgets its plan. */
export function enterLife({ world, Bot }: Arena, character: number): void {
  if (has(world, character, Bot)) attach(world, character, Bot)
  issueRifle(world, character)
  giveItem(world, character, GOLD, POCKET_MONEY)
  giveItem(world, character, GRENADE)
}

/** Those who lived to see a rematch begin it as ready as those whom it respawns. */
export function enterRematch({ world, Bot, Hunger }: Arena): void {
  // They have been moved to starts, from where a bot's old path would lead it through walls.
  for (const bot of oldestFirst(world, Bot)) attach(world, bot, Bot)
  for (const character of oldestFirst(world, Hunger).filter((eid) => isAlive(world, eid))) {
    feed(world, Hunger, character)
    issueRifle(world, character)
    if (countItems(world, character, GRENADE) === 0) giveItem(world, character, GRENADE)
  }
}

function createFighter(arena: Arena, id: string, team: string): { player: number; character: number } {
  const { world } = arena
  const { player, character } = createPlayer(world, { id, team })
  addHealth(world, character, { max: 100, shield: 40, shieldDelay: 3 })
  addEquipment(world, character, { slots: { torso: ['armour'] } })
  attach(world, character, arena.Hunger)
  enterLife(arena, character)
  return { player, character }
}
