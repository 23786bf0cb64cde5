// What every region and every client shares.

import { addEntity, createWorld, type World } from 'bitecs'
import { addInventory, createPlayer, defineItem, getStacks, giveItem, installGameplay, setStableId } from 'bitplay'

/** New players begin in the first. */
export const REGIONS = ['town', 'mine']

/** The code of the error that refuses a player who is in another region. Its message is that region. */
export const ELSEWHERE = 4300

export function createGame(authority: boolean): World {
  const world = createWorld()
  installGameplay(world, { core: { authority } })
  defineItem(world, 'coin', { maxStack: 50 })
  defineItem(world, 'ore', { maxStack: 5 })
  defineItem(world, 'purse', { holds: { slots: 2, acceptsOnly: ['coin'] } })
  defineItem(world, 'pack', { holds: { grid: [2, 2] } })
  const chest = addInventory(world, addEntity(world), { slots: 8 })
  setStableId(world, chest, 'chest')
  if (authority) giveItem(world, chest, 'ore', 20)
  return world
}

/** A player with no room to spare: two stacks of ore, and a pack with ore and a purse of coins in it. */
export function createNewcomer(world: World, id: string): number {
  const { player } = createPlayer(world, { id, slots: 3 })
  const pack = giveContainer(world, player, 'pack')
  giveItem(world, giveContainer(world, pack, 'purse'), 'coin', 100)
  giveItem(world, pack, 'ore', 15)
  giveItem(world, player, 'ore', 10)
  return player
}

/** Returns the container's own inventory. */
function giveContainer(world: World, who: number, item: string): number {
  giveItem(world, who, item)
  return getStacks(world, who).find((stack) => stack.item === item)!.contents!
}
