import { addPlayer, detach, dryRun, getStat, on, read, setPosition } from '@bitplay/core'
import { expect, test } from 'vitest'
import * as items from '../src/index.ts'
import { addChest, createGame, idAt, listed, reasonOf } from './world.ts'

/** A player with a vest on, and ore in its one slot. */
function dress() {
  const world = createGame()
  const who = addPlayer(world, addChest(world, { slots: 1 }), { id: 'a' })
  items.addEquipment(world, who, { slots: { body: ['armour'] } })
  setPosition(world, who, [1, 0, 2])
  items.giveItem(world, who, 'armour.vest', 1, { traits: { dents: 2 } })
  const vest = idAt(world, who, 0)
  items.equipItem(world, who, vest)
  items.giveItem(world, who, 'ore')
  return { world, who, vest }
}

test.each(['dropStack', 'requestDropStack'] as const)(
  '%s makes a pickup of an equipped item, though all slots are full',
  async (call) => {
    const { world, who, vest } = dress()
    const heard: string[] = []
    on(world, items.ItemUnequipped, ({ slot }) => heard.push(`off ${slot}`))
    on(world, items.ItemDropped, ({ item }) => heard.push(`dropped ${item}`))
    const result = await items[call](world, who, vest)
    const pickup = result.ok && read(world, result.pickup, items.inventoryOf(world).Pickup)
    expect(pickup).toMatchObject({ item: 'armour.vest', left: 1, traits: { dents: 2 } })
    expect(heard).toEqual(['off body', 'dropped armour.vest'])
    expect([getStat(world, who, 'armour'), listed(world, who)]).toEqual([0, ['0: 1 ore']])
    expect(reasonOf(await items[call](world, who, vest))).toBe('inventory.no-stack')
  },
)

test('an equipped item stays on after a check, a rollback and a drop of two', () => {
  const { world, who, vest } = dress()
  expect(items.checkDropStack(world, who, vest).ok).toBe(true)
  expect(dryRun(world, () => items.dropStack(world, who, vest)).ok).toBe(true)
  expect(reasonOf(items.dropStack(world, who, vest, { count: 2 }))).toBe('inventory.missing-items')
  expect(items.getEquipment(world, who)).toMatchObject([{ id: vest }])
})

test('a wearer needs no inventory to drop what it wears', () => {
  const { world, who, vest } = dress()
  detach(world, who, items.inventoryOf(world).Inventory)
  expect(items.dropStack(world, who, vest).ok).toBe(true)
  expect(items.getEquipment(world, who)).toEqual([])
})
