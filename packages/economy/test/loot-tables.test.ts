import * as play from '@bitplay/gameplay'
import { hashWorld } from '@bitplay/save'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { defineLoot, getLootOdds, rollLoot, type LootEntry } from '../src/index.ts'
import { createGame, join, must, reasonOf } from './game.ts'

/** Rolls into an inventory without slots that is nowhere, so that nothing piles up. */
function sample(tables: Record<string, LootEntry>, rolls: number, seed = 1) {
  const world = createGame({ core: { seed, debug: false } })
  for (const [id, table] of Object.entries(tables)) defineLoot(world, id, table)
  const sink = play.addInventory(world, addEntity(world), { slots: 0 })
  const results = Array.from({ length: rolls }, () => must(rollLoot(world, 'top', sink)).lost)
  const countsOf = (item: string) => results.map((lost) => lost.find((each) => each.item === item)?.count ?? 0)
  return { odds: getLootOdds(world, 'top'), results, countsOf }
}

test('an entry with weight 1 of 100 drops 1% of the time, as getLootOdds says', () => {
  const { odds, countsOf } = sample({ top: { oneOf: [{ item: 'gem' }, { nothing: true, weight: 99 }] } }, 20_000)
  expect(odds).toEqual([{ item: 'gem', chance: 0.01, mean: 0.01 }])
  expect(Math.abs(countsOf('gem').filter(Boolean).length - 200)).toBeLessThan(40)
})

test('the odds of nested tables, ranges, rolls and chances are what rolling gives', () => {
  const rolls = 10_000
  const top: LootEntry = {
    allOf: [
      { item: 'coin', count: [0, 3], chance: 0.5, rolls: 2 },
      { rolls: [0, 3], oneOf: [{ table: 'rare' }, { item: 'ore', count: [1, 2], weight: 2 }, { item: 'gem' }] },
      { table: 'rare', chance: 0.25 },
    ],
  }
  const rare: LootEntry = {
    chance: 0.8,
    oneOf: [
      { item: 'gem', count: 2 },
      { item: 'sword', weight: 0.5 },
    ],
  }
  const { odds, countsOf } = sample({ top, rare }, rolls)
  expect(odds.map(({ item }) => item)).toEqual(['coin', 'gem', 'sword', 'ore'])
  expect(odds[0]).toEqual({ item: 'coin', chance: 0.5 * (1 - 1 / 16), mean: 1.5 })
  for (const { item, chance, mean } of odds) {
    const counts = countsOf(item)
    expect(Math.abs(counts.filter(Boolean).length / rolls - chance)).toBeLessThan(0.015)
    expect(Math.abs(counts.reduce((a, b) => a + b) / rolls - mean)).toBeLessThan(0.05)
  }
})

test('a range gives both of its ends, and nothing beyond', () => {
  expect(new Set(sample({ top: { item: 'ore', count: [2, 4] } }, 100).countsOf('ore'))).toEqual(new Set([2, 3, 4]))
})

test('one seed gives the same loot, and another gives other loot', () => {
  const roll = (seed: number) => sample({ top: { item: 'coin', count: [1, 1000] } }, 5, seed).results
  expect(roll(1)).toEqual(roll(1))
  expect(roll(1)).not.toEqual(roll(2))
})

test('a choice whose conditions fail leaves its weight to the others', () => {
  const world = createGame()
  const [poor, rich] = [join(world, 'a'), join(world, 'b', 4, { coin: 1 })]
  const gem = { item: 'gem', weight: 3, conditions: [play.hasItem('coin')] }
  defineLoot(world, 'vein', { oneOf: [{ item: 'ore' }, gem, { item: 'sword', weight: 0 }] })
  const chances = (who?: number) => getLootOdds(world, 'vein', { who }).map(({ chance }) => chance)
  expect([chances(poor), chances(rich), chances()]).toEqual([[1], [0.25, 0.75], [0.25, 0.75]])
  for (let i = 0; i < 10; i++) rollLoot(world, 'vein', poor)
  expect(play.countItems(world, poor, 'ore')).toBe(10)
})

