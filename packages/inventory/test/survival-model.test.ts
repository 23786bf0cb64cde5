// Random actions on grids, containers and equipment, held against sums that are worked out the plain way.
import { dryRun, type Result } from '@bitplay/core'
import { getAllEntities, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as inv from '../src/index.ts'
import { addGrid, addSurvivor, createSurvivalGame, drawn } from './survival.ts'

const ITEMS = ['ore', 'rifle', 'crate', 'plank', 'pack', 'pack', 'pouch', 'pouch', 'keyring', 'key.cellar']
const ACTIONS = [
  'give',
  'give',
  'give',
  'move',
  'move',
  'place',
  'place',
  'swap',
  'split',
  'merge',
  'transfer',
  'takeAll',
  'equip',
  'unequip',
  'sort',
  'resize',
  'remove',
] as const

const STEP = fc.record({
  action: fc.constantFrom(...ACTIONS),
  from: fc.nat(99),
  to: fc.nat(99),
  stack: fc.nat(99),
  other: fc.nat(99),
  item: fc.constantFrom(...ITEMS),
  count: fc.integer({ min: 1, max: 4 }),
  slot: fc.option(fc.nat(11), { nil: undefined, freq: 2 }),
  rotated: fc.option(fc.boolean(), { nil: undefined }),
  isUndone: fc.nat(9).map((n) => n === 0),
})

type Step = typeof STEP extends fc.Arbitrary<infer Value> ? Value : never
type Held = { id: number; item: string; count: number; contents?: number }

function heldBy(world: World, who: number, allWorn = true): Held[] {
  const worn = allWorn || inv.isEquipmentCarried(world, who) ? inv.getEquipment(world, who) : []
  return [...inv.getStacks(world, who), ...worn.map((item) => ({ ...item, count: 1 }))]
}

function allIn(world: World, who: number, allWorn = true): Held[] {
  return heldBy(world, who, allWorn).flatMap((held) => [held, ...(held.contents ? allIn(world, held.contents) : [])])
}

const countOf = (list: Held[], item: string): number =>
  list.reduce((sum, held) => sum + (held.item === item ? held.count : 0), 0)

/** The action and its check, with the arguments that they share. */
function choose(world: World, holders: number[], step: Step) {
  const { item, count, slot, rotated } = step
  const [from, to] = [holders[step.from % holders.length], holders[step.to % holders.length]]
  const pick = (who: number, n: number): number => heldBy(world, who)[n % heldBy(world, who).length]?.id ?? 1
  const [stack, other] = [pick(from, step.stack), pick(to, step.other)]
  const where = step.other % 5 === 0 ? ['hand', 'offhand', 'back'][count % 3] : (slot ?? 0)
  const calls = {
    give: [inv.giveItem, inv.checkGiveItem, to, item, count, { slot, rotated, partial: true }],
    move: [inv.moveStack, inv.checkMoveStack, from, stack, to, { slot, rotated, partial: count > 2 }],
    place: [inv.placeStack, inv.checkPlaceStack, from, stack, to, { slot: where, rotated }],
    swap: [inv.swapStacks, inv.checkSwapStacks, from, stack, to, other],
    split: [inv.splitStack, inv.checkSplitStack, from, stack, 1, { to, slot }],
    merge: [inv.mergeStacks, inv.checkMergeStacks, from, stack, to, other, { partial: true }],
    transfer: [inv.transferItem, inv.checkTransferItem, from, to, item, count, { partial: true }],
    takeAll: [inv.takeWhatFits, inv.checkTakeWhatFits, from, to],
    equip: [inv.equipItem, inv.checkEquipItem, from, stack],
    unequip: [inv.unequipItem, inv.checkUnequipItem, from, ['hand', 'back'][count % 2]],
    sort: [inv.sortInventory, inv.checkSortInventory, to],
    resize: [inv.resizeInventory, inv.checkResizeInventory, to, { grid: [count + 1, 2 + (step.other % 3)] }],
    remove: [inv.removeItem, inv.checkRemoveItem, from, item, count],
  }
  const [act, check, ...args] = calls[step.action]
  return [act, check].map((call) => () => (call as (...all: unknown[]) => Result<{ given?: number }>)(world, ...args))
}

function checkHolder(world: World, holder: number): void {
  const carried = allIn(world, holder, false)
  const weight = carried.reduce((sum, { item, count }) => sum + count * inv.getItemDefinition(world, item)!.weight, 0)
  const { maxWeight, grid } = inv.getInventory(world, holder)!
  expect(inv.getCarriedWeight(world, holder)).toBeCloseTo(weight)
  expect(weight).toBeLessThan(maxWeight + 1e-9)
  expect(ITEMS.map((item) => inv.countItems(world, holder, item))).toEqual(ITEMS.map((item) => countOf(carried, item)))
  if (grid) drawn(world, holder)
}

test('every action does what its check says, keeps every limit, and makes or loses nothing', () => {
  const successes = new Set<string>()
  const property = fc.property(fc.array(STEP, { minLength: 60, maxLength: 60 }), (steps) => {
    const world = createSurvivalGame()
    const roots = [
      addSurvivor(world, { maxWeight: 14 }),
      addSurvivor(world, { id: 'b', carried: false }),
      addGrid(world, 4, 3, { maxWeight: 20 }),
    ]
    const entities = getAllEntities(world).length
    const made = Object.fromEntries(ITEMS.map((item) => [item, 0]))
    let holders = roots
    for (const step of steps) {
      const [act, check] = choose(world, holders, step)
      const foretold = check()
      const result = step.isUndone ? dryRun(world, act) : act()
      expect(result).toEqual(foretold)
      if (result.ok) successes.add(step.action)
      if (result.ok && !step.isUndone) made[step.item] += step.action === 'remove' ? -step.count : (result.given ?? 0)
      const all = roots.flatMap((root) => allIn(world, root))
      holders = [...roots, ...all.flatMap(({ contents }) => contents ?? [])]
      expect(Object.fromEntries(ITEMS.map((item) => [item, countOf(all, item)]))).toEqual(made)
      expect(holders.length - roots.length).toBe(made.pack + made.pouch + made.keyring)
      expect(getAllEntities(world)).toHaveLength(entities + holders.length - roots.length)
      for (const holder of holders) checkHolder(world, holder)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true })
  expect(successes).toEqual(new Set(ACTIONS))
})
