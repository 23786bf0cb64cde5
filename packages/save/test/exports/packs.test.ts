import * as play from '@bitplay/gameplay'
import { addEntity, getAllEntities, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import * as economy from '@bitplay/economy'
import { exportPlayer, importPlayer, saveWorld } from '../../src/index.ts'
import { load } from '../core-worlds.ts'
import { gameAt, join, move } from './worlds.ts'

function survivalAt(time: number, oreStack = 10): World {
  const { world } = gameAt(time)
  economy.installEconomy(world)
  play.defineItem(world, 'ore', { maxStack: oreStack, weight: 1 })
  play.defineItem(world, 'rifle', { size: [2, 1] })
  play.defineItem(world, 'pouch', { holds: { slots: 2 } })
  play.defineItem(world, 'pack', { holds: { grid: [2, 2] } })
  const recipe = { costs: [play.itemCost('ore', 3)], rewards: [play.itemReward('rifle')], seconds: 5 }
  economy.defineRecipe(world, 'rifle', recipe)
  return world
}

function give(world: World, who: number, item: string, count = 1, options?: play.GiveItemOptions): play.Stack {
  const result = play.giveItem(world, who, item, count, options)
  if (!result.ok) throw new Error(result.message)
  return play.getStacks(world, who).find(({ id }) => id === result.stacks.at(-1))!
}

/** A worn pack with no free cell, and a pouch beside it. */
function equip(world: World): number {
  const { player, character } = join(world)
  play.addEquipment(world, character, { slots: { back: ['pack'] }, carried: true })
  const pack = give(world, player, 'pack')
  give(world, pack.contents!, 'rifle', 1, { traits: { wear: 0.3 } })
  give(world, give(world, pack.contents!, 'pouch').contents!, 'gold', 20)
  give(world, pack.contents!, 'ore', 10)
  play.equipItem(world, player, pack.id)
  give(world, give(world, player, 'pouch').contents!, 'ore', 8)
  return player
}

/** All that `who` holds, at any depth, without ids. */
function unpack(world: World, who: number): unknown[] {
  return [...play.getStacks(world, who), ...play.getEquipment(world, who)].map(({ contents, ...stack }) => ({
    ...stack,
    id: 0,
    inside: contents && unpack(world, contents),
  }))
}

describe('a pack', () => {
  // The world's next stack id then meets each of the arriving ones in turn.
  it.each([0, 1, 2, 3, 4, 5, 6, 7])('arrives whole in a world that has given out %i stack ids', (given) => {
    const [a, b] = [survivalAt(0), survivalAt(0)]
    const chest = play.addInventory(b, addEntity(b), { slots: 8 })
    for (let i = 0; i < given; i++) give(b, chest, 'vest')
    // Older than the pack, so that the pack's id is not the first.
    give(a, join(a, 'bob').player, 'vest')
    const before = unpack(a, equip(a))
    const ann = move(a, b)
    expect(unpack(b, ann)).toEqual(before)
    expect([play.countItems(b, ann, 'gold'), play.countItems(b, ann, 'ore')]).toEqual([20, 18])
    expect(getAllEntities(a)).toHaveLength(2)
    expect(() => saveWorld(b)).not.toThrow()
  })

  it("is fitted to the game that it comes to, and nobody else's items are", () => {
    const [a, old, b] = [survivalAt(0), survivalAt(0), survivalAt(0, 5)]
    const chest = play.addInventory(old, addEntity(old), { slots: 2 })
    play.setStableId(old, chest, 'chest')
    give(old, chest, 'ore', 10)
    give(old, chest, 'vest')
    load(b, saveWorld(old))
    const there = play.findByStableId(b, 'chest')
    play.removeItem(b, there, 'vest')
    equip(a)
    const [pouch] = play.getStacks(b, move(a, b))
    expect(play.getStacks(b, pouch.contents!).map(({ count }) => count)).toEqual([5, 3])
    expect(play.getStacks(b, there).map(({ count }) => count)).toEqual([10])
  })
})

describe('a craft', () => {
  it('goes on where it was, and the one behind it can be cancelled for its materials', () => {
    const [a, b] = [survivalAt(100), survivalAt(0)]
    const { player } = join(a)
    give(a, player, 'ore', 6)
    for (let i = 0; i < 2; i++) economy.craft(a, player, 'rifle')
    play.step(a, 3)
    const ann = move(a, b)
    const [running, queued] = economy.getCrafts(b, ann)
    expect(running).toMatchObject({ state: 'running', secondsLeft: 2 })
    expect(economy.cancelCraft(b, ann, queued.id).ok).toBe(true)
    play.step(b, 2)
    expect(['rifle', 'ore'].map((item) => play.countItems(b, ann, item))).toEqual([1, 3])
    expect(getAllEntities(a)).toEqual([])
  })
})

describe('a trade', () => {
  it('ends on both sides, and what was on offer travels', () => {
    const [a, b] = [survivalAt(0), survivalAt(0)]
    const [player, bob] = ['ann', 'bob'].map((id) => join(a, id).player)
    economy.openTrade(a, player, bob)
    expect(economy.offerStack(a, player, give(a, player, 'gold', 4).id).ok).toBe(true)
    economy.acceptTrade(a, bob)
    const ann = move(a, b)
    expect(economy.acceptTrade(b, ann).ok).toBe(false)
    for (const world of [a, b]) play.step(world, 0)
    expect([economy.getTrade(a, bob), economy.getTrade(b, ann)]).toEqual([undefined, undefined])
    expect([play.countItems(a, bob, 'gold'), play.countItems(b, ann, 'gold')]).toEqual([0, 4])
  })
})

it('puts a loot reward that is still to be rolled into an export and a save, and rolls it once', () => {
  const [home, abroad, restarted] = [survivalAt(0), survivalAt(0), survivalAt(0)]
  economy.defineLoot(home, 'bonus', { item: 'ore', count: [1, 9] })
  const { player } = join(home)
  const [exported, saved] = play.batch(home, () => {
    play.runExchange(home, player, { rewards: [economy.lootReward('bonus')] })
    return [exportPlayer(home, player), saveWorld(home)]
  })
  importPlayer(abroad, exported)
  load(restarted, saved)
  const [rolled, ...copies] = [home, abroad, restarted].map((world) =>
    play.countItems(world, play.getPlayers(world)[0], 'ore'),
  )
  expect(rolled).toBeGreaterThan(0)
  expect(copies).toEqual([rolled, rolled])
})
