import { on } from '@bitplay/core'
import { addEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import * as inv from '../src/index.ts'
import { addGrid, createSurvivalGame, drawn, give, must } from './survival.ts'
import { addChest, listed, reasonOf } from './world.ts'

describe('a grid', () => {
  it('takes items at the first cells where they fit, and turns one only if it must', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 4, 3)
    for (const item of ['rifle', 'crate', 'rifle', 'plank']) give(world, grid, item)
    expect(drawn(world, grid)).toEqual(['rrrr', 'ccpr', 'ccpr'])
    expect(inv.getStacks(world, grid).map(({ slot, rotated }) => [slot, rotated])).toEqual([
      [0, false],
      [3, true],
      [4, false],
      [6, false],
    ])
    expect(reasonOf(inv.giveItem(world, grid, 'ore'))).toBe('inventory.no-room')
  })

  it('does not wrap an item round its edge', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 4, 2)
    expect(reasonOf(inv.giveItem(world, grid, 'rifle', 1, { slot: 2 }))).toBe('inventory.no-room')
    expect(reasonOf(inv.giveItem(world, grid, 'crate', 1, { slot: 4 }))).toBe('inventory.no-room')
    expect(reasonOf(inv.giveItem(world, grid, 'ore', 1, { slot: 8 }))).toBe('inventory.no-slot')
  })

  it('lets a stack slide and turn over its own cells, and tells which slots changed', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 4, 3)
    const { id } = give(world, grid, 'rifle')
    const heard: (readonly number[])[] = []
    on(world, inv.InventoryChanged, ({ slots }) => void heard.push(slots))
    must(inv.moveStack(world, grid, id, grid, { slot: 1 }))
    must(inv.moveStack(world, grid, id, grid, { slot: 1, rotated: true }))
    must(inv.moveStack(world, grid, id, grid, { slot: 3 }))
    expect(drawn(world, grid)).toEqual(['...r', '...r', '...r'])
    expect(heard).toEqual([[0, 1], [1], [1, 3]])
  })

  it('keeps a part of a stack off the cells of the rest', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 1, 4)
    const { id } = give(world, grid, 'plank', 2)
    expect(reasonOf(inv.moveStack(world, grid, id, grid, { slot: 1, count: 1 }))).toBe('inventory.slot-taken')
    expect(inv.splitStack(world, grid, id, 1)).toEqual({ ok: true, slot: 2 })
  })

  it('merges into a stack by any of its cells', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 2, 3)
    give(world, grid, 'plank')
    give(world, grid, 'plank', 1, { slot: 2 })
    expect(listed(world, grid)).toEqual(['0: 2 plank'])
  })

  it('needs every cell under an item to accept it', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 3, 2, { accepts: { 4: ['ore'] } })
    expect(reasonOf(inv.giveItem(world, grid, 'crate'))).toBe('inventory.no-room')
  })

  it('swaps stacks only where both fit', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 4, 1)
    const [ore, rifle] = [give(world, grid, 'ore'), give(world, grid, 'rifle')]
    expect(reasonOf(inv.swapStacks(world, grid, ore.id, grid, rifle.id))).toBe('inventory.no-room')
    const tall = addGrid(world, 1, 3)
    must(inv.swapStacks(world, grid, rifle.id, tall, give(world, tall, 'gold').id))
    expect([drawn(world, grid), drawn(world, tall)]).toEqual([['og..'], ['r', 'r', 'r']])
  })

  it('gives an item one slot, and no rotation, in plain slots', () => {
    const world = createSurvivalGame()
    const [grid, chest] = [addGrid(world, 1, 3), addChest(world, { slots: 1 })]
    const { id } = give(world, grid, 'rifle')
    must(inv.moveStack(world, grid, id, chest))
    expect(inv.getStacks(world, chest)).toEqual([{ id, item: 'rifle', count: 1, traits: {}, slot: 0 }])
    give(world, grid, 'ore')
    expect(inv.getStacks(world, grid)).toMatchObject([{ rotated: false }])
  })

  it('takes whole inventories only if their stacks do not overlap there', () => {
    const world = createSurvivalGame()
    const [chest, grid] = [addChest(world), addGrid(world, 4, 1)]
    for (const item of ['rifle', 'ore']) give(world, chest, item)
    expect(reasonOf(inv.moveAllStacks(world, chest, grid))).toBe('inventory.no-room')
    must(inv.takeWhatFits(world, chest, grid))
    const copy = addEntity(world)
    inv.copyInventoryLayout(world, grid, copy)
    must(inv.moveAllStacks(world, grid, copy))
    expect(drawn(world, copy)).toEqual(['rrro'])
  })
})

describe('sorting a grid', () => {
  it('merges, and packs the largest first, so that there is room for more', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 4, 3)
    for (const [item, slot] of [
      ['ore', 1],
      ['ore', 11],
      ['crate', 5],
      ['plank', 3],
    ] as const)
      give(world, grid, item, 1, { slot })
    expect(reasonOf(inv.checkGiveItem(world, grid, 'crate'))).toBe('inventory.no-room')
    must(inv.sortInventory(world, grid))
    expect(drawn(world, grid)).toEqual(['ccpo', 'ccp.', '....'])
    expect(inv.countItems(world, grid, 'ore')).toBe(2)
  })

  it('leaves a packing alone that it cannot find again', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 4, 4)
    const pinwheel = [
      [0, false],
      [3, true],
      [13, false],
      [4, true],
    ] as const
    for (const [slot, rotated] of pinwheel) give(world, grid, 'rifle', 1, { slot, rotated })
    give(world, grid, 'crate')
    const before = inv.getStacks(world, grid)
    must(inv.sortInventory(world, grid))
    expect(inv.getStacks(world, grid)).toEqual(before)
  })
})

describe('resizing a grid', () => {
  it('keeps the cells of what still fits, with their filters, and moves the rest', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 4, 2, { accepts: { 5: ['ore'], 7: ['gold'] } })
    give(world, grid, 'rifle', 1, { slot: 1 })
    give(world, grid, 'ore', 1, { slot: 5 })
    must(inv.resizeInventory(world, grid, { grid: [2, 3] }))
    expect(drawn(world, grid)).toEqual(['r.', 'ro', 'r.'])
    expect(inv.getInventory(world, grid)).toEqual({
      slots: 6,
      grid: [2, 3],
      maxWeight: Infinity,
      accepts: { 3: ['ore'] },
      traits: {},
    })
  })

  it.each([
    [{ grid: [2, 2] }, 'inventory.no-room'],
    [{ slots: 9 }, 'core.bad-argument'],
    [{ grid: [0, 2] }, 'core.bad-argument'],
  ] as const)('refuses %j', (limits, reason) => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 3, 1)
    give(world, grid, 'rifle')
    expect(reasonOf(inv.resizeInventory(world, grid, limits))).toBe(reason)
    expect(drawn(world, grid)).toEqual(['rrr'])
  })
})

it.each([
  [{ grid: [2] }, 'grid must be [width, height]'],
  [{ grid: [300, 300] }, 'at most 65535 in all'],
  [{ grid: [2, 2], slots: 5 }, 'a grid of 2 by 2 has 4 slots, but slots is 5'],
  [{ grid: [2, 2] }, 'does not fit'],
])('addInventory throws for %j', (options, cause) => {
  const world = createSurvivalGame()
  const chest = addChest(world)
  give(world, chest, 'rifle')
  expect(() => inv.addInventory(world, chest, options as never)).toThrow(cause)
})
