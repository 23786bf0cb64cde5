import {
  addCharacter,
  addPlayer,
  checkExchange,
  destroy,
  batch,
  installCore,
  on,
  runExchange,
  setCharacter,
} from '@bitplay/core'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import {
  addInventory,
  checkGiveItem,
  checkRemoveItem,
  checkTransferItem,
  countItems,
  defineItem,
  getCarriedWeight,
  getStacks,
  giveItem,
  hasItem,
  installInventory,
  InventoryChanged,
  itemCost,
  itemReward,
  removeItem,
  transferItem,
} from '../src/index.ts'
import { addChest, createGame, listed, reasonOf } from './world.ts'

describe('set-up', () => {
  test('names the install that is missing', () => {
    const world = createWorld()
    installCore(world)
    expect(() => installInventory(world)).toThrow('installInteraction')
  })

  test('throws with the field and the value', () => {
    const world = createGame()
    expect(() => defineItem(world, 'gold')).toThrow('"gold" already')
    expect(() => defineItem(world, 'dust', { weight: 1e-9 })).toThrow(/weight.*1e-9/)
    expect(() => addChest(world, { slots: 1.5 })).toThrow(/slots.*1\.5/)
    expect(() => addChest(world, { size: 3 } as never)).toThrow('"size"')
  })

  test('a second addInventory keeps the stacks, or throws if they would not fit', () => {
    const world = createGame()
    const chest = addChest(world)
    giveItem(world, chest, 'gold', 60)
    expect(() => addInventory(world, chest, { slots: 1 })).toThrow('does not fit')
    addInventory(world, chest, { slots: 2 })
    expect(listed(world, chest)).toEqual(['0: 50 gold', '1: 10 gold'])
  })
})

describe('giving', () => {
  test('with room for 50 of 150, partial gives 50 and the plain call none, as the check says', () => {
    const world = createGame()
    const chest = addChest(world, { slots: 1 })
    for (const give of [checkGiveItem, giveItem]) {
      expect(reasonOf(give(world, chest, 'gold', 150))).toBe('inventory.no-room')
      expect(listed(world, chest)).toEqual([])
      expect(give(world, chest, 'gold', 150, { partial: true })).toEqual({
        ok: true,
        given: 50,
        left: 100,
        stacks: [1],
      })
    }
    expect(reasonOf(giveItem(world, chest, 'gold', 1, { partial: true }))).toBe('inventory.no-room')
  })

  test('traits merge by value, and are copied', () => {
    const world = createGame()
    const chest = addChest(world)
    const tower = { door: 'tower' }
    for (const traits of [{ door: 'cellar' }, tower, { a: 1, b: 2 }, { b: 2, a: 1 }, {}, undefined])
      giveItem(world, chest, 'key.cellar', 1, { traits })
    tower.door = 'cellar'
    expect(getStacks(world, chest).map(({ count, traits }) => ({ count, traits }))).toEqual([
      { count: 1, traits: { door: 'cellar' } },
      { count: 1, traits: { door: 'tower' } },
      { count: 2, traits: { a: 1, b: 2 } },
      { count: 2, traits: {} },
    ])
  })

  test('exactly 3 of 0.1 fit into 0.3, and 10,000 pairs of give and remove leave a weight of 0', () => {
    const world = createGame()
    const chest = addChest(world, { maxWeight: 0.3 })
    for (let i = 0; i < 10_000; i++) {
      giveItem(world, chest, 'ore')
      removeItem(world, chest, 'ore')
    }
    expect(getCarriedWeight(world, chest)).toBe(0)
    expect(giveItem(world, chest, 'ore', 9, { partial: true })).toMatchObject({ given: 3 })
    expect(getCarriedWeight(world, chest)).toBe(0.3)
    expect(reasonOf(giveItem(world, chest, 'ore'))).toBe('inventory.too-heavy')
  })

  test('a player stands for its character', () => {
    const world = createGame()
    const player = addPlayer(world, addEntity(world), { id: 'a' })
    const character = addCharacter(world, addChest(world))
    setCharacter(world, player, character)
    giveItem(world, player, 'gold', 3)
    expect(countItems(world, character, 'gold')).toBe(3)
    expect(reasonOf(transferItem(world, player, character, 'gold'))).toBe('inventory.same-inventory')
  })
})

