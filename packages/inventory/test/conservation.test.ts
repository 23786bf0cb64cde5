import { dryRun, on, read, setPosition, step, type Result } from '@bitplay/core'
import { planTakeAll, type ItemLookup, type Stack } from '@bitplay/rules'
import { addEntity, query, removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as api from '../src/index.ts'
import { addChest, createGame } from './world.ts'

const LAYOUTS: api.InventoryOptions[] = [
  { slots: 6 },
  { slots: 3, maxWeight: 1.3 },
  { slots: 5, maxWeight: 2.5, accepts: { 0: ['key'], 3: ['ore', 'ring'] } },
]

const KINDS = [
  'give',
  'remove',
  'transfer',
  'transferSome',
  'take',
  'moveAll',
  'move',
  'split',
  'merge',
  'swap',
  'sort',
  'resize',
  'traits',
  'equip',
  'unequip',
  'drop',
] as const

/** One past the last holder stands for a removed entity. */
const holderIndex = fc.oneof({ weight: 15, arbitrary: fc.nat(LAYOUTS.length - 1) }, fc.constant(LAYOUTS.length))
const badNumber = fc.constantFrom(0, -1, 1.5, NaN, Infinity, 2 ** 53, '3' as unknown as number)
const anyOperation = fc.record({
  kind: fc.constantFrom(
    ...KINDS,
    ...(['give', 'give', 'give', 'give', 'transfer', 'equip', 'merge', 'replace'] as const),
  ),
  from: holderIndex,
  to: holderIndex,
  item: fc.constantFrom('ore', 'key.cellar', 'ring'),
  count: fc.oneof(
    { weight: 5, arbitrary: fc.integer({ min: 1, max: 3 }) },
    { weight: 4, arbitrary: fc.integer({ min: 1, max: 14 }) },
    badNumber,
  ),
  slot: fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, { weight: 5, arbitrary: fc.nat(6) }, badNumber),
  stackPick: fc.nat(11),
  otherPick: fc.nat(11),
  hand: fc.constantFrom('left', 'right', 'tail'),
  traits: fc.constantFrom(undefined, { a: 1, b: 2 }, { b: 2, a: 1 }),
  partial: fc.boolean(),
})

type Operation = typeof anyOperation extends fc.Arbitrary<infer Value> ? Value : never

function stackIdOf(world: World, who: number, pick: number): number {
  const stacks = api.getStacks(world, who)
  return stacks.at(pick % stacks.length)?.id ?? 999
}

function run(world: World, holders: number[], operation: Operation, act: boolean): Result {
  const { kind, item, count, slot, stackPick, otherPick, hand, traits, partial } = operation
  const [from, to] = [holders[operation.from], holders[operation.to]]
  const [stack, other] = [stackIdOf(world, from, stackPick), stackIdOf(world, to, otherPick)]
  const calls: Record<(typeof KINDS)[number], () => Result> = {
    give: () => (act ? api.giveItem : api.checkGiveItem)(world, to, item, count, { traits, partial }),
    remove: () => (act ? api.removeItem : api.checkRemoveItem)(world, from, item, count),
    transfer: () => (act ? api.transferItem : api.checkTransferItem)(world, from, to, item, count),
    transferSome: () => (act ? api.transferItem : api.checkTransferItem)(world, from, to, item, count, { partial }),
    take: () => (act ? api.takeWhatFits : api.checkTakeWhatFits)(world, from, to),
    moveAll: () => (act ? api.moveAllStacks(world, from, to) : dryRun(world, () => api.moveAllStacks(world, from, to))),
    move: () => (act ? api.moveStack : api.checkMoveStack)(world, from, stack, to, { slot, count, partial }),
    split: () => (act ? api.splitStack : api.checkSplitStack)(world, from, stack, count, { to, slot }),
    merge: () => (act ? api.mergeStacks : api.checkMergeStacks)(world, from, stack, to, other, { partial }),
    swap: () => (act ? api.swapStacks : api.checkSwapStacks)(world, from, stack, to, other),
    sort: () => (act ? api.sortInventory : api.checkSortInventory)(world, from),
    resize: () =>
      (act ? api.resizeInventory : api.checkResizeInventory)(world, from, {
        slots: slot,
        maxWeight: partial ? count : undefined,
      }),
    traits: () => (act ? api.setInventoryTraits : api.checkSetInventoryTraits)(world, from, { count }),
    equip: () => (act ? api.equipItem : api.checkEquipItem)(world, from, stack, partial ? hand : undefined),
    unequip: () => (act ? api.unequipItem : api.checkUnequipItem)(world, from, hand),
    drop: () => {
      const result = (act ? api.dropStack : api.checkDropStack)(world, from, stack, { count })
      return result.ok ? { ok: true } : result
    },
  }
  return calls[kind as keyof typeof calls]()
}

