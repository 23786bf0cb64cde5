import { refuse } from '@bitplay/core'
import { describe, expect, it } from 'vitest'
import * as inv from '../src/index.ts'
import { addGrid, createSurvivalGame, drawn, give, must } from './survival.ts'
import { addChest, listed, reasonOf } from './world.ts'

describe('placeStack', () => {
  function createTable() {
    const world = createSurvivalGame()
    const chest = addChest(world, { slots: 5 })
    const { id } = give(world, chest, 'ore', 6)
    give(world, chest, 'ore', 7, { slot: 1 })
    give(world, chest, 'gold', 1, { slot: 2 })
    give(world, chest, 'ore', 10, { slot: 3 })
    return { world, chest, id }
  }

  it.each([
    [{ slot: 4 }, { action: 'move', moved: 6, left: 0 }, '7 1 10 6'],
    [{ slot: 4, count: 2 }, { action: 'move', moved: 2, left: 0 }, '4 7 1 10 2'],
    [{ slot: 1 }, { action: 'merge', moved: 3, left: 3 }, '3 10 1 10'],
    [{ slot: 2 }, { action: 'swap', moved: 6, left: 0 }, '1 7 6 10'],
    [{ slot: 3 }, { action: 'swap', moved: 6, left: 0 }, '10 7 1 6'],
    [{ slot: 2, count: 2 }, { reason: 'inventory.slot-taken' }, '6 7 1 10'],
    [{ slot: 0 }, { reason: 'inventory.same-stack' }, '6 7 1 10'],
    [{ slot: 5 }, { reason: 'inventory.no-slot' }, '6 7 1 10'],
    [{ slot: 4, count: 7 }, { reason: 'inventory.missing-items' }, '6 7 1 10'],
    [{ slot: 'hand' }, { reason: 'inventory.no-equipment' }, '6 7 1 10'],
    [{ slot: -1 }, { reason: 'core.bad-argument' }, '6 7 1 10'],
    [undefined as never, { reason: 'core.bad-argument' }, '6 7 1 10'],
  ])('with %j gives %j', (options, outcome, counts) => {
    const { world, chest, id } = createTable()
    for (const place of [inv.checkPlaceStack, inv.placeStack])
      expect(place(world, chest, id, chest, options)).toMatchObject(outcome)
    expect(
      inv
        .getStacks(world, chest)
        .map(({ count }) => count)
        .join(' '),
    ).toBe(counts)
  })

  it('swaps in a grid with the one stack that is in the way, and not with two', () => {
    const world = createSurvivalGame()
    const grid = addGrid(world, 3, 3)
    const { id } = give(world, grid, 'rifle')
    give(world, grid, 'ore', 1, { slot: 7 })
    give(world, grid, 'gold', 1, { slot: 8 })
    expect(reasonOf(inv.placeStack(world, grid, id, grid, { slot: 6 }))).toBe('inventory.slot-taken')
    must(inv.placeStack(world, grid, id, grid, { slot: 2, rotated: true }))
    expect(drawn(world, grid)).toEqual(['g.r', '..r', '.or'])
  })
})

describe('a placement rule', () => {
  const weaponsLast: inv.PlacementRule = ({ item, slot }) =>
    item !== 'rifle' || slot >= 2 || refuse('game.holster', 'Holster it.')

  it('has places passed over, and words the refusal when none is left', () => {
    const world = createSurvivalGame()
    const chest = addChest(world, { slots: 3 })
    const remove = inv.addPlacementRule(world, weaponsLast)
    expect(give(world, chest, 'rifle').slot).toBe(2)
    expect(inv.giveItem(world, chest, 'rifle')).toEqual({ ok: false, reason: 'game.holster', message: 'Holster it.' })
    remove()
    expect(give(world, chest, 'rifle').slot).toBe(0)
  })

  it('is heeded by every action', () => {
    const world = createSurvivalGame()
    const [chest, small] = [addChest(world), addChest(world, { slots: 2 })]
    const stray = addChest(world)
    give(world, stray, 'rifle')
    inv.addPlacementRule(world, weaponsLast)
    const [ore, rifle] = [give(world, chest, 'ore'), give(world, chest, 'rifle', 1, { slot: 3 })]
    const results = [
      inv.moveStack(world, chest, rifle.id, chest, { slot: 1 }),
      inv.swapStacks(world, chest, ore.id, chest, rifle.id),
      inv.placeStack(world, chest, rifle.id, small, { slot: 0 }),
      inv.transferItem(world, chest, small, 'rifle'),
      inv.takeWhatFits(world, stray, small),
      inv.moveAllStacks(world, stray, small),
      inv.resizeInventory(world, chest, { slots: 2 }),
    ]
    expect(new Set(results.map(reasonOf))).toEqual(new Set(['game.holster']))
    must(inv.sortInventory(world, chest))
    expect(listed(world, chest)).toEqual(['0: 1 ore', '2: 1 rifle'])
  })

  it('is told what goes where, also onto a stack', () => {
    const world = createSurvivalGame()
    const [from, holder] = [addChest(world), addChest(world)]
    give(world, holder, 'ore', 8)
    give(world, from, 'ore', 5)
    const seen: inv.Placement[] = []
    inv.addPlacementRule(world, (placement) => seen.push(placement) > 0)
    must(inv.transferItem(world, from, holder, 'ore', 5))
    const common = { holder, from, item: 'ore', traits: {}, contents: 0, rotated: false }
    expect(seen).toEqual([
      { ...common, slot: 0, count: 2 },
      { ...common, slot: 1, count: 3 },
    ])
  })

  it('keeps a sort from merging into a place that it refuses', () => {
    const world = createSurvivalGame()
    const chest = addChest(world)
    for (const slot of [0, 2]) give(world, chest, 'ore', 1, { slot })
    inv.addPlacementRule(world, () => false)
    must(inv.sortInventory(world, chest))
    expect(listed(world, chest)).toEqual(['0: 1 ore', '2: 1 ore'])
  })

  it('may make checks of its own', () => {
    const world = createSurvivalGame()
    const [chest, other] = [addChest(world), addChest(world)]
    inv.addPlacementRule(world, ({ holder }) => holder === other || inv.checkGiveItem(world, other, 'gold', 120).ok)
    give(world, chest, 'ore', 25)
    expect(listed(world, chest)).toEqual(['0: 10 ore', '1: 10 ore', '2: 5 ore'])
  })

  it('that throws or answers nonsense changes nothing', () => {
    const world = createSurvivalGame()
    const chest = addChest(world)
    const remove = inv.addPlacementRule(world, () => JSON.parse('{') as boolean)
    expect(() => inv.giveItem(world, chest, 'ore')).toThrow(SyntaxError)
    remove()
    inv.addPlacementRule(world, () => 1 as never)
    expect(reasonOf(inv.giveItem(world, chest, 'ore'))).toBe('core.bad-answer')
    expect(listed(world, chest)).toEqual([])
  })
})
