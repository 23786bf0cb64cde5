import { batch, destroy, getStat, has, on, refuse, transact } from '@bitplay/core'
import { addEntity, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import {
  addEquipment,
  countItems,
  defineItem,
  equipItem,
  getEquipment,
  giveItem,
  inventoryOf,
  ItemEquipped,
  ItemUnequipped,
  moveEquipment,
  unequipItem,
} from '../src/index.ts'
import { addChest, createGame, idAt, listed, reasonOf } from './world.ts'

const SLOTS = { body: ['armour'], left: ['ring'], right: ['ring'] }

test('stats are the sum over what is equipped, from one source', () => {
  const world = createGame()
  const hero = addEquipment(world, addChest(world), { slots: SLOTS })
  giveItem(world, hero, 'armour.vest')
  giveItem(world, hero, 'ring', 3)
  const [vest, rings] = [idAt(world, hero, 0), idAt(world, hero, 1)]
  expect(getStat(world, hero, 'armour')).toBe(0)
  expect(reasonOf(equipItem(world, hero, vest, 'left'))).toBe('inventory.wrong-slot')
  expect([rings, rings, vest].map((id) => equipItem(world, hero, id))).toMatchObject([
    { slot: 'left' },
    { slot: 'right' },
    { slot: 'body' },
  ])
  expect(getEquipment(world, hero)[0]).toEqual({ slot: 'body', id: vest, item: 'armour.vest', traits: {} })
  expect(getStat(world, hero, 'armour')).toBe(7)
  expect(getStat(world, hero, 'resist.damage.fire')).toBe(0.5)
  transact(world, () => unequipItem(world, hero, 'left').ok && refuse('game.no', 'No.'))
  unequipItem(world, hero, 'body')
  expect(getStat(world, hero, 'armour')).toBe(2)
  expect(getStat(world, addChest(world), 'armour')).toBe(0)
  expect(countItems(world, hero, 'ring')).toBe(1)
  expect(idAt(world, hero, 0)).toBe(vest)
  // A second source would count the ring twice.
  defineItem(world, 'amulet', { stats: { armour: 9 } })
  expect(getStat(world, hero, 'armour')).toBe(2)
})

test('a taken slot swaps, even with a full inventory, unless the old item would not fit', () => {
  const world = createGame()
  defineItem(world, 'armour.cloak', { maxStack: 2 })
  const hero = addEquipment(world, addChest(world, { slots: 1 }), { slots: SLOTS })
  giveItem(world, hero, 'armour.cloak')
  equipItem(world, hero, idAt(world, hero, 0))
  giveItem(world, hero, 'armour.vest')
  const heard: string[] = []
  on(world, ItemEquipped, ({ item }) => heard.push(`on ${item}`))
  on(world, ItemUnequipped, ({ item }) => heard.push(`off ${item}`))
  equipItem(world, hero, idAt(world, hero, 0))
  giveItem(world, hero, 'armour.cloak')
  expect(reasonOf(equipItem(world, hero, idAt(world, hero, 0)))).toBe('inventory.no-room')
  expect(reasonOf(unequipItem(world, hero, 'body'))).toBe('inventory.no-room')
  expect(heard).toEqual(['off armour.cloak', 'on armour.vest'])
  expect(listed(world, hero)).toEqual(['0: 2 armour.cloak'])
  expect(() => addEquipment(world, hero, { slots: { left: ['ring'] } })).toThrow('armour.vest')
  expect(() => defineItem(world, 'hat', { stats: { armour: NaN } })).toThrow('stats')
})

describe('moveEquipment', () => {
  function setUp() {
    const world = createGame()
    const hero = addEquipment(world, addChest(world), { slots: SLOTS })
    for (const item of ['armour.vest', 'ring']) {
      giveItem(world, hero, item)
      equipItem(world, hero, idAt(world, hero, 0))
    }
    return { world, hero, worn: getEquipment(world, hero) }
  }

  test('gives the slots too, to an entity that has none', () => {
    const { world, hero, worn } = setUp()
    const heir = addEntity(world)
    expect(moveEquipment(world, hero, heir)).toBe(true)
    expect(getEquipment(world, heir)).toEqual(worn)
    expect(getEquipment(world, hero)).toEqual([])
  })

  test('lets an item without a slot be carried, with its id', () => {
    const { world, hero, worn } = setUp()
    const heir = addEquipment(world, addChest(world), { slots: { left: ['ring'] } })
    expect(moveEquipment(world, hero, heir)).toBe(true)
    expect(listed(world, heir)).toEqual(['0: 1 armour.vest'])
    expect(idAt(world, heir, 0)).toBe(worn[0].id)
  })

  test('changes nothing, unheard, if the second item finds no room', () => {
    const { world, hero, worn } = setUp()
    const heir = addEquipment(world, addChest(world, { slots: 1 }), { slots: {} })
    const heard: unknown[] = []
    on(world, ItemUnequipped, (event) => heard.push(event))
    expect(moveEquipment(world, hero, heir)).toBe(false)
    expect(getEquipment(world, hero)).toEqual(worn)
    expect(listed(world, heir)).toEqual([])
    expect(heard).toEqual([])
  })

  test('keeps the items from an entity that is gone or about to be', () => {
    const { world, hero, worn } = setUp()
    const [gone, going] = [addEntity(world), addEntity(world)]
    removeEntity(world, gone)
    for (const to of [gone, 0, NaN, '1' as never]) expect(moveEquipment(world, hero, to)).toBe(false)
    batch(world, () => {
      destroy(world, going)
      expect(moveEquipment(world, hero, going)).toBe(false)
    })
    expect(getEquipment(world, hero)).toEqual(worn)
  })

  test('has nothing to do for the wearer itself, or without a wearer', () => {
    const { world, hero, worn } = setUp()
    const heir = addEntity(world)
    expect(moveEquipment(world, hero, hero)).toBe(true)
    expect(moveEquipment(world, 0, heir)).toBe(true)
    expect(getEquipment(world, hero)).toEqual(worn)
    expect(has(world, heir, inventoryOf(world).Equipment)).toBe(false)
  })

  test('is refused on a client', () => {
    const world = createGame({ authority: false })
    const hero = addEquipment(world, addEntity(world), { slots: SLOTS })
    expect(moveEquipment(world, hero, addEntity(world))).toBe(false)
  })
})