function addHolder(world: World, index: number): number {
  const holder = api.addEquipment(world, addChest(world, LAYOUTS[index]), {
    slots: { left: ['ring'], right: ['ring', 'ore'] },
  })
  setPosition(world, holder, [0, 0, 0])
  return holder
}

interface Snapshot {
  readonly carried: Stack[][]
  readonly layouts: (api.InventoryLayout | undefined)[]
  readonly equipped: api.EquippedItem[]
  readonly dropped: Stack[]
}

function look(world: World, holders: number[]): Snapshot {
  const { Pickup } = api.inventoryOf(world)
  return {
    carried: holders.map((holder) => api.getStacks(world, holder)),
    layouts: holders.map((holder) => api.getInventory(world, holder)),
    equipped: holders.flatMap((holder) => api.getEquipment(world, holder)),
    dropped: [...query(world, [Pickup])].map((eid) => ({ ...read(world, eid, Pickup), id: 0, slot: 0 })),
  }
}

function everything({ carried, equipped, dropped }: Snapshot): Stack[] {
  return [...carried.flat(), ...equipped.map((worn) => ({ ...worn, slot: 0, count: 1 })), ...dropped]
}

/** One entry for each single item, in the stacks' order. */
function singles(stacks: Stack[]): string[] {
  return stacks.flatMap(({ item, count, traits }) => Array<string>(count).fill(`${item} ${'a' in traits}`))
}

/** The first `count` of an item in slot order. */
function firstOf(stacks: Stack[], item: string, count: number): Stack[] {
  const ones = stacks.flatMap((stack) =>
    Array<Stack>(stack.item === item ? stack.count : 0).fill({ ...stack, count: 1 }),
  )
  return ones.slice(0, count)
}

function expectConserved(before: Snapshot, after: Snapshot, operation: Operation, result: Result): void {
  const { kind, from, item, count, traits = {} } = operation
  const created = 'given' in result ? [{ id: 0, slot: 0, item, traits, count: result.given as number }] : []
  const destroyed = kind === 'remove' && result.ok ? firstOf(before.carried[from], item, count) : []
  expect(singles([...everything(after), ...destroyed]).sort()).toEqual(
    singles([...everything(before), ...created]).sort(),
  )
}

function lookUpIn(world: World): ItemLookup {
  return (item) => api.getItemDefinition(world, item)!
}

/** A transfer plans on one item's stacks alone. It must do what a plan on the whole inventory does. */
function expectAsPlanned(
  world: World,
  { carried: before, layouts }: Snapshot,
  after: Stack[][],
  operation: Operation,
  result: Result,
): void {
  const { from, to, item, count } = operation
  const layout = layouts[to]
  if (operation.kind !== 'transfer' || !layout || from === to || !Number.isInteger(count) || count < 1) return
  const target = { ...layout, stacks: before[to], accepts: (slot: number) => takes(layout, slot, item) }
  const moves = planTakeAll(firstOf(before[from], item, count), target, lookUpIn(world))
  expect(result.ok).toBe(moves.length === count)
  expect(slotOfEach(after[to])).toEqual(slotOfEach([...before[to], ...(result.ok ? moves : [])]))
}

