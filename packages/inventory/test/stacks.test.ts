import { attach, checkExchange, createComponent, defineCost, on, runExchange, u32, write } from '@bitplay/core'
import { expect, test } from 'vitest'
import {
  getInventory,
  getStacks,
  giveItem,
  InventoryChanged,
  itemCost,
  itemReward,
  mergeStacks,
  moveStack,
  resizeInventory,
  setInventoryTraits,
  sortInventory,
  splitStack,
  swapStacks,
  transferItem,
} from '../src/index.ts'
import { addChest, createGame, idAt, listed, reasonOf } from './world.ts'

test('a slot takes only the tags that it accepts', () => {
  const world = createGame()
  const chest = addChest(world, { slots: 2, accepts: { 0: ['key.cellar'] } })
  giveItem(world, chest, 'gold', 50)
  expect(reasonOf(giveItem(world, chest, 'key.cellar2'))).toBe('inventory.no-room')
  expect(reasonOf(moveStack(world, chest, idAt(world, chest, 1), chest, { slot: 0 }))).toBe('inventory.wrong-slot')
  giveItem(world, chest, 'key.cellar')
  expect(reasonOf(swapStacks(world, chest, idAt(world, chest, 0), chest, idAt(world, chest, 1)))).toBe(
    'inventory.wrong-slot',
  )
  expect(listed(world, chest)).toEqual(['0: 1 key.cellar', '1: 50 gold'])
  expect(() => addChest(world, { accepts: { 4: ['key'] } })).toThrow('slot 4')
})

test('stacks split, move, swap, merge and sort, and keep their ids', () => {
  const world = createGame()
  const chest = addChest(world, { maxWeight: 1 })
  giveItem(world, chest, 'ore', 10)
  giveItem(world, chest, 'gold', 60)
  const [ore, gold, coins] = getStacks(world, chest).map(({ id }) => id)
  expect(splitStack(world, chest, ore, 3)).toEqual({ ok: true, slot: 3 })
  expect(reasonOf(mergeStacks(world, chest, gold, chest, coins))).toBe('inventory.no-room')
  expect(reasonOf(mergeStacks(world, chest, gold, chest, ore))).toBe('inventory.slot-taken')
  expect(mergeStacks(world, chest, gold, chest, coins, { partial: true })).toEqual({ ok: true, moved: 40, left: 10 })
  swapStacks(world, chest, ore, chest, coins)
  expect(listed(world, chest)).toEqual(['0: 50 gold', '1: 10 gold', '2: 7 ore', '3: 3 ore'])
  moveStack(world, chest, coins, addChest(world))
  sortInventory(world, chest)
  expect(getStacks(world, chest)).toMatchObject([
    { id: gold, slot: 0, count: 10 },
    { id: ore, slot: 1, count: 10 },
  ])
})

test.each([-5, 0, 1.5, NaN, Infinity, '3', 2 ** 53])('a move of %s items is refused', (count) => {
  const world = createGame()
  const [from, to] = [addChest(world), addChest(world)]
  giveItem(world, from, 'gold', 9)
  expect(reasonOf(moveStack(world, from, idAt(world, from, 0), to, { count: count as number }))).toBe(
    'core.bad-argument',
  )
  expect(listed(world, from)).toEqual(['0: 9 gold'])
  expect(listed(world, to)).toEqual([])
})

test('a partial transfer moves what there is and fits', () => {
  const world = createGame()
  const [from, to] = [addChest(world), addChest(world, { maxWeight: 1.2 })]
  giveItem(world, from, 'ore', 15)
  expect(transferItem(world, from, to, 'ore', 20, { partial: true })).toEqual({ ok: true, moved: 12, left: 8 })
  expect(reasonOf(transferItem(world, from, to, 'ore', 2, { partial: true }))).toBe('inventory.too-heavy')
  expect(transferItem(world, to, from, 'ore', 11, { partial: true })).toEqual({ ok: true, moved: 11, left: 0 })
})

test('shrinking moves stacks down or refuses, and new limits and traits are announced', () => {
  const world = createGame()
  const chest = addChest(world, { accepts: { 2: ['key'] } })
  giveItem(world, chest, 'ore', 5)
  moveStack(world, chest, idAt(world, chest, 0), chest, { slot: 3 })
  const heard: (readonly number[])[] = []
  on(world, InventoryChanged, ({ slots }) => heard.push(slots))
  expect(reasonOf(resizeInventory(world, chest, { slots: 0 }))).toBe('inventory.no-room')
  expect(reasonOf(resizeInventory(world, chest, { maxWeight: 0.4 }))).toBe('inventory.too-heavy')
  resizeInventory(world, chest, { slots: 1, maxWeight: 0.5 })
  setInventoryTraits(world, chest, { colour: 'red' })
  expect(getInventory(world, chest)).toEqual({ slots: 1, maxWeight: 0.5, accepts: {}, traits: { colour: 'red' } })
  expect(listed(world, chest)).toEqual(['0: 5 ore'])
  expect(heard).toEqual([[0, 3], []])
})

test('crafting may use the slot that its costs free, and two costs that fit only alone are refused', () => {
  const world = createGame()
  const smith = addChest(world, { slots: 1 })
  giveItem(world, smith, 'ore', 5)
  expect(checkExchange(world, smith, { costs: [itemCost('ore', 3)] }).ok).toBe(true)
  expect(reasonOf(runExchange(world, smith, { costs: [itemCost('ore', 3), itemCost('ore', 3)] }))).toBe(
    'inventory.missing-items',
  )
  expect(runExchange(world, smith, { costs: [itemCost('ore', 5)], rewards: [itemReward('ring')] }).ok).toBe(true)
  expect(listed(world, smith)).toEqual(['0: 1 ring'])
})

test("a shop takes the user's own currency only if the goods fit", () => {
  const world = createGame()
  const Wallet = createComponent(world, 'game.wallet', { credits: u32() })
  defineCost<{ amount: number }>(world, 'credits', (who, { amount }) => {
    if (Wallet.credits[who] < amount) return false
    write(world, who, Wallet, { credits: Wallet.credits[who] - amount })
    return true
  })
  const buyer = attach(world, addChest(world, { slots: 1 }), Wallet, { credits: 70 })
  const buy = (amount: number): string =>
    reasonOf(runExchange(world, buyer, { costs: [{ type: 'credits', amount }], rewards: [itemReward('armour.vest')] }))
  expect(buy(71)).toBe('core.cannot-pay')
  expect(buy(30)).toBe('ok')
  expect(buy(30)).toBe('inventory.no-room')
  expect(Wallet.credits[buyer]).toBe(40)
  expect(listed(world, buyer)).toEqual(['0: 1 armour.vest'])
})

test('a partial transfer of what is not held says that it is missing', () => {
  const world = createGame()
  const [from, to] = [addChest(world), addChest(world)]
  giveItem(world, from, 'gold', 5)
  expect(reasonOf(transferItem(world, from, to, 'ore', 2, { partial: true }))).toBe('inventory.missing-items')
})

test.each([1, 100, 101, 200])('a whole transfer of %i says so', (count) => {
  const world = createGame()
  const [from, to] = [addChest(world), addChest(world)]
  giveItem(world, from, 'gold', 200)
  expect(transferItem(world, from, to, 'gold', count)).toEqual({ ok: true, moved: count, left: 0 })
})