describe('refusals', () => {
  test.each([-5, 0, 1.5, NaN, Infinity, '3', 2 ** 53, null] as number[])('a count of %s changes nothing', (count) => {
    const world = createGame()
    const [a, b] = [addChest(world), addChest(world)]
    giveItem(world, a, 'gold', 10)
    const results = [
      transferItem(world, a, b, 'gold', count),
      giveItem(world, a, 'gold', count),
      removeItem(world, a, 'gold', count),
    ]
    expect(results.map(reasonOf)).toEqual(Array(3).fill('core.bad-argument'))
    expect(listed(world, a)).toEqual(['0: 10 gold'])
    expect(listed(world, b)).toEqual([])
  })

  test('say what was wrong with the item or the options', () => {
    const world = createGame()
    const chest = addChest(world)
    expect(reasonOf(giveItem(world, chest, 'glod'))).toBe('inventory.unknown-item')
    expect(reasonOf(giveItem(world, chest, 7 as never))).toBe('core.bad-argument')
    for (const options of [{ traits: { wear: NaN } }, { traits: [] }, { partail: true }, null])
      expect(reasonOf(giveItem(world, chest, 'gold', 1, options as never))).toBe('core.bad-argument')
  })

  test('a removed holder is refused, and the next entity with its id starts empty', () => {
    const world = createGame()
    const chest = addChest(world)
    giveItem(world, chest, 'gold')
    removeEntity(world, chest)
    expect(reasonOf(giveItem(world, chest, 'gold'))).toBe('core.no-entity')
    expect(addEntity(world)).toBe(chest)
    expect(reasonOf(giveItem(world, chest, 'gold'))).toBe('inventory.no-inventory')
    expect(listed(world, addInventory(world, chest, { slots: 1 }))).toEqual([])
  })

  test('nothing goes into a holder that is about to be destroyed', () => {
    const world = createGame()
    const [a, b] = [addChest(world), addChest(world)]
    giveItem(world, a, 'gold')
    batch(world, () => {
      destroy(world, b)
      expect(reasonOf(transferItem(world, a, b, 'gold'))).toBe('core.no-entity')
    })
  })

  test('a client checks but does not act', () => {
    const world = createGame({ authority: false })
    const [a, b] = [addChest(world), addChest(world)]
    const actions = [giveItem(world, a, 'gold'), removeItem(world, a, 'gold'), transferItem(world, a, b, 'gold')]
    expect(actions.map(reasonOf)).toEqual(Array(3).fill('core.not-authority'))
    const checks = [
      checkGiveItem(world, a, 'gold'),
      checkRemoveItem(world, a, 'gold'),
      checkTransferItem(world, a, b, 'gold'),
    ]
    expect(checks.map(reasonOf)).toEqual(['ok', 'inventory.missing-items', 'inventory.missing-items'])
  })
})

describe('transferring', () => {
  test('a whole stack keeps its id, and a part gets a new one', () => {
    const world = createGame()
    const [a, b] = [addChest(world), addChest(world)]
    giveItem(world, a, 'gold', 100)
    const [first, second] = getStacks(world, a).map(({ id }) => id)
    transferItem(world, a, b, 'gold', 60)
    expect(getStacks(world, a)).toMatchObject([{ id: second, count: 40, slot: 1 }])
    expect(getStacks(world, b)).toMatchObject([
      { id: first, count: 50 },
      { id: second + 1, count: 10 },
    ])
  })

  test('stacks with different traits need a slot each', () => {
    const world = createGame()
    const [a, b] = [addChest(world), addChest(world, { slots: 1 })]
    for (const door of ['cellar', 'tower']) giveItem(world, a, 'key.cellar', 1, { traits: { door } })
    expect(reasonOf(transferItem(world, a, b, 'key.cellar', 2))).toBe('inventory.no-room')
  })

  test('each side hears which slots changed, after both have', () => {
    const world = createGame()
    const [a, b] = [addChest(world), addChest(world)]
    giveItem(world, a, 'ore')
    giveItem(world, a, 'gold', 60)
    const heard: unknown[] = []
    on(world, InventoryChanged, ({ holder, slots }) =>
      heard.push({ holder, slots, arrived: countItems(world, b, 'gold') }),
    )
    transferItem(world, a, b, 'gold', 999)
    transferItem(world, a, b, 'gold', 55)
    expect(heard).toEqual([
      { holder: a, slots: [1, 2], arrived: 55 },
      { holder: b, slots: [0, 1], arrived: 55 },
    ])
  })
})

describe('tags and exchanges', () => {
  test('an item matches through its id or its tags, by whole words', () => {
    const world = createGame()
    const chest = addChest(world)
    for (const item of ['gold', 'key.cellar', 'key.cellar2']) giveItem(world, chest, item)
    const tags = ['key', 'key.cellar', 'currency', 'cellar', '']
    expect(tags.map((tag) => countItems(world, chest, tag))).toEqual([2, 1, 1, 0, 0])
  })

  test('a cost spends the first in slot order, not the oldest', () => {
    const world = createGame()
    const chest = addChest(world)
    giveItem(world, chest, 'gold')
    giveItem(world, chest, 'key.cellar')
    removeItem(world, chest, 'gold')
    giveItem(world, chest, 'key.cellar2')
    runExchange(world, chest, { conditions: [hasItem('key', 2)], costs: [itemCost('key')] })
    expect(listed(world, chest)).toEqual(['1: 1 key.cellar'])
  })

  test('a reward may use the slot that its cost frees', () => {
    const world = createGame()
    const chest = addChest(world, { slots: 1 })
    giveItem(world, chest, 'gold', 5)
    const shop = { costs: [itemCost('currency', 5)], rewards: [itemReward('ore', 2, { traits: { fine: true } })] }
    expect(checkExchange(world, chest, shop).ok).toBe(true)
    expect(runExchange(world, chest, shop).ok).toBe(true)
    expect(getStacks(world, chest)).toEqual([{ id: 2, item: 'ore', count: 2, traits: { fine: true }, slot: 0 }])
  })

  test('two costs that fit only alone are refused, unheard', () => {
    const world = createGame()
    const chest = addChest(world)
    giveItem(world, chest, 'gold', 5)
    const heard: unknown[] = []
    on(world, InventoryChanged, (event) => heard.push(event))
    const result = runExchange(world, chest, { costs: [itemCost('gold', 3), itemCost('currency', 3)] })
    expect(reasonOf(result)).toBe('inventory.missing-items')
    expect(listed(world, chest)).toEqual(['0: 5 gold'])
    expect(heard).toEqual([])
  })

  test('a malformed part from a level is refused', () => {
    const world = createGame()
    const exchanges = [
      { conditions: [{ type: 'hasItem' }] },
      { costs: [{ type: 'itemCost', tag: 'gold', count: -1 }] },
      { rewards: [{ type: 'itemReward', item: 'gold', traits: 3 }] },
    ]
    for (const exchange of exchanges)
      expect(reasonOf(runExchange(world, addChest(world), exchange))).toBe('core.bad-argument')
  })
})
