import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  areSameTraits,
  planMoveAll,
  planSort,
  planTakeAll,
  type InventoryContents,
  type ItemLookup,
  type Stack,
  type StackMove,
} from '../src/index.ts'

const itemOf: ItemLookup = (item) => (item === 'ore' ? { maxStack: 10, weight: 0.1 } : { maxStack: 10, weight: 0 })

function stack(id: number, item: string, count: number, slot: number, traits = {}): Stack {
  return Object.freeze({ id, item, count, slot, traits })
}

/** Frozen, so that a plan that changed its input would throw. */
function inventory(slots: number, stacks: Stack[] = [], maxWeight = Infinity): InventoryContents {
  return Object.freeze({ slots, maxWeight, stacks: Object.freeze(stacks) })
}

describe('areSameTraits', () => {
  test('ignores the order of keys at any depth, and keys without a value', () => {
    expect(areSameTraits({ a: 1, b: [{ c: 2, d: 3 }] }, { b: [{ d: 3, c: 2 }], a: 1, e: undefined })).toBe(true)
  })

  test.each([
    ['{"a":1}', '{"a":"1"}'],
    ['{"a":1}', '{"a":1,"b":null}'],
    ['{"a":[]}', '{"a":{}}'],
    ['{"a":null}', '{"a":{}}'],
    ['{"a":[1,2]}', '{"a":[2,1]}'],
    ['{"__proto__":{}}', '{}'],
  ])('tells %s from %s', (a, b) => {
    expect(areSameTraits(JSON.parse(a), JSON.parse(b))).toBe(false)
    expect(areSameTraits(JSON.parse(b), JSON.parse(a))).toBe(false)
  })
})

describe('planMoveAll', () => {
  const stacks = [stack(7, 'ore', 3, 0), stack(9, 'gold', 5, 2)]

  test('keeps each stack whole and in its slot, up to the exact weight limit', () => {
    const moves = stacks.map(({ id, slot, count }) => ({ id, slot, count }))
    expect(planMoveAll(stacks, inventory(3, [], 0.3), itemOf)).toEqual({ ok: true, moves })
  })

  test.each([
    ['a slot is missing', inventory(2), 'inventory.no-room'],
    ['a slot is taken', inventory(3, [stack(1, 'gold', 1, 2)]), 'inventory.no-room'],
    ['the weight there counts too', inventory(3, [stack(1, 'ore', 1, 1)], 0.3), 'inventory.too-heavy'],
  ])('refuses all when %s', (_, to, reason) => {
    expect(planMoveAll(stacks, to, itemOf)).toMatchObject({ ok: false, reason })
  })
})

describe('planTakeAll', () => {
  test('tops up before it takes a free slot, and tops up what it has just placed', () => {
    const to = inventory(3, [stack(1, 'gold', 8, 1)])
    expect(planTakeAll([stack(2, 'gold', 5, 0), stack(3, 'gold', 4, 1)], to, itemOf)).toEqual([
      { id: 2, slot: 1, count: 2 },
      { id: 2, slot: 0, count: 3 },
      { id: 3, slot: 0, count: 4 },
    ])
  })

  test('takes the part that the weight allows, skips what does not fit and goes on', () => {
    const stacks = [stack(1, 'ore', 5, 0), stack(2, 'ore', 1, 1), stack(3, 'gold', 2, 2)]
    expect(planTakeAll(stacks, inventory(5, [], 0.3), itemOf)).toEqual([
      { id: 1, slot: 0, count: 3 },
      { id: 3, slot: 1, count: 2 },
    ])
  })

  test('never tops up a stack with other traits', () => {
    const to = inventory(1, [stack(1, 'key', 1, 0, { door: 'tower' })])
    expect(planTakeAll([stack(2, 'key', 1, 0, { door: 'cellar' })], to, itemOf)).toEqual([])
  })
})

test('plans keep out of slots that do not accept the item', () => {
  const to = { ...inventory(2), accepts: (slot: number) => slot === 1 }
  const stacks = [stack(1, 'ore', 3, 0)]
  expect(planTakeAll(stacks, to, itemOf)).toEqual([{ id: 1, slot: 1, count: 3 }])
  expect(planMoveAll(stacks, to, itemOf)).toMatchObject({ reason: 'inventory.no-room' })
})

test('planSort merges, packs by item id, and leaves fixed slots as they are', () => {
  const stacks = [stack(4, 'gold', 2, 5), stack(1, 'ore', 7, 0), stack(2, 'ore', 1, 1), stack(3, 'ore', 6, 4)]
  expect(planSort(stacks, itemOf, (slot) => slot === 1)).toEqual([
    stack(4, 'gold', 2, 0),
    stack(2, 'ore', 1, 1),
    stack(1, 'ore', 10, 2),
    stack(3, 'ore', 3, 3),
  ])
})

