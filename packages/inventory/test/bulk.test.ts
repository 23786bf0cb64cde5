import { addPlayer, on, read, setOwner } from '@bitplay/core'
import { addEntity, addPrefab, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addInventoryAccess,
  checkTakeWhatFits,
  copyInventoryLayout,
  countItems,
  getStacks,
  giveItem,
  hasStacks,
  InventoryChanged,
  inventoryOf,
  maySeeInventory,
  moveAllStacks,
  onInventoryChanged,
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
  const seen: object[] = []
  onInventoryChanged(world, (holder) =>
    seen.push({ holder, withOwner: countItems(world, owner, 'key'), inBag: countItems(world, bag, 'key') }),
  )
  copyInventoryLayout(world, owner, bag)
  expect(moveAllStacks(world, owner, bag)).toEqual({ ok: true, stacks })
  expect(getStacks(world, bag)).toEqual(stacks)
  expect(read(world, bag, inventoryOf(world).Inventory)).toEqual({ slots: 4, maxWeight: 2, traits: { colour: 'red' } })
  expect(seen).toEqual([
    { holder: owner, withOwner: 0, inBag: 2 },
    { holder: bag, withOwner: 0, inBag: 2 },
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
  expect(listed(world, owner)).toEqual(['1: 1 ore'])
  expect(listed(world, bag)).toEqual(['0: 1 gold'])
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

test.each([moveAllStacks, takeWhatFits])('$name runs its listeners once both sides have changed', (move) => {
  const world = createGame()
  const [from, to] = [addChest(world), addChest(world)]
  giveItem(world, from, 'gold', 60)
  const heard: object[] = []
  on(world, InventoryChanged, ({ holder, slots }) =>
    heard.push({ holder, slots, arrived: countItems(world, to, 'gold') }),
  )
  move(world, from, to)
  expect(heard).toEqual([
    { holder: from, slots: [0, 1], arrived: 60 },
    { holder: to, slots: [0, 1], arrived: 60 },
  ])
})

test.each([moveAllStacks, takeWhatFits, checkTakeWhatFits])('$name refuses what is not another inventory', (move) => {
  const world = createGame()
  const [chest, bare, gone] = [addChest(world), addEntity(world), addChest(world)]
  giveItem(world, chest, 'gold')
  removeEntity(world, gone)
  expect(reasonOf(move(world, chest, chest))).toBe('inventory.same-inventory')
  expect(reasonOf(move(world, chest, bare))).toBe('inventory.no-inventory')
  for (const nobody of [gone, -1, NaN, undefined as never]) {
    expect(reasonOf(move(world, chest, nobody))).toBe('core.no-entity')
    expect(reasonOf(move(world, nobody, chest))).toBe('core.no-entity')
    expect(hasStacks(world, nobody)).toBe(false)
  }
  expect(hasStacks(world, chest)).toBe(true)
})

test.each([moveAllStacks, takeWhatFits])('$name is refused on a client', (move) => {
  const world = createGame({ authority: false })
  expect(reasonOf(move(world, addChest(world), addChest(world)))).toBe('core.not-authority')
})

test('a keep that is no function is refused, and one that changes the inventory loses nothing', () => {
  const world = createGame()
  const [owner, bag] = [addChest(world), addChest(world)]
  giveItem(world, owner, 'gold', 5)
  expect(reasonOf(moveAllStacks(world, owner, bag, 'gold' as never))).toBe('core.bad-argument')
  moveAllStacks(world, owner, bag, () => !removeItem(world, owner, 'gold', 2).ok)
  expect(listed(world, owner)).toEqual([])
  expect(listed(world, bag)).toEqual(['0: 3 gold'])
})

test('copyInventoryLayout throws without a model, or without an entity to copy to', () => {
  const world = createGame()
  const chest = addChest(world)
  expect(() => copyInventoryLayout(world, addEntity(world), chest)).toThrow('has no inventory')
  expect(() => copyInventoryLayout(world, chest, 999)).toThrow(/copyInventoryLayout.*999/)
  expect(() => copyInventoryLayout(world, chest, addPrefab(world))).toThrow('prefab')
})

test('a reaction may move the items on, inside the action that brought them', () => {
  const world = createGame()
  const [from, relay, to] = [addChest(world), addChest(world), addChest(world)]
  giveItem(world, from, 'gold', 60)
  onInventoryChanged(world, (holder) => holder === relay && takeWhatFits(world, relay, to))
  expect(takeWhatFits(world, from, relay)).toEqual({ ok: true, moved: 60, left: 0 })
  expect(listed(world, to)).toEqual(['0: 50 gold', '1: 10 gold'])
})