function slotOfEach(list: { slot: number; count: number }[]): number[] {
  return list.flatMap(({ slot, count }) => Array<number>(count).fill(slot)).sort((a, b) => a - b)
}

function takes({ accepts }: api.InventoryLayout, slot: number, item: string): boolean {
  return !(slot in accepts) || accepts[slot].some((tag) => item.startsWith(tag))
}

function expectWithinLimits(world: World, holders: number[], { carried, layouts, equipped }: Snapshot): void {
  const lookUp = lookUpIn(world)
  const ids = [...carried.flat(), ...equipped].map(({ id }) => id)
  expect(new Set(ids).size).toBe(ids.length)
  for (const [i, layout] of layouts.entries()) {
    if (!layout) continue
    expect(new Set(carried[i].map(({ slot }) => slot)).size).toBe(carried[i].length)
    const fits = ({ slot, count, item }: Stack): boolean =>
      slot < layout.slots && takes(layout, slot, item) && count >= 1 && count <= lookUp(item).maxStack
    expect(carried[i].filter((stack) => !fits(stack))).toEqual([])
    expect(api.getCarriedWeight(world, holders[i])).toBeLessThanOrEqual(layout.maxWeight)
  }
}

function differingSlots(before: Stack[], after: Stack[]): number[] {
  const at = (stacks: Stack[], slot: number): string => JSON.stringify(stacks.find((stack) => stack.slot === slot))
  return [0, 1, 2, 3, 4, 5, 6].filter((slot) => at(before, slot) !== at(after, slot))
}

test('random operations conserve items, keep the limits, agree with their checks and report their slots', () => {
  const outcomes = new Set<string>()
  const play = (operations: Operation[]): void => {
    const world = createGame()
    // Pickups may reuse its id, and have no inventory either.
    const removed = addEntity(world)
    const holders = [...LAYOUTS.map((_, i) => addHolder(world, i)), removed]
    const reported = new Map<number, readonly number[]>()
    removeEntity(world, removed)
    on(world, api.InventoryChanged, ({ holder, slots }) => reported.set(holder, slots))
    for (const operation of operations) {
      if (operation.kind === 'replace') {
        const index = operation.to % LAYOUTS.length
        removeEntity(world, holders[index])
        holders[index] = addHolder(world, index)
        continue
      }
      reported.clear()
      const before = look(world, holders)
      const checked = run(world, holders, operation, false)
      const rehearsed = dryRun(world, () => run(world, holders, operation, true))
      expect(look(world, holders)).toEqual(before)
      const result = run(world, holders, operation, true)
      const after = look(world, holders)
      outcomes.add(`${operation.kind} ${result.ok}`)
      expect(checked).toEqual(result)
      expect(rehearsed).toEqual(result)
      expect(result.ok ? before : after).toEqual(before)
      expectReported(
        holders.map((holder) => reported.get(holder) ?? []),
        before,
        after,
        operation,
      )
      expectConserved(before, after, operation, result)
      expectAsPlanned(world, before, after.carried, operation, result)
      expectWithinLimits(world, holders, after)
      step(world, 1)
    }
  }
  fc.assert(fc.property(fc.array(anyOperation, { minLength: 60, maxLength: 80 }), play), { seed: 24, numRuns: 50 })
  expect([...outcomes].sort()).toEqual(KINDS.flatMap((kind) => [`${kind} true`, `${kind} false`]).sort())
}, 30_000)

function expectReported(reported: (readonly number[])[], before: Snapshot, after: Snapshot, { kind }: Operation): void {
  const differing = after.carried.map((stacks, i) => differingSlots(before.carried[i], stacks))
  // Swapping an equipped item for its like takes one from a stack and puts one back.
  const relevant =
    kind === 'equip' ? reported.map((slots, i) => slots.filter((slot) => differing[i].includes(slot))) : reported
  expect(relevant).toEqual(differing)
}
