import { batch, destroy, getPlayer, on, runExchange } from '@bitplay/core'
import { addInteractable } from '@bitplay/interaction'
import { describe, expect, it } from 'vitest'
import * as inv from '../src/index.ts'
import { addSurvivor, createSurvivalGame, give, must } from './survival.ts'
import { addChest, listed, reasonOf } from './world.ts'

/** With a rifle in its hand, and on its back a pack with a crate. */
function createSoldier(carried: boolean) {
  const world = createSurvivalGame()
  const soldier = addSurvivor(world, { carried })
  const [rifle, pack] = [give(world, soldier, 'rifle'), give(world, soldier, 'pack')]
  give(world, pack.contents, 'crate')
  for (const { id } of [rifle, pack]) must(inv.equipItem(world, soldier, id))
  return { world, soldier, rifle, pack }
}

describe('equipment', () => {
  it.each([
    [true, { weight: 7, rifles: 1, crates: 1, room: 'inventory.too-heavy', paid: true }],
    [false, { weight: 0, rifles: 0, crates: 0, room: 'ok', paid: false }],
  ])('weighs, counts and pays only if carried (%s)', (carried, expected) => {
    const { world, soldier, pack } = createSoldier(carried)
    expect({
      weight: inv.getCarriedWeight(world, soldier),
      rifles: inv.countItems(world, soldier, 'weapon'),
      crates: inv.countItems(world, soldier, 'crate'),
      room: reasonOf(inv.checkGiveItem(world, pack.contents, 'rifle')),
      paid: runExchange(world, soldier, { costs: [inv.itemCost('rifle'), inv.itemCost('crate')] }).ok,
    }).toEqual(expected)
  })

  it('that is carried comes off and goes on again at the weight limit', () => {
    const { world, soldier, pack } = createSoldier(true)
    give(world, soldier, 'plank', 3)
    must(inv.unequipItem(world, soldier, 'back'))
    must(inv.equipItem(world, soldier, pack.id))
    expect(inv.getEquipment(world, soldier)[1]).toMatchObject({ slot: 'back', contents: pack.contents })
  })

  it('that is not carried must fit the weight limit, with its contents, to come off', () => {
    const { world, soldier } = createSoldier(false)
    give(world, soldier, 'rifle', 2)
    expect(reasonOf(inv.unequipItem(world, soldier, 'back'))).toBe('inventory.too-heavy')
  })

  it('moves straight to another inventory, and from there straight on', () => {
    const { world, soldier, rifle } = createSoldier(true)
    const chest = addChest(world)
    must(inv.moveStack(world, soldier, rifle.id, chest, { slot: 2 }))
    expect(listed(world, chest)).toEqual(['2: 1 rifle'])
    give(world, soldier, 'crate', 2)
    expect(reasonOf(inv.placeStack(world, chest, rifle.id, soldier, { slot: 'hand' }))).toBe('inventory.too-heavy')
    must(inv.removeItem(world, soldier, 'crate'))
    expect(inv.placeStack(world, chest, rifle.id, soldier, { slot: 'hand' })).toMatchObject({
      action: 'move',
      moved: 1,
    })
  })

  it('swaps with a stack that its slot accepts, and changes hands', () => {
    const { world, soldier, rifle } = createSoldier(true)
    const chest = addChest(world)
    const [ore, better] = [give(world, chest, 'ore'), give(world, chest, 'rifle', 1, { traits: { scope: true } })]
    expect(reasonOf(inv.swapStacks(world, soldier, rifle.id, chest, ore.id))).toBe('inventory.wrong-slot')
    must(inv.swapStacks(world, soldier, rifle.id, chest, better.id))
    must(inv.equipItem(world, soldier, better.id, 'offhand'))
    expect(inv.getEquipment(world, soldier)[0]).toEqual({
      slot: 'offhand',
      id: better.id,
      item: 'rifle',
      traits: { scope: true },
    })
    expect(inv.getStacks(world, chest)[1].id).toBe(rifle.id)
  })

  it('is not displaced into a holder that is about to be destroyed', () => {
    const { world, soldier } = createSoldier(true)
    const chest = addChest(world)
    const { id } = give(world, chest, 'rifle')
    const result = batch(world, () => {
      destroy(world, chest)
      return inv.placeStack(world, chest, id, soldier, { slot: 'hand' })
    })
    expect(reasonOf(result)).toBe('core.no-entity')
  })

  it('cannot be displaced into itself', () => {
    const { world, soldier, pack } = createSoldier(true)
    must(inv.removeItem(world, soldier, 'crate'))
    expect(reasonOf(inv.equipItem(world, soldier, give(world, pack.contents, 'pack').id))).toBe(
      'inventory.inside-itself',
    )
  })

  it.each([
    [true, 'ok'],
    [false, 'inventory.no-stack'],
  ])("can be taken from another's open inventory only if carried (%s)", async (carried, reason) => {
    const { world, soldier, rifle } = createSoldier(carried)
    addInteractable(world, soldier, { text: 'Search' })
    inv.addInventoryAccess(world, { mayChange: () => true })
    const thief = getPlayer(world, addSurvivor(world, { id: 'b' }))
    expect(reasonOf(await inv.requestMoveStack(world, thief, soldier, rifle.id, thief))).toBe(reason)
  })

  it('that is not carried cannot be swapped off another, nor put on it', async () => {
    const { world, soldier, rifle } = createSoldier(false)
    addInteractable(world, soldier, { text: 'Search' })
    inv.addInventoryAccess(world, { mayChange: () => true })
    const thief = getPlayer(world, addSurvivor(world, { id: 'b' }))
    const { id } = give(world, thief, 'rifle')
    expect(reasonOf(await inv.requestSwapStacks(world, thief, thief, id, soldier, rifle.id))).toBe('inventory.no-stack')
    expect(reasonOf(await inv.requestPlaceStack(world, thief, thief, id, soldier, { slot: 'hand' }))).toBe(
      'inventory.no-access',
    )
  })

  it('is handed over with its contents, unless that overloads the receiver', () => {
    const { world, soldier } = createSoldier(true)
    expect(inv.moveEquipment(world, soldier, addSurvivor(world, { id: 'b', maxWeight: 6 }))).toBe(false)
    const laden = addSurvivor(world, { id: 'laden' })
    give(world, laden, 'rifle')
    expect(inv.moveEquipment(world, soldier, laden)).toBe(false)
    const heir = addSurvivor(world, { id: 'c', maxWeight: 7 })
    expect(inv.moveEquipment(world, soldier, heir)).toBe(true)
    expect([soldier, heir].map((who) => inv.getCarriedWeight(world, who))).toEqual([0, 7])
  })
})

