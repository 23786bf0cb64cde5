import * as play from '@bitplay/gameplay'
import { removeComponent, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { hashWorld, saveWorld } from '../../src/index.ts'
import { forge } from '../bad-saves.ts'
import { bareWorld, load, named } from '../core-worlds.ts'
import { addChest, addHero, createGame } from './games.ts'

/** A game whose chest has a lock or none. */
function build(isLocked: boolean): { world: World; chest: number; Lock: play.Component } {
  const world = createGame({ coin: {} })
  const chest = addChest(world)
  if (isLocked) play.addLock(world, chest, { startLock: 'locked' })
  return { world, chest, Lock: play.locksOf(world).Lock }
}

/** As the first release wrote them. */
function withoutRecords(bytes: Uint8Array): Uint8Array {
  return forge(bytes, ({ tables }) => ({ tables: tables.filter(({ name }) => name !== 'core.set-up') }))
}

describe('a component that set-up now gives a kept entity', () => {
  it('stays, and is listed', () => {
    const { world, chest } = build(true)
    const { adapted } = load(world, saveWorld(build(false).world))
    expect(play.getLockState(world, chest)).toBe('locked')
    expect(adapted).toMatchObject([{ kind: 'component', name: 'locks.lock', count: 1 }])
  })

  it("stays on a player's character", () => {
    const [old, world] = [createGame(), createGame()]
    addHero(old)
    const hero = play.addEquipment(world, addHero(world), { slots: { head: ['hat'] } })
    load(world, saveWorld(old))
    expect(play.has(world, hero, play.inventoryOf(world).Equipment)).toBe(true)
  })

  it('keeps its rows, under stack ids that no loaded stack has', () => {
    const [old, now] = [build(false), build(false)]
    play.giveItem(old.world, addHero(old.world), 'coin')
    play.giveItem(now.world, play.addInventory(now.world, now.chest, { slots: 1 }), 'coin')
    load(now.world, saveWorld(old.world))
    const stacks = [now.chest, play.findPlayer(now.world, 'a')].flatMap((who) => play.getStacks(now.world, who))
    expect(stacks.map(({ id }) => id)).toEqual([2, 1])
  })

  it('has its stamps moved with the clock', () => {
    const [old, now] = [build(false), build(false)]
    play.addHealth(old.world, addHero(old.world), { max: 100 })
    play.addHealth(now.world, now.chest, { max: 100 })
    play.step(now.world, 500)
    play.applyDamage(now.world, now.chest, { amount: 5 })
    load(now.world, saveWorld(old.world))
    expect(() => saveWorld(now.world)).not.toThrow()
  })

  it('can be taken off by play from then on', () => {
    const [first, second] = [build(true), build(true)]
    load(first.world, saveWorld(build(false).world))
    play.detach(first.world, first.chest, first.Lock)
    load(second.world, saveWorld(first.world))
    expect(play.has(second.world, second.chest, second.Lock)).toBe(false)
  })

  it('gives way to a save without records, which cannot tell, also in the saves after that', () => {
    const [first, second] = [build(true), build(true)]
    load(first.world, withoutRecords(saveWorld(build(false).world)))
    load(second.world, saveWorld(first.world))
    for (const { world, chest, Lock } of [first, second]) expect(play.has(world, chest, Lock)).toBe(false)
  })

  it('stays if it comes in a later update than a save without records', () => {
    const [between, { world, chest }] = [build(false), build(true)]
    load(between.world, withoutRecords(saveWorld(build(false).world)))
    load(world, saveWorld(between.world))
    expect(play.getLockState(world, chest)).toBe('locked')
  })
})

describe('what play did to components', () => {
  it.each([true, false])('stays off (first step taken: %s)', (hasStepped) => {
    const [old, { world, chest, Lock }] = [build(true), build(true)]
    if (hasStepped) play.step(old.world, 1)
    removeComponent(old.world, old.chest, old.Lock)
    expect(load(world, saveWorld(old.world))).not.toHaveProperty('adapted')
    expect(play.has(world, chest, Lock)).toBe(false)
  })

  it('stays off beside one that an update adds', () => {
    const [old, { world, chest, Lock }] = [build(true), build(true)]
    removeComponent(old.world, old.chest, old.Lock)
    play.addHealth(world, chest, { max: 5 })
    load(world, saveWorld(old.world))
    expect({ locked: play.has(world, chest, Lock), health: play.getHealth(world, chest) }).toEqual({
      locked: false,
      health: 5,
    })
  })

  it('is undone by an earlier save', () => {
    const { world, chest, Lock } = build(false)
    const bytes = saveWorld(world)
    play.addLock(world, chest, {})
    load(world, bytes)
    expect(play.has(world, chest, Lock)).toBe(false)
  })

  it('holds for an entity that play put in the place of one of the level', () => {
    const [old, { world, chest, Lock }] = [build(true), build(true)]
    play.step(old.world, 1)
    play.destroy(old.world, old.chest)
    addChest(old.world)
    load(world, saveWorld(old.world))
    expect(play.has(world, chest, Lock)).toBe(false)
  })
})

it('leaves the record of set-up out of the hash', () => {
  const { world } = build(true)
  const before = hashWorld(world)
  saveWorld(world)
  expect(hashWorld(world)).toBe(before)
})

describe('equipment slots', () => {
  function wear(slots: Record<string, string[]>): { world: World; hero: number } {
    const world = createGame({ hat: {} })
    return { world, hero: play.addEquipment(world, addHero(world), { slots }) }
  }

  it('that are new stay, beside what is worn, and those that play took off stay off', () => {
    const old = wear({ head: ['hat'], belt: ['tool'], hand: ['gun'] })
    play.giveItem(old.world, old.hero, 'hat')
    play.equipItem(old.world, old.hero, play.getStacks(old.world, old.hero)[0].id)
    play.step(old.world, 1)
    play.addEquipment(old.world, old.hero, { slots: { head: ['hat'], hand: ['gun'] } })
    const { world, hero } = wear({ belt: ['tool', 'rope'], hand: ['gun', 'knife'], feet: ['boots'] })
    const { adapted } = load(world, saveWorld(old.world))
    expect(play.read(world, hero, play.inventoryOf(world).Equipment).slots).toEqual([
      { name: 'head', accepts: ['hat'] },
      { name: 'hand', accepts: ['gun', 'knife'] },
      { name: 'feet', accepts: ['boots'] },
    ])
    expect(play.getEquipment(world, hero)).toMatchObject([{ slot: 'head', item: 'hat' }])
    expect(adapted?.map(({ name }) => name)).toEqual(['hand', 'feet'])
  })
})

describe("an inventory's slots", () => {
  it.each([
    { before: 4, played: 4, now: 6, loaded: 6 },
    { before: 4, played: 9, now: 6, loaded: 11 },
    { before: 4, played: 2, now: 4, loaded: 2 },
    { before: 4, played: 4, now: 2, loaded: 4 },
  ])('are $loaded if set-up goes from $before to $now, and play left $played', ({ before, played, now, loaded }) => {
    const [old, world] = [createGame(), createGame()]
    const veteran = addHero(old, before)
    play.step(old, 1)
    play.resizeInventory(old, veteran, { slots: played })
    const hero = addHero(world, now)
    load(world, saveWorld(old))
    expect(play.getInventory(world, hero)).toMatchObject({ slots: loaded, maxWeight: Infinity })
  })
})

describe("an inventory's layout", () => {
  type Layout = Parameters<typeof play.addInventory>[2]

  /** Gives a hero each layout after `createPlayer`'s own, and loads the first game into the second. */
  function update(before: Layout, now: Layout, played = before): ReturnType<typeof play.getInventory> {
    const [old, world] = [createGame(), createGame()]
    const veteran = play.addInventory(old, addHero(old, 20), before)
    play.step(old, 1)
    play.addInventory(old, veteran, played)
    const hero = play.addInventory(world, addHero(world, 20), now)
    load(world, saveWorld(old))
    saveWorld(world)
    return play.getInventory(world, hero)
  }

  it("follows a call that replaced createPlayer's larger one", () => {
    const now = { slots: 12, maxWeight: 50 }
    expect(update({ slots: 10, maxWeight: 30 }, now)).toMatchObject(now)
  })

  it('follows resizeInventory in set-up', () => {
    const [old, world] = [createGame(), createGame()]
    play.resizeInventory(old, addHero(old), { slots: 6, maxWeight: 30 })
    const hero = addHero(world)
    play.resizeInventory(world, hero, { slots: 8, maxWeight: 50 })
    load(world, saveWorld(old))
    expect(play.getInventory(world, hero)).toMatchObject({ slots: 8, maxWeight: 50 })
  })

  it('keeps what play took away before the first step', () => {
    const [old, world] = [createGame(), createGame()]
    play.resizeInventory(old, addHero(old), { slots: 2, maxWeight: 30 })
    const hero = addHero(world)
    load(world, saveWorld(old))
    expect(play.getInventory(world, hero)).toMatchObject({ slots: 2, maxWeight: 30 })
  })

  it('accepts what set-up says now, unless play has changed that', () => {
    const before = { slots: 4, accepts: { 0: ['ammo'] }, acceptsOnly: ['ammo', 'key'] }
    const now = { slots: 6, accepts: { 5: ['map'] }, acceptsOnly: ['ammo', 'key', 'map'] }
    expect(update(before, now)).toEqual({ ...now, maxWeight: Infinity, traits: {} })
    expect(update(before, { slots: 4 })).toEqual({ slots: 4, accepts: {}, maxWeight: Infinity, traits: {} })
    expect(update(before, now, { slots: 4, accepts: { 1: ['gem'] } })?.accepts).toEqual({ 1: ['gem'] })
  })

  it('keeps an item that it no longer accepts, and drops it in the death bag', () => {
    const [old, world] = [createGame({ ore: {} }), createGame({ ore: {} })]
    play.giveItem(old, addHero(old), 'ore')
    const hero = play.addInventory(world, addHero(world), { slots: 4, acceptsOnly: ['key'] })
    load(world, saveWorld(old))
    expect(play.getInventory(world, hero)?.acceptsOnly).toEqual(['key'])
    play.kill(world, hero)
    expect(play.countItems(world, play.getDeathBags(world, hero)[0].bag, 'ore')).toBe(1)
  })

  it('has whole rows when its slots become a smaller grid', () => {
    expect(update({ slots: 20 }, { grid: [3, 3] })).toMatchObject({ slots: 21, grid: [3, 7] })
  })

  it('follows a larger grid though its items have become too heavy', () => {
    const [old, world] = [createGame({ ore: { weight: 1 } }), createGame({ ore: { weight: 9 } })]
    play.giveItem(old, play.addInventory(old, addChest(old), { grid: [2, 2], maxWeight: 5 }), 'ore')
    const chest = play.addInventory(world, addChest(world), { grid: [3, 3], maxWeight: 5 })
    load(world, saveWorld(old))
    expect(play.getInventory(world, chest)).toMatchObject({ grid: [3, 3], maxWeight: 5 })
  })
})

it('records no more for each call in a world that is never stepped', () => {
  const [short, long] = [300, 900].map((turns) => {
    const { world, chest, Lock } = build(false)
    play.addInventory(world, chest, { slots: 1 })
    for (let turn = 0; turn < turns; turn++) {
      removeComponent(world, play.addLock(world, chest), Lock)
      play.resizeInventory(world, chest, { slots: 1 + (turn % 2) })
    }
    return saveWorld(world).length
  })
  expect(long).toBe(short)
})

it("loads a row's saved set-up too, where validate refuses today's beside its state", () => {
  const [old, now] = [10, 5].map((capacity) => {
    const world = bareWorld()
    const fields = { capacity: play.setup(play.u8()), water: play.u8() }
    const validate = (tank: play.Values<typeof fields>) => (tank.water > tank.capacity ? 'too full' : undefined)
    const Tank = play.createComponent(world, 'game.tank', fields, { validate })
    return { world, Tank, tanks: ['a', 'b'].map((id) => play.attach(world, named(world, id), Tank, { capacity })) }
  })
  play.write(old.world, old.tanks[0], old.Tank, { water: 8 })
  expect(load(now.world, saveWorld(old.world)).adapted).toMatchObject([{ kind: 'set-up', name: 'game.tank', count: 1 }])
  expect(now.tanks.map((tank) => now.Tank.capacity[tank])).toEqual([10, 5])
})

describe('what set-up now links', () => {
  function link(setUp: (world: World, a: number, b: number) => unknown): World {
    const world = bareWorld()
    const [a, b] = ['a', 'b'].map((id) => play.addCharacter(world, named(world, id)))
    setUp(world, a, b)
    return world
  }

  it.each<[string, Parameters<typeof link>[0], Parameters<typeof link>[0]]>([
    ['core.owned', (world, a, b) => play.setOwner(world, a, b), (world, a, b) => play.setOwner(world, b, a)],
    ['core.controller', (world, a) => play.setCharacter(world, a, a), (world, a, b) => play.setCharacter(world, b, a)],
    [
      'core.player',
      (world, a) => play.addPlayer(world, a, { id: 'p' }),
      (world, _, b) => play.addPlayer(world, b, { id: 'p' }),
    ],
  ])('gives way where its %s clashes with the save, so that the world saves again', (name, before, now) => {
    const world = link(now)
    expect(load(world, saveWorld(link(before))).adapted).toContainEqual(
      expect.objectContaining({ kind: 'clash', name }),
    )
    expect(() => saveWorld(world)).not.toThrow()
  })
})
