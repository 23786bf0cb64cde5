import { addObstacles, defineCondition, refuse, setPosition } from '@bitplay/core'
import { findInteractable, getPrompt, interact } from '@bitplay/interaction'
import { getStacks, giveItem, hasItem, itemCost } from '@bitplay/inventory'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { addDoor, checkOperateDoor, getDoorState, operateDoor, type DoorOptions } from '../src/index.ts'
import { createScene, type Scene } from './helpers.ts'

function lockedScene(options: Partial<DoorOptions>, ...items: string[]): Scene & { carried: () => string[] } {
  const scene = createScene({ startLock: 'locked', ...options })
  for (const item of items) giveItem(scene.world, scene.player, item)
  return { ...scene, carried: () => getStacks(scene.world, scene.player).map(({ item }) => item) }
}

test.each([
  [undefined, 'key.cellar', true],
  [undefined, 'coin', false],
  ['key.cellar', 'key.cellar', true],
  ['key.cellar', 'key.cellar.spare', true],
  ['key.cellar', 'key.attic', false],
  ['key.cellar', 'key', false],
])('a door that asks for %s, tried with %s, opens: %s', (asked, item, opens) => {
  const { world, door, player, carried } = lockedScene({ keyConditions: asked ? [hasItem(asked)] : undefined }, item)
  expect(getPrompt(world, player, door)).toMatchObject({
    action: 'unlock',
    text: opens ? 'Unlock' : 'Locked',
    available: opens,
  })
  expect(interact(world, player, door).ok).toBe(opens)
  expect(getDoorState(world, door)?.open).toEqual(opens)
  expect(carried()).toEqual([item])
})

test('one interaction unlocks and then opens, in the name of the player behind it', () => {
  const { world, door, player, character, changes } = lockedScene({}, 'key')
  interact(world, character, door)
  expect(changes).toMatchObject([
    { action: 'unlock', by: character, player, open: false, lock: 'unlocked' },
    { action: 'open', by: character, player, open: true },
  ])
})

test('without openOnUnlock each interaction does what its prompt says, and none locks', () => {
  const { world, door, player, changes } = lockedScene({ openOnUnlock: false }, 'key')
  for (const text of ['Unlock', 'Open', 'Close', 'Open']) {
    expect(getPrompt(world, player, door).text).toBe(text)
    interact(world, player, door)
  }
  expect(changes.map(({ action }) => action)).toEqual(['unlock', 'open', 'close', 'open'])
})

test('every key condition must hold, and the first to fail gives the reason', () => {
  const keyConditions = [{ type: 'quest' }, { type: 'skill' }]
  const { world, door, player, carried } = lockedScene({ keyConditions, keyCosts: [itemCost('key')] }, 'key')
  const met = new Set<string>()
  for (const { type } of keyConditions) defineCondition(world, type, () => met.has(type) || refuse(`test.${type}`, ''))
  for (const { type } of keyConditions) {
    expect(getPrompt(world, player, door)).toMatchObject({ text: 'Locked', reason: `test.${type}` })
    expect(interact(world, player, door).ok).toBe(false)
    expect(carried()).toEqual(['key'])
    met.add(type)
  }
  expect(interact(world, player, door).ok).toBe(true)
  expect(carried()).toEqual([])
})

test('only unlocking a locked door spends a key, and it is the first in slot order', () => {
  const { world, door, player: by, carried } = lockedScene({ keyCosts: [itemCost('key')] }, 'key.cellar', 'key.attic')
  expect(checkOperateDoor(world, door, 'unlock', { by }).ok).toBe(true)
  expect(carried()).toHaveLength(2)
  operateDoor(world, door, 'unlock', { by })
  expect(operateDoor(world, door, 'unlock', { by })).toMatchObject({ reason: 'locks.not-locked' })
  for (const action of ['open', 'close', 'lock', 'pick'] as const)
    expect(operateDoor(world, door, action, { by }).ok).toBe(true)
  expect(carried()).toEqual(['key.attic'])
})

test('locking asks for the key too, but picking and useKey: false do not', () => {
  const { world, door, player: by } = lockedScene({ startLock: 'unlocked' })
  expect(operateDoor(world, door, 'lock', { by }).ok).toBe(false)
  for (const action of ['lock', 'unlock', 'lock'] as const)
    expect(operateDoor(world, door, action, { by, useKey: false }).ok).toBe(true)
  expect(operateDoor(world, door, 'pick', { by }).ok).toBe(true)
})

test.each([
  ['a second key cost', { keyCosts: [itemCost('key'), itemCost('coin')] }, ['key']],
  ['a general condition', { conditions: [hasItem('coin')], keyCosts: [itemCost('key')] }, ['key']],
  ['the key, after a general cost', { costs: [itemCost('coin')] }, ['coin']],
  ['a key that a general cost took', { costs: [itemCost('key')] }, ['key']],
])('when %s fails, nothing is spent and the door stays locked', (_name, options, items) => {
  const { world, door, player, changes, carried } = lockedScene(options, ...items)
  expect(getPrompt(world, player, door).available).toBe(false)
  expect(interact(world, player, door).ok).toBe(false)
  expect(carried()).toEqual(items)
  expect(getDoorState(world, door)?.lock).toBe('locked')
  expect(changes).toEqual([])
})

test('general costs apply to an unlocked door as well', () => {
  const { world, door, player } = lockedScene({ startLock: 'unlocked', costs: [itemCost('coin')] }, 'coin')
  expect(interact(world, player, door).ok).toBe(true)
  expect(interact(world, player, door).ok).toBe(false)
})

test("a door's own texts go before the world's, for that door alone", () => {
  const { world, door, player } = createScene(
    { texts: { open: 'Push', close: undefined } },
    {},
    { texts: { open: 'Enter', close: 'Shut' } },
  )
  const other = addDoor(world, addEntity(world), { position: [1, 0, 0] })
  expect([door, other].map((eid) => getPrompt(world, player, eid).text)).toEqual(['Push', 'Enter'])
  interact(world, player, door)
  expect(getPrompt(world, player, door).text).toBe('Shut')
})

test('a thick closed door does not hide itself, from either side or at a slant', () => {
  const { world, door, player } = createScene({ size: { thickness: 1 } })
  addObstacles(world, { isVisible: (from, to) => Math.min(from[2], to[2]) > 0.5 || Math.max(from[2], to[2]) < -0.5 })
  for (const position of [
    [0, 0, 2],
    [0, 0, -2],
    [2.5, 0, 0.6],
  ]) {
    setPosition(world, player, position)
    expect(findInteractable(world, player)).toBe(door)
  }
  addObstacles(world, { isVisible: () => false })
  expect(findInteractable(world, player)).toBe(0)
})