describe('a living item', () => {
  it('gets new traits in place, and then stacks only with its like', () => {
    const world = createSurvivalGame()
    const chest = addChest(world)
    const { id } = give(world, chest, 'ore', 2)
    const heard: object[] = []
    on(world, inv.InventoryChanged, (event) => void heard.push({ ...event }))
    for (let i = 0; i < 2; i++) must(inv.setStackTraits(world, chest, id, { wet: true }))
    expect(heard).toEqual([{ holder: chest, slots: [0] }])
    expect(must(inv.giveItem(world, chest, 'ore')).stacks).not.toContain(id)
    expect(must(inv.giveItem(world, chest, 'ore', 1, { traits: { wet: true } })).stacks).toEqual([id])
  })

  it('wears out and breaks in the hand', () => {
    const { world, soldier, rifle } = createSoldier(false)
    const heard: string[] = []
    on(world, inv.EquippedItemChanged, ({ slot }) => void heard.push(`changed ${slot}`))
    on(world, inv.ItemUnequipped, ({ slot }) => void heard.push(`left ${slot}`))
    must(inv.setStackTraits(world, soldier, rifle.id, { durability: 1 }))
    expect(inv.getEquipment(world, soldier)[0].traits).toEqual({ durability: 1 })
    must(inv.removeStack(world, soldier, rifle.id))
    expect(heard).toEqual(['changed hand', 'left hand'])
  })

  it('is refused bad input, as its checks say, with nothing changed', () => {
    const world = createSurvivalGame()
    const chest = addChest(world)
    const stack = give(world, chest, 'ore', 2)
    for (const remove of [inv.checkRemoveStack, inv.removeStack]) {
      const reasons = [3, 0, NaN, null].map((count) => reasonOf(remove(world, chest, stack.id, count as number)))
      expect(reasons).toEqual(['inventory.missing-items', ...Array<string>(3).fill('core.bad-argument')])
    }
    for (const set of [inv.checkSetStackTraits, inv.setStackTraits]) {
      expect(reasonOf(set(world, chest, stack.id, { heat: NaN }))).toBe('core.bad-argument')
      expect(reasonOf(set(world, chest, 99, {}))).toBe('inventory.no-stack')
    }
    expect(inv.getStacks(world, chest)).toMatchObject([{ count: 2, traits: {} }])
  })
})
