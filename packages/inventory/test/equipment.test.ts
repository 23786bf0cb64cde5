import { getStat, on, refuse, transact } from '@bitplay/core'
import { coreState } from '@bitplay/core/internal'
import { expect, test } from 'vitest'
import {
  addEquipment,
  countItems,
  defineItem,
  equipItem,
  getEquipment,
  giveItem,
  ItemEquipped,
  ItemUnequipped,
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
  expect([getStat(world, hero, 'armour'), getStat(world, hero, 'resist.damage.fire')]).toEqual([7, 0.5])
  transact(world, () => unequipItem(world, hero, 'left').ok && refuse('game.no', 'No.'))
  unequipItem(world, hero, 'body')
  expect([getStat(world, hero, 'armour'), getStat(world, addChest(world), 'armour')]).toEqual([2, 0])
  expect([countItems(world, hero, 'ring'), idAt(world, hero, 0)]).toEqual([1, vest])
  expect(coreState(world).statSources.list).toHaveLength(1)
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
  expect([heard, listed(world, hero)]).toEqual([['off armour.cloak', 'on armour.vest'], ['0: 2 armour.cloak']])
  expect(() => addEquipment(world, hero, { slots: { left: ['ring'] } })).toThrow('armour.vest')
  expect(() => defineItem(world, 'hat', { stats: { armour: NaN } })).toThrow('stats')
})
