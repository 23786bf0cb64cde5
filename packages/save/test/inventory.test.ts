import { engineOf } from '@bitplay/core/engine'
import type { Declared } from '@bitplay/core/plugin'
import {
  addEquipment,
  addInventory,
  addPickup,
  addRow,
  countItems,
  createPlayer,
  defineItem,
  equipItem,
  findByStableId,
  getEquipment,
  getStacks,
  getStat,
  giveItem,
  installGameplay,
  interact,
  InventoryChanged,
  inventoryOf,
  kill,
  moveStack,
  on,
  removeItem,
  resizeInventory,
  setPosition,
  setStableId,
  step,
  transferItem,
  write,
  type PickupOptions,
} from '@bitplay/gameplay'
import { addEntity, createWorld, getAllEntities, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { loadWorld, saveWorld } from '../src/index.ts'

function build({ knowsGems = true } = {}): { world: World; ann: number } {
  const world = createWorld()
  installGameplay(world, { core: { seed: 'inventory' } })
  defineItem(world, 'coin', { maxStack: 10, weight: 1 })
  defineItem(world, 'helmet', { stats: { armour: 5 } })
  if (knowsGems) defineItem(world, 'gem', { maxStack: 50, tags: ['loot'] })
  const ann = createPlayer(world, { id: 'a', slots: 4 }).character
  addEquipment(world, ann, { slots: { head: ['helmet'] } })
  setPosition(world, ann, [0, 0, 0])
  return { world, ann }
}

function addChest(world: World): number {
  const chest = addInventory(world, addEntity(world), { slots: 1 })
  setStableId(world, chest, 'chest')
  return chest
}

function addCoins(world: World, options: Partial<PickupOptions> = {}): number {
  const pickup = addPickup(world, addEntity(world), { item: 'coin', count: 3, position: [0, 0, 0], ...options })
  setStableId(world, pickup, 'coins')
  return pickup
}

test('a load tells once of each inventory that it changes, with the slots that differ', () => {
  const { world, ann } = build()
  giveItem(world, ann, 'coin', 12)
  const bytes = saveWorld(world)
  giveItem(world, ann, 'coin', 10)
  resizeInventory(world, ann, { slots: 9 })
  const heard: object[] = []
  on(world, InventoryChanged, (event) => void heard.push({ ...event }))
  loadWorld(world, bytes)
  loadWorld(world, bytes)
  expect(heard).toEqual([{ holder: ann, slots: [1, 2] }])
})

test('loaded equipment gives its stats', () => {
  const first = build()
  giveItem(first.world, first.ann, 'helmet')
  equipItem(first.world, first.ann, getStacks(first.world, first.ann)[0].id)
  const { world, ann } = build()
  loadWorld(world, saveWorld(first.world))
  expect(getEquipment(world, ann)).toMatchObject([{ slot: 'head', item: 'helmet' }])
  expect(getStat(world, ann, 'armour')).toBe(5)
})

test('an item that the game no longer defines is reported, and is moved, removed and bagged in whole stacks', () => {
  const first = build()
  addInventory(first.world, first.ann, { slots: 4, accepts: { 0: ['loot'] } })
  giveItem(first.world, first.ann, 'gem', 130)
  const { world, ann } = build({ knowsGems: false })
  const chest = addChest(world)
  expect(loadWorld(world, saveWorld(first.world))).toMatchObject({ unknown: [{ kind: 'item', name: 'gem', count: 3 }] })
  expect(moveStack(world, ann, getStacks(world, ann)[1].id, chest)).toMatchObject({ moved: 50 })
  expect(removeItem(world, chest, 'gem', 5).ok).toBe(true)
  expect(transferItem(world, chest, ann, 'gem', 45).ok).toBe(true)
  expect(giveItem(world, ann, 'gem')).toMatchObject({ reason: 'inventory.unknown-item' })
  kill(world, ann)
  const bag = getAllEntities(world).find((eid) => countItems(world, eid, 'gem') > 0)!
  expect(getStacks(world, ann)).toEqual([])
  expect(countItems(world, bag, 'gem')).toBe(125)
  expect(loadWorld(build().world, saveWorld(world))).toMatchObject({ ok: true, unknown: [] })
})

test('the stacks of a chest that the level has gained share no id with loaded ones', () => {
  const first = build()
  giveItem(first.world, first.ann, 'coin')
  const { world, ann } = build()
  const chest = addChest(world)
  giveItem(world, chest, 'gem')
  loadWorld(world, saveWorld(first.world))
  giveItem(world, ann, 'helmet')
  expect([ann, chest].flatMap((eid) => getStacks(world, eid).map(({ id }) => id))).toEqual([1, 3, 2])
})

test('a looted pickup stays gone, and one that was not yet looted comes back to be touched', () => {
  const first = build()
  addCoins(first.world)
  const before = saveWorld(first.world)
  step(first.world, 0.1)
  const { world, ann } = build()
  addCoins(world)
  loadWorld(world, saveWorld(first.world))
  step(world, 0.1)
  expect(findByStableId(world, 'coins')).toBe(0)
  expect(countItems(world, ann, 'coin')).toBe(3)
  loadWorld(world, before)
  expect(countItems(world, ann, 'coin')).toBe(0)
  step(world, 0.1)
  expect(countItems(world, ann, 'coin')).toBe(3)
})

test.each([2, 8])('a pickup that the level has changed to %d, taken by hand, loads that way', (count) => {
  const first = build()
  addCoins(first.world)
  const { world, ann } = build()
  const pickup = addCoins(world, { count, mode: 'interact' })
  loadWorld(world, saveWorld(first.world))
  expect(interact(world, ann, pickup).ok).toBe(true)
  expect(countItems(world, ann, 'coin')).toBe(count)
})

test.each<[string, string, object]>([
  ['slot 0 twice', 'stacks', { slot: 0 }],
  ['names slot 4', 'stacks', { slot: 4 }],
  ['two stacks have the id 2', 'stacks', { id: 2 }],
  ['never given out', 'stacks', { id: 3 }],
  ['never given out', 'stacks', { id: 1.5 }],
  ['not one of its slots', 'equipped', { slot: 'tail' }],
])('a save is refused with "%s"', (cause, pool, values) => {
  const { world, ann } = build()
  giveItem(world, ann, 'coin')
  removeItem(world, ann, 'coin')
  giveItem(world, ann, 'coin')
  const { table } = engineOf(world).tables.find(({ name }) => name === `inventory.${pool}`)!
  addRow(world, ann, table as Declared<never, 'pool'>, { id: 1, item: 'coin', slot: 1, ...values } as never)
  const result = loadWorld(build().world, saveWorld(world, { verify: false }))
  expect(result).toMatchObject({ reason: 'save.impossible', message: expect.stringContaining(cause) as string })
})

test('a load above the weight limit is kept, and leaves no room for more', () => {
  const { world, ann } = build()
  giveItem(world, ann, 'coin', 8)
  write(world, ann, inventoryOf(world).Inventory, { maxWeight: 6 })
  const later = build()
  expect(loadWorld(later.world, saveWorld(world)).ok).toBe(true)
  expect(giveItem(later.world, later.ann, 'coin', 1, { partial: true })).toMatchObject({
    reason: 'inventory.too-heavy',
  })
  expect(removeItem(later.world, later.ann, 'coin', 8).ok).toBe(true)
})
