import { addCharacter, addPlayer, addRow, batch, destroy, setCharacter, setPosition, step } from '@bitplay/core'
import { addTrigger } from '@bitplay/interaction'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as items from '../src/index.ts'
import { inventoryState } from '../src/state.ts'
import { addChest, createGame, idAt, listed, reasonOf } from './world.ts'

describe('a holder that is about to be destroyed', () => {
  function setUp() {
    const world = createGame()
    const [crate, hero] = [addChest(world), addChest(world)]
    setPosition(world, crate, [0, 0, 0])
    items.giveItem(world, crate, 'gold', 10)
    items.giveItem(world, hero, 'gold', 1)
    return { world, crate, hero, loot: idAt(world, crate, 0), own: idAt(world, hero, 0) }
  }

  test('still gives up its stacks', () => {
    const { world, crate, hero, loot, own } = setUp()
    const results = batch(world, () => {
      destroy(world, crate)
      return [
        items.moveStack(world, crate, loot, hero, { count: 1 }),
        items.splitStack(world, crate, loot, 2, { to: hero }),
        items.dropStack(world, crate, loot, { count: 3 }),
        items.mergeStacks(world, crate, loot, hero, own),
      ]
    })
    expect(results.map(reasonOf)).toEqual(['ok', 'ok', 'ok', 'ok'])
    expect(listed(world, hero)).toEqual(['0: 6 gold', '1: 2 gold'])
  })

  test('takes none', () => {
    const { world, crate, hero, loot, own } = setUp()
    const results = batch(world, () => {
      destroy(world, crate)
      return [
        items.moveStack(world, hero, own, crate),
        items.mergeStacks(world, hero, own, crate, loot),
        items.swapStacks(world, hero, own, crate, loot),
        items.swapStacks(world, crate, loot, hero, own),
      ]
    })
    expect(results.map(reasonOf)).toEqual(Array(4).fill('core.no-entity'))
    expect(listed(world, hero)).toEqual(['0: 1 gold'])
  })

  test('is not handed what its player takes off', () => {
    const { world, crate } = setUp()
    const player = items.addEquipment(world, addPlayer(world, addEntity(world), { id: 'a' }), {
      slots: { hand: ['gold'] },
    })
    setCharacter(world, player, addCharacter(world, crate))
    items.equipItem(world, player, idAt(world, crate, 0))
    const result = batch(world, () => {
      destroy(world, crate)
      return items.equipItem(world, player, idAt(world, crate, 0))
    })
    expect(reasonOf(result)).toBe('core.no-entity')
  })
})

test('a pickup comes back in the step that ends its delay, though 0.1 + 0.2 is above 0.3', () => {
  const world = createGame()
  const hero = addCharacter(world, addChest(world), { position: [0, 0, 0] })
  addTrigger(world, hero)
  items.addPickup(world, addEntity(world), { position: [0, 0, 0], item: 'gold', respawnDelay: 0.2 })
  for (let i = 0; i < 3; i++) step(world, 0.1)
  expect(items.countItems(world, hero, 'gold')).toBe(2)
})

describe("a request's options", () => {
  function setUp() {
    const world = createGame()
    const player = addPlayer(world, addChest(world), { id: 'a' })
    setCharacter(world, player, addCharacter(world, addEntity(world), { position: [0, 0, 0] }))
    items.giveItem(world, player, 'gold', 10)
    return { world, player, stack: idAt(world, player, 0) }
  }

  test('may be undefined, as for its action', async () => {
    const { world, player, stack } = setUp()
    const results = [
      await items.requestSplitStack(world, player, player, stack, 1, { slot: undefined }),
      await items.requestMoveStack(world, player, player, stack, player, { slot: 3, count: undefined }),
      await items.requestMergeStacks(world, player, player, idAt(world, player, 1), player, stack, {
        partial: undefined,
      }),
      await items.requestDropStack(world, player, stack, { count: undefined }),
    ]
    expect(results.map(reasonOf)).toEqual(['ok', 'ok', 'ok', 'ok'])
  })

  test.each([null, 5, 'slot'])('are refused if they are %s', async (options) => {
    const { world, player, stack } = setUp()
    const result = await items.requestSplitStack(world, player, player, stack, 1, options as never)
    expect(reasonOf(result)).toBe('core.bad-argument')
  })
})

test('a stack that came as a bare row, as from a save or a server, keeps its traits apart', () => {
  const world = createGame()
  const [from, to] = [addChest(world), addChest(world)]
  addRow(world, from, inventoryState(world).Stacks, { id: 99, item: 'gold', count: 5, traits: { forged: true } })
  items.giveItem(world, to, 'gold', 1)
  items.transferItem(world, from, to, 'gold', 2)
  expect(items.getStacks(world, to)).toMatchObject([{ count: 1 }, { count: 2, traits: { forged: true } }])
})
