import { checkExchange, getDoorState, getOpenAlpha, getPlayers, has, interact, getCharacter } from '@bitplay/gameplay'
import type { Arena } from '../game/arena.ts'

/** The level's doors that are locked, by index. */
export function findLockedDoors({ world, placed }: Arena): number[] {
  return placed.doors.flatMap((door, index) => (getDoorState(world, door)?.lock === 'locked' ? [index] : []))
}

/** While a person plays, bots leave the keys and the locks alone: they would have opened them all within seconds. */
export function mayUnlock({ world, Bot }: Arena): boolean {
  return getPlayers(world).every((player) => has(world, getCharacter(world, player), Bot))
}

/** The locked doors that a bot has no key for, or leaves to people. */
export function findBarredDoors(arena: Arena, bot: number): number[] {
  const locked = findLockedDoors(arena)
  if (locked.length === 0 || !mayUnlock(arena)) return locked
  return locked.filter((index) => {
    const { keyConditions: conditions, keyCosts: costs } = arena.level.doors[index]
    return !conditions || !checkExchange(arena.world, bot, { conditions, costs }).ok
  })
}

/** Whether a bot can step into a cell now. If a shut door stands there, the bot opens it, and has to wait. */
export function passDoor({ world, nav, placed }: Arena, bot: number, cell: number): boolean {
  const index = nav.doors.get(cell)
  if (index === undefined) return true
  const door = placed.doors[index]
  if (getDoorState(world, door)?.open) return getOpenAlpha(world, door) === 1
  interact(world, bot, door)
  return false
}