test.each<[unknown, string]>([
  [{}, 'bad: an entry must have one of item, table, allOf, oneOf, nothing, got none'],
  [{ item: 'ore', table: 'x' }, 'got item and table'],
  [{ oneOf: [{ item: 'ore' }, { item: 'ore', weight: -1 }] }, 'bad.oneOf[1]: weight must be a number from 0'],
  [{ allOf: [{ item: 'ore', weight: 2 }] }, 'bad.allOf[0]: weight is only for'],
  [{ allOf: [null] }, 'bad.allOf[0]: the entry must be an object, got null'],
  [{ item: 'ore', count: [3, 2] }, '[least, most] of those, got [3, 2]'],
  [{ item: 'ore', chance: 50 }, 'chance must be a number from 0 to 1, got 50'],
  [{ item: 'ore', rolls: NaN }, 'bad.rolls must be JSON'],
  [{ item: 'ore', cuont: 1 }, 'unknown option "cuont"'],
  [{ item: 'oar' }, 'no item "oar" is defined'],
  [{ table: 'x', count: 2 }, 'count and traits are only for an item'],
  [{ allOf: [{ table: 'bad', chance: 0 }] }, '"bad" includes itself: bad > bad'],
  [{ rolls: 10_000, allOf: [{ rolls: 10_000, nothing: true }] }, 'could look at 100020000 entries'],
  [{ item: 'ore', count: 1e9, rolls: 5 }, 'could give 5000000000 items'],
])('the table %j is refused, and its id stays free', (table, message) => {
  const world = createGame()
  expect(() => defineLoot(world, 'bad', table as LootEntry)).toThrow(message)
  defineLoot(world, 'bad', { nothing: true })
  expect(() => defineLoot(world, 'bad', { nothing: true })).toThrow('already')
})

test('the table that closes a circle is refused', () => {
  const world = createGame()
  defineLoot(world, 'a', { table: 'b' })
  defineLoot(world, 'b', { oneOf: [{ table: 'c' }] })
  expect(() => defineLoot(world, 'c', { table: 'a' })).toThrow('"c" includes itself: c > a > b > c')
})

test('the table that makes an earlier one too large is refused', () => {
  const world = createGame()
  defineLoot(world, 'a', { table: 'b', rolls: 1000 })
  defineLoot(world, 'b', { table: 'c' })
  expect(() => defineLoot(world, 'c', { item: 'ore', rolls: 1000 })).toThrow('one roll of "a" could look at')
})

test('a chain of tables is refused before it could overflow the stack', () => {
  const world = createGame()
  const chain = () => Array.from({ length: 200 }, (_, i) => defineLoot(world, `t${i}`, { table: `t${i + 1}` }))
  expect(chain).toThrow('101 entries deep')
})

test('tables that name each other many times over are worked out once each', () => {
  const world = createGame()
  defineLoot(world, 't0', { item: 'gem' })
  for (let i = 1; i <= 40; i++) defineLoot(world, `t${i}`, { oneOf: [{ table: `t${i - 1}` }, { table: `t${i - 1}` }] })
  expect(getLootOdds(world, 't40')).toEqual([{ item: 'gem', chance: 1, mean: 1 }])
})

test('a roll with bad input is refused whatever the dice would say, and changes nothing', () => {
  const world = createGame()
  const player = join(world, 'a')
  defineLoot(world, 'ore', { item: 'ore', chance: 0.5 })
  defineLoot(world, 'gap', { allOf: [{ table: 'ore' }, { table: 'missing', chance: 1e-9 }] })
  defineLoot(world, 'typo', { item: 'ore', conditions: [{ type: 'nope' }] })
  const before = hashWorld(world)
  expect(
    [
      rollLoot(world, 'gap', player),
      rollLoot(world, 'typo', player),
      rollLoot(world, 5 as never, player),
      rollLoot(world, 'ore', 999),
      rollLoot(world, 'ore', player, { who: 999 }),
      rollLoot(world, 'ore', addEntity(world)),
    ].map(reasonOf),
  ).toEqual([
    'economy.unknown-loot',
    'core.unknown-type',
    'core.bad-argument',
    'core.no-entity',
    'core.no-entity',
    'inventory.no-inventory',
  ])
  expect(hashWorld(world)).toBe(before)
  expect(() => getLootOdds(world, 'gap')).toThrow('No loot table "missing"')
})
