import * as play from '@bitplay/gameplay'
import { addEntity } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { saveWorld } from '../../src/index.ts'
import { load } from '../core-worlds.ts'
import { addHero, countsOf, createGame } from './games.ts'

function saveAmmo(slots: number, count = 60): Uint8Array {
  const world = createGame({ ammo: { maxStack: 60, weight: 1 } })
  const hero = play.addInventory(world, addHero(world, slots), { slots, maxWeight: 120 })
  play.giveItem(world, hero, 'ammo', count)
  return saveWorld(world)
}

describe('a lower maxStack', () => {
  it('splits a stack into free slots, under ids of their own, and says so', () => {
    const world = createGame({ ammo: { maxStack: 25 } })
    const { adapted } = load(world, saveAmmo(4))
    const player = play.findPlayer(world, 'a')
    expect(countsOf(world, player)).toEqual([25, 25, 10])
    expect(new Set(play.getStacks(world, player).map(({ id }) => id)).size).toBe(3)
    expect(adapted).toEqual([
      {
        kind: 'split stack',
        name: 'ammo',
        count: 1,
        message: 'A stack of ammo was above its maxStack of 25, and was split.',
      },
    ])
  })

  it('leaves what has no room in the stack, through further saves', () => {
    const world = createGame({ ammo: { maxStack: 25 } })
    expect(load(world, saveAmmo(2)).adapted).toMatchObject([{ kind: 'oversized stack', name: 'ammo' }])
    load(world, saveWorld(world))
    expect(countsOf(world, play.findPlayer(world, 'a'))).toEqual([35, 25])
  })

  it('tells listeners once', () => {
    const world = createGame({ ammo: { maxStack: 30 } })
    addHero(world)
    const heard: (readonly number[])[] = []
    play.on(world, play.InventoryChanged, ({ slots }) => void heard.push(slots))
    load(world, saveAmmo(4))
    expect(heard).toEqual([[0, 1]])
  })

  it('reports nothing for a save that fits', () => {
    expect(load(createGame({ ammo: { maxStack: 60 } }), saveAmmo(4))).not.toHaveProperty('adapted')
  })
})

describe('stacks that have become too large and too heavy', () => {
  const ITEMS = { ammo: { maxStack: 10, weight: 50 } }

  it('drop in a death bag', () => {
    const world = createGame(ITEMS)
    load(world, saveAmmo(2, 120))
    const player = play.findPlayer(world, 'a')
    play.kill(world, player)
    expect(countsOf(world, play.getDeathBags(world, player)[0].bag)).toEqual([60, 60])
  })

  it('go over to a new character', () => {
    const createCharacter = (): number => play.addHealth(world, play.addCharacter(world, addEntity(world)), { max: 9 })
    const respawn = { mode: 'restart', delay: 0, createCharacter } as const
    const world = createGame(ITEMS, { respawn, deathBags: { drop: false } })
    load(world, saveAmmo(2, 120))
    const player = play.findPlayer(world, 'a')
    play.addStart(world, addEntity(world), { position: [5, 0, 0] })
    play.kill(world, player)
    expect(play.respawn(world, player).ok).toBe(true)
    expect(countsOf(world, player)).toEqual([60, 60])
  })
})

describe('a renamed item', () => {
  function saveHats(): Uint8Array {
    const world = createGame({ cap: { maxStack: 5 } })
    const hero = play.addInventory(world, addHero(world), { slots: 2, accepts: { 0: ['cap'] } })
    play.addEquipment(world, hero, { slots: { head: ['cap'] } })
    play.giveItem(world, hero, 'cap', 5)
    const [{ id }] = play.getStacks(world, hero)
    play.equipItem(world, hero, id)
    play.dropStack(world, hero, id, { count: 1 })
    const trade = {
      conditions: [play.hasItem('cap')],
      costs: [play.itemCost('cap', 2)],
      rewards: [play.itemReward('cap')],
    }
    const shop = play.addInteractable(world, addEntity(world), { text: 'Trade', position: [50, 0, 0], ...trade })
    play.setStableId(world, shop, 'shop')
    return saveWorld(world)
  }

  function loadHats() {
    const world = createGame({ hat: { maxStack: 5, formerly: ['beret', 'cap'] } })
    return { world, outcome: load(world, saveHats()), player: play.findPlayer(world, 'a') }
  }

  it('has its new id wherever it lies', () => {
    const { world, outcome, player } = loadHats()
    expect(outcome).toMatchObject({ unknown: [], adapted: [{ kind: 'renamed item', name: 'cap', count: 3 }] })
    expect(play.getEquipment(world, player)).toMatchObject([{ item: 'hat' }])
    expect(play.interact(world, player, play.findInteractable(world, player)).ok).toBe(true)
    expect(play.getStacks(world, player)).toMatchObject([{ item: 'hat', count: 4 }])
    expect(play.countItems(world, player, 'cap')).toBe(0)
  })

  it('fits the saved slots that named it', () => {
    const { world, player } = loadHats()
    play.unequipItem(world, player, 'head')
    expect(play.getStacks(world, player)).toMatchObject([{ slot: 0, count: 4 }])
    expect(play.equipItem(world, player, play.getStacks(world, player)[0].id).ok).toBe(true)
  })

  it('meets the saved conditions, costs and rewards that named it', () => {
    const { world, player } = loadHats()
    play.setPosition(world, player, [50, 0, 0])
    expect(play.interact(world, player, play.findByStableId(world, 'shop')).ok).toBe(true)
    expect(play.countItems(world, player, 'hat')).toBe(2)
  })

  it.each<[string, Record<string, play.ItemOptions>]>([
    ['"cap" is a former id of "hat" already', { hat: { formerly: ['cap'] }, cap: {} }],
    ['"cap" is a former id of "hat" already', { hat: { formerly: ['cap'] }, hood: { formerly: ['cap'] } }],
    [`"cap", which is an item's id today`, { cap: {}, hat: { formerly: ['cap'] } }],
    [`"hat", which is an item's id today`, { hat: { formerly: ['hat'] } }],
    ['formerly', { hat: { formerly: 'cap' as never } }],
  ])('cannot be defined where %s', (cause, items) => {
    expect(() => createGame(items)).toThrow(cause)
  })
})