/** `planTakeAll` as two passes over all slots for each stack, and one item at a time. */
function plainTakeAll(stacks: Stack[], to: InventoryContents): StackMove[] {
  const moves: StackMove[] = []
  const held = new Map(to.stacks.map((each) => [each.slot, each]))
  const isLight = (item: string): boolean =>
    item !== 'ore' ||
    [...held.values()].reduce((ore, each) => ore + (each.item === 'ore' ? each.count : 0), 1) <= to.maxWeight * 10
  for (const { id, item, traits, count } of stacks) {
    const slots = Array.from({ length: to.slots }, (_, slot) => slot).filter((slot) => to.accepts!(slot, item))
    const hasRoom = (there?: Stack) => there?.item === item && there.count < 10 && areSameTraits(there.traits, traits)
    for (let left = count; left > 0 && isLight(item); left--) {
      const slot = slots.find((each) => hasRoom(held.get(each))) ?? slots.find((each) => !held.has(each))
      if (slot === undefined) break
      held.set(slot, stack(id, item, (held.get(slot)?.count ?? 0) + 1, slot, traits))
      const last = moves.at(-1)
      const goesOn = last?.id === id && last.slot === slot
      moves.push({ id, slot, count: (goesOn ? moves.pop()!.count : 0) + 1 })
    }
  }
  return moves
}

test('planTakeAll plans what placing the items one by one does', () => {
  const anyStack = fc.record({
    item: fc.constantFrom('ore', 'gold'),
    count: fc.integer({ min: 1, max: 10 }),
    traits: fc.constantFrom({}, { rusty: true }),
    slot: fc.nat(7),
  })
  const anyStacks = fc
    .uniqueArray(anyStack, { selector: ({ slot }) => slot, maxLength: 6 })
    .map((stacks) => stacks.map((each, i) => ({ ...each, id: i + 1 })))
  const anyWeight = fc.constantFrom(1, 2, Infinity)
  const property = fc.property(anyStacks, anyStacks, fc.nat(8), anyWeight, (stacks, held, slots, maxWeight) => {
    const to = {
      ...inventory(slots, held, maxWeight),
      accepts: (slot: number, item: string) => slot !== 2 || item === 'ore',
    }
    expect(planTakeAll(stacks, to, itemOf)).toEqual(plainTakeAll(stacks, to))
  })
  fc.assert(property, { seed: 8, numRuns: 400 })
})

test('planTakeAll fills many like stacks in slot order, however they are listed', () => {
  const anyOrder = fc.shuffledSubarray([...Array(60).keys()], { minLength: 20 })
  const property = fc.property(anyOrder, (slots) => {
    const held = slots.map((slot) => stack(slot + 1, 'ore', 1 + (slot % 10), slot))
    const coming = Array.from({ length: 50 }, (_, i) => stack(100 + i, 'ore', 7, i))
    const to = { ...inventory(64, held, Infinity), accepts: (slot: number) => slot % 7 !== 0 }
    expect(planTakeAll(coming, to, itemOf)).toEqual(plainTakeAll(coming, to))
  })
  fc.assert(property, { seed: 8, numRuns: 20 })
})

test('plans join exactly the stacks whose traits are the same', () => {
  const { traits: anyTraits } = fc.letrec<{ traits: Stack['traits']; trait: Stack['traits'][string] }>((tie) => ({
    traits: fc.dictionary(fc.constantFrom('a', '0'), tie('trait'), { maxKeys: 2 }),
    trait: fc.oneof({ maxDepth: 2 }, fc.constantFrom(undefined, null, 1, '1', 'null', [], [1]), tie('traits')),
  }))
  const property = fc.property(anyTraits, anyTraits, (a, b) => {
    const [first, second] = [stack(1, 'ore', 1, 0, a), stack(2, 'ore', 1, 1, b)]
    expect(planSort([first, second], itemOf).length === 1).toBe(areSameTraits(a, b))
    expect(planTakeAll([second], inventory(1, [first]), itemOf).length === 1).toBe(areSameTraits(a, b))
  })
  const reordered: [Stack['traits'], Stack['traits']] = [
    { a: 1, b: 2 },
    { b: 2, a: 1 },
  ]
  fc.assert(property, { seed: 8, numRuns: 2000, examples: [reordered, [{ a: [1] }, { a: { 0: 1 } }]] })
})

describe.each([
  ['items', (i: number) => stack(i + 1, `item${i}`, 1, i)],
  ['traits', (i: number) => stack(i + 1, 'ore', 1, i, { serial: i })],
])('ten times the stacks of unlike %s', (_, make) => {
  const anyItem = () => ({ maxStack: 10, weight: 0 })
  const readsFor = (size: number, plan: (stacks: Stack[]) => unknown): number => {
    let reads = 0
    const get = (target: Stack, key: string | symbol): unknown => (reads++, Reflect.get(target, key))
    plan(Array.from({ length: size }, (_, i) => new Proxy(make(i), { get })))
    return reads
  }

  test.each([
    ['planSort', (stacks: Stack[]) => planSort(stacks, anyItem)],
    ['planTakeAll', (stacks: Stack[]) => planTakeAll(stacks, inventory(9000, stacks), anyItem)],
  ])('cost %s about ten times the reads', (_name, plan) => {
    expect(readsFor(2000, plan) / readsFor(200, plan)).toBeLessThan(13)
  })
})
