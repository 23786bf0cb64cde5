import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { addStatSource, getStat, installCore } from '../src/index.ts'

function setUp() {
  const world = createWorld()
  installCore(world)
  return { world, eid: addEntity(world) }
}

test('a stat is the sum of its sources for that entity and name, and 0 without any', () => {
  const { world, eid } = setUp()
  expect(getStat(world, eid, 'armour')).toBe(0)
  addStatSource(world, (who, stat) => (who === eid && stat === 'armour' ? 5 : 0))
  addStatSource(world, () => -2)
  expect(getStat(world, eid, 'armour')).toBe(3)
  expect(getStat(world, eid, 'speed')).toBe(-2)
  expect(getStat(world, addEntity(world), 'armour')).toBe(-2)
})

test('sources are asked afresh, until each is removed', () => {
  const { world, eid } = setUp()
  let amount = 1
  const source = () => amount
  const remove = addStatSource(world, source)
  addStatSource(world, source)
  expect(getStat(world, eid, 'armour')).toBe(2)
  amount = 4
  remove()
  remove()
  expect(getStat(world, eid, 'armour')).toBe(4)
})

test.each([NaN, Infinity, '1', undefined])('a source that answers %s throws, and names the stat', (answer) => {
  const { world, eid } = setUp()
  addStatSource(world, () => answer)
  expect(() => getStat(world, eid, 'armour')).toThrow(/"armour" must be a finite number/)
})

test('a source must be a function', () => {
  expect(() => addStatSource(setUp().world, 5)).toThrow(/addStatSource.*got 5/)
})
