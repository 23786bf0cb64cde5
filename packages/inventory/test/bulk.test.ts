import { addPlayer, read, setOwner } from '@bitplay/core'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addInventoryAccess,
  copyInventoryLayout,
  countItems,
  getStacks,
  giveItem,
  inventoryOf,
  maySeeInventory,
  moveAllStacks,
  onInventoryChange,
  removeItem,
  takeWhatFits,
} from '../src/index.ts'
import { addChest, createGame, listed, reasonOf } from './world.ts'

test('a bag takes over the layout and each stack as it is, and hooks see the finished move', () => {
  const world = createGame()
  const owner = addChest(world, { maxWeight: 2, traits: { colour: 'red' } })
  giveItem(world, owner, 'gold')
  for (const door of ['cellar', 'tower']) giveItem(world, owner, 'key.cellar', 1, { traits: { door } })
  removeItem(world, owner, 'gold')
  const stacks = getStacks(world, owner)
  const bag = addEntity(world)
  const seen: number[][] = []
  onInventoryChange(world, (holder) =>
    seen.push([holder, countItems(world, owner, 'key'), countItems(world, bag, 'key')]),
  )
  copyInventoryLayout(world, owner, bag)
  expect(moveAllStacks(world, owner, bag)).toEqual({ ok: true, stacks })
  expect(getStacks(world, bag)).toEqual(stacks)
  expect(read(world, bag, inventoryOf(world).Inventory)).toEqual({ slots: 4, maxWeight: 2, traits: { colour: 'red' } })
  expect(seen).toEqual([
    [owner, 0, 2],
    [bag, 0, 2],
  ])
  expect(() => copyInventoryLayout(world, owner, bag)).toThrow('holds items')
})

test('one stack that cannot go keeps all back, unless it is one to keep', () => {
  const world = createGame()
  const [owner, bag] = [addChest(world), addChest(world, { slots: 1 })]
  giveItem(world, owner, 'gold')
  giveItem(world, owner, 'ore')
  expect(reasonOf(moveAllStacks(world, owner, bag))).toBe('inventory.no-room')
  expect(listed(world, bag)).toEqual([])
  moveAllStacks(world, owner, bag, ({ item }) => item === 'ore')
  expect([listed(world, owner), listed(world, bag)]).toEqual([['1: 1 ore'], ['0: 1 gold']])
})

test('of two who take all 10 gold, the first gets it and the second is refused', () => {
  const world = createGame()
  const [bag, a, b] = [addChest(world), addChest(world), addChest(world)]
  giveItem(world, bag, 'gold', 10)
  expect(takeWhatFits(world, bag, a)).toEqual({ ok: true, moved: 10, left: 0 })
  expect(reasonOf(takeWhatFits(world, bag, b))).toBe('inventory.empty')
  expect([bag, a, b].map((who) => countItems(world, who, 'gold'))).toEqual([0, 10, 0])
})

test('the part that does not fit stays, and later stacks still move', () => {
  const world = createGame()
  const [bag, taker] = [addChest(world), addChest(world, { maxWeight: 0.3 })]
  giveItem(world, bag, 'ore', 5)
  giveItem(world, bag, 'gold', 7)
  expect(takeWhatFits(world, bag, taker)).toEqual({ ok: true, moved: 10, left: 2 })
  expect(listed(world, bag)).toEqual(['0: 2 ore'])
  expect(reasonOf(takeWhatFits(world, bag, taker))).toBe('inventory.too-heavy')
})

test('contents are for the owner, and for whom a hook admits and none refuses', () => {
  const world = createGame()
  const players = ['owner', 'friend', 'banned', 'stranger'].map((id) => addPlayer(world, addEntity(world), { id }))
  const [owner, friend, banned] = players
  const chest = addChest(world)
  setOwner(world, chest, owner)
  addInventoryAccess(world, { maySee: (who) => who === friend || who === banned || undefined })
  addInventoryAccess(world, { maySee: (who) => (who === banned ? false : undefined) })
  expect(players.map((viewer) => maySeeInventory(world, viewer, chest))).toEqual([true, true, false, false])
})
