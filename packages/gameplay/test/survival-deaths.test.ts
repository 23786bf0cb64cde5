import { addEntity, createWorld, getAllEntities, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import * as play from '../src/index.ts'

function createBody(world: World): number {
  const body = play.addHealth(world, play.addCharacter(world, addEntity(world), { position: [3, 0, 0] }), { max: 9 })
  play.addInventory(world, body, { grid: [2, 1], maxWeight: 9 })
  return play.addEquipment(world, body, { slots: { hand: ['rifle'], back: ['pack'] }, carried: true })
}

/** A player whose grid is full, with a rifle in hand and a pack that holds a key and ore. */
function createRaider(options: play.GameplayOptions = {}) {
  const world = createWorld()
  play.installGameplay(world, { core: { debug: true }, ...options })
  play.defineItem(world, 'rifle', { size: [4, 1], weight: 4 })
  play.defineItem(world, 'pack', { holds: { slots: 3 } })
  play.defineItem(world, 'ore', { weight: 1 })
  play.defineItem(world, 'key')
  play.addStart(world, addEntity(world), { position: [9, 0, 0] })
  const { player } = play.createPlayer(world, { id: 'a', character: createBody })
  const stash = play.addInventory(world, addEntity(world), { slots: 2 })
  for (const [item, slot] of [
    ['rifle', 'hand'],
    ['pack', 'back'],
  ]) {
    play.giveItem(world, stash, item)
    play.placeStack(world, stash, play.getStacks(world, stash)[0].id, player, { slot })
  }
  for (const item of ['ore', 'key']) play.giveItem(world, play.getEquipment(world, player)[1].contents!, item)
  play.giveItem(world, player, 'ore', 2)
  const tally = (who: number): number[] =>
    ['rifle', 'pack', 'ore', 'key'].map((item) => play.countItems(world, who, item))
  return { world, player, tally, bag: () => play.getDeathBags(world, player)[0].bag }
}

describe('a death bag', () => {
  it('grows to take carried equipment, with what that holds', () => {
    const { world, player, tally, bag } = createRaider()
    play.kill(world, player)
    expect([tally(player), tally(bag())]).toEqual([
      [0, 0, 0, 0],
      [1, 1, 3, 1],
    ])
  })

  it.each([
    ['key', [0, 0, 0, 1]],
    ['pack', [0, 1, 1, 1]],
  ])('leaves the dead its %s, wherever that lay', (tag, kept) => {
    const { world, player, tally } = createRaider({ deathBags: { keepTags: [tag] } })
    play.kill(world, player)
    expect(tally(player)).toEqual(kept)
  })

  it('takes its containers along when it expires', () => {
    const { world, player } = createRaider({ deathBags: { lifetime: 1 } })
    const before = getAllEntities(world).length
    play.kill(world, player)
    play.step(world, 2)
    expect(getAllEntities(world)).toHaveLength(before - 1)
  })
})

it('a new character gets the containers of the old', () => {
  const respawn = { mode: 'restart', delay: 0, createCharacter: createBody } as const
  const { world, player, tally } = createRaider({ respawn, deathBags: { drop: false } })
  play.kill(world, player)
  expect(play.respawn(world, player).ok).toBe(true)
  expect(tally(player)).toEqual([1, 1, 3, 1])
})

it.each([
  ['character', 'character'],
  ['character', 'player'],
  ['player', 'character'],
] as const)(
  'one who is overloaded comes back, with the inventory on the %s and equipment on the %s',
  (carrier, wearer) => {
    const equip = (world: World, eid: number, role: string): number => {
      if (role === carrier) play.addInventory(world, eid, { slots: 2, maxWeight: 3 })
      return role === wearer ? play.addEquipment(world, eid, { slots: { hand: ['rifle'] }, carried: true }) : eid
    }
    const createCharacter = (world: World): number =>
      equip(world, play.addHealth(world, play.addCharacter(world, addEntity(world))), 'character')
    const { world } = createRaider({
      respawn: { mode: 'restart', delay: 0, createCharacter },
      deathBags: { drop: false },
    })
    const player = equip(world, play.addPlayer(world, addEntity(world), { id: 'b' }), 'player')
    play.setCharacter(world, player, createCharacter(world))
    const holder = carrier === 'player' ? player : play.getCharacter(world, player)
    const { Inventory } = play.inventoryOf(world)
    play.write(world, holder, Inventory, { maxWeight: 5 })
    for (const item of ['rifle', 'ore']) play.giveItem(world, player, item)
    play.equipItem(world, player, play.getStacks(world, player)[0].id)
    play.write(world, holder, Inventory, { maxWeight: 3 })
    play.kill(world, player)
    expect(play.respawn(world, player).ok).toBe(true)
    expect([play.getCarriedWeight(world, player), play.getInventory(world, player)!.maxWeight]).toEqual([5, 3])
  },
)

describe('addDeathDrop', () => {
  function killOgre(setUp: (world: World, ogre: number) => unknown) {
    const { world, player } = createRaider()
    const ogre = createBody(world)
    play.giveItem(world, ogre, 'key')
    setUp(world, ogre)
    play.kill(world, ogre)
    play.removeItem(world, player, 'ore')
    const bags = play.getDeathBags(world, ogre)
    return { bags, taken: bags.map(({ bag }) => play.takeAll(world, player, bag).ok) }
  }

  it('lets one who does not respawn drop a bag that anyone may empty', () => {
    expect(killOgre(play.addDeathDrop)).toMatchObject({
      bags: [{ position: [3, 0, 0], isPublic: true }],
      taken: [true],
    })
  })

  it('can leave the rights to the settings', () => {
    expect(killOgre((world, ogre) => play.addDeathDrop(world, ogre, { isPublic: false })).taken).toEqual([false])
  })

  it('is needed, and adds no second bag for one who respawns', () => {
    expect(killOgre(() => {}).bags).toEqual([])
    expect(killOgre((world, ogre) => play.addRespawn(world, play.addDeathDrop(world, ogre))).taken).toEqual([true])
  })
})
