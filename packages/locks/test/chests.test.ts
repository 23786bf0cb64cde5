import { on, type CoreOptions } from '@bitplay/core'
import { addInteractable, getPrompt, interact } from '@bitplay/interaction'
import {
  addInventory,
  addInventoryAccess,
  checkInventoryAccess,
  countItems,
  getStacks,
  giveItem,
  itemCost,
  maySeeInventory,
  requestSortInventory,
} from '@bitplay/inventory'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addLock,
  checkOperateLock,
  getLockState,
  LockChanged,
  LockTried,
  operateLock,
  type LockOptions,
} from '../src/index.ts'
import { createScene, type Scene } from './helpers.ts'

function chestScene(options?: LockOptions, core?: CoreOptions): Scene & { chest: number } {
  const scene = createScene({}, core)
  const { world } = scene
  const chest = addInteractable(world, addEntity(world), {
    text: 'Search',
    position: [1, 0, 2],
    costs: [itemCost('coin')],
  })
  addInventory(world, chest, { slots: 4 })
  return { ...scene, chest: addLock(world, chest, options) }
}

test('a locked chest offers only to be unlocked, and then its own use', () => {
  const { world, player, chest } = chestScene({ keyCosts: [itemCost('key')], texts: { locked: 'Sealed' } })
  const heard: unknown[] = []
  on(world, LockTried, ({ target }) => heard.push(target))
  on(world, LockChanged, (change) => heard.push({ ...change }))
  giveItem(world, player, 'coin')
  expect(getPrompt(world, player, chest)).toMatchObject({ action: 'unlock', text: 'Sealed', available: false })
  expect(interact(world, player, chest).ok).toBe(false)
  giveItem(world, player, 'key')
  expect(getPrompt(world, player, chest)).toEqual({ action: 'unlock', text: 'Unlock', available: true })
  interact(world, player, chest)
  expect(getStacks(world, player)).toMatchObject([{ item: 'coin' }])
  expect(heard).toEqual([chest, { target: chest, action: 'unlock', lock: 'unlocked', by: player, player }])
  expect(getPrompt(world, player, chest).text).toBe('Search')
  expect(interact(world, player, chest).ok).toBe(true)
  expect(countItems(world, player, 'coin')).toBe(0)
})

test('a locked chest can be neither seen into nor changed by request', async () => {
  const { world, player, chest } = chestScene()
  addInventoryAccess(world, { maySee: () => true, mayChange: () => true })
  const sort = (): Promise<unknown> => requestSortInventory(world, player, chest)
  expect(maySeeInventory(world, player, chest)).toBe(false)
  expect(await sort()).toMatchObject({ reason: 'locks.locked' })
  operateLock(world, chest, 'pick')
  expect(maySeeInventory(world, player, chest)).toBe(true)
  expect(await sort()).toMatchObject({ ok: true })
})

test('unlocking gives no right that nobody gave', () => {
  const { world, player, chest } = chestScene({ startLock: 'unlocked' })
  expect(maySeeInventory(world, player, chest)).toBe(false)
  expect(checkInventoryAccess(world, player, chest)).toMatchObject({ reason: 'inventory.no-access' })
})

test('a lock keeps the same rules on a chest and on a door, and its check agrees', () => {
  const { world, door, chest, changes } = chestScene({ startLock: 'unlocked' })
  for (const target of [chest, door]) {
    const answers = (['pick', 'lock', 'lock', 'unlock', 'lock', 'pick', 'lock'] as const).map((action) => {
      const expected = checkOperateLock(world, target, action)
      expect(operateLock(world, target, action)).toEqual(expected)
      return expected.ok ? getLockState(world, target) : expected.reason
    })
    expect(answers.join(' ')).toBe('locks.not-locked locked locks.already-locked unlocked locked picked locks.picked')
  }
  expect(changes).toHaveLength(4)
})

test('bad calls are refused, and bad set-up throws', () => {
  const { world, door, player, chest } = chestScene()
  expect(operateLock(world, player, 'lock')).toMatchObject({ reason: 'locks.no-lock' })
  expect(getLockState(world, player)).toBeUndefined()
  for (const target of [door, chest])
    expect(operateLock(world, target, 'open' as never)).toMatchObject({ reason: 'core.bad-argument' })
  expect(() => addLock(world, door)).toThrow(/is a door/)
  expect(() => chestScene({ startLock: 'shut' as never })).toThrow(/startLock.*"shut"/)
  const client = chestScene({}, { authority: false })
  expect(operateLock(client.world, client.chest, 'pick')).toMatchObject({ reason: 'core.not-authority' })
})
