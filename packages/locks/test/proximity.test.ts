import { addCharacter, on, setInPlay, setPosition, step } from '@bitplay/core'
import { addTrigger } from '@bitplay/interaction'
import { giveItem, hasItem, itemCost } from '@bitplay/inventory'
import { addEntity } from 'bitecs'
import { expect, test, vi } from 'vitest'
import { addDoor, isDoorOpen, locksOf, LockTried } from '../src/index.ts'
import { createScene, recordDoors } from './helpers.ts'

test('a door opens only for a trigger that is in play and near, and stays open until it has left', () => {
  const { world, door, character } = createScene({ openRadius: 2, autoCloseDelay: 1 })
  const log = recordDoors(world)
  step(world, 1)
  addTrigger(world, character)
  setInPlay(world, character, false)
  step(world, 1)
  setInPlay(world, character, true)
  setPosition(world, character, [0, 0, 2.01])
  step(world, 1)
  setPosition(world, character, [0, 0, 2])
  step(world, 1)
  step(world, 6)
  setPosition(world, character, [0, 0, 9])
  step(world, 5)
  expect(log).toEqual([`open ${door} at 4`, `opened ${door} at 5`, `close ${door} at 10.1`, `closed ${door} at 11.1`])
})

test.each([
  [{ conditions: [hasItem('key')] }, true],
  [{ startLock: 'locked' as const }, true],
  [{ startLock: 'locked' as const, keyCosts: [itemCost('key')] }, false],
  [{ enabled: false }, false],
])('a door with %j stays shut without a key, and with one opens: %s', (options, opens) => {
  const { world, door, character } = createScene({ openRadius: 3, ...options })
  const tried = vi.fn<() => void>()
  on(world, LockTried, tried)
  addTrigger(world, character)
  step(world, 1)
  expect(isDoorOpen(world, door)).toBe(false)
  giveItem(world, character, 'key')
  step(world, 1)
  expect(isDoorOpen(world, door)).toEqual(opens)
  expect(tried.mock.calls).toEqual([])
})

test('the nearest opens it, and nobody does on a client', () => {
  for (const authority of [true, false]) {
    const { world, character, changes } = createScene({ openRadius: 3 }, { authority })
    addTrigger(world, character)
    const by = addTrigger(world, addCharacter(world, addEntity(world), { position: [0, 0, -1] }))
    step(world, 1)
    expect(changes).toMatchObject(authority ? [{ action: 'open', by }] : [])
  }
})

test('no position is read until there is such a door, and then only those of triggers', () => {
  const get = vi.fn<(eid: number) => number[]>(() => [50, 0, 0])
  const { world } = createScene({}, { positions: { get, set: () => {} } })
  const trigger = addTrigger(world, addCharacter(world, addEntity(world)))
  get.mockClear()
  step(world, 1)
  expect(get).not.toHaveBeenCalled()
  addDoor(world, addEntity(world), { position: [0, 0, 0], openRadius: 1 })
  step(world, 1)
  expect(get.mock.calls.map(([eid]) => eid)).toEqual([trigger])
})

test('a door with costs cannot open by itself', () => {
  expect(() => createScene({ openRadius: 2, costs: [itemCost('coin')] })).toThrow(/openRadius.*2/)
})

test.each([
  [{ conditions: [{ type: 'batered' }] }, /Door \d+ cannot open.*"batered"/],
  [{ startLock: 'locked' as const, keyConditions: [{ type: 'hasItem', tag: 'key', count: -1 }] }, /count.*-1/],
])('a door with the broken %j makes the step throw, and other doors open and move', (options, error) => {
  const { world, door, character } = createScene({ openRadius: 3, ...options })
  const sound = addDoor(world, addEntity(world), { position: [1, 0, 0], openRadius: 3 })
  addTrigger(world, character)
  expect(() => step(world, 1)).toThrow(error)
  expect(() => step(world, 0.5)).toThrow(error)
  expect(isDoorOpen(world, door)).toBe(false)
  expect(locksOf(world).Door.alpha[sound]).toBe(0.5)
})
