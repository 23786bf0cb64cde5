import { Died, kill } from '@bitplay/combat'
import { addObstacles, batch, getPosition, on, read, setCharacter, setPosition, step, write } from '@bitplay/core'
import { getPrompt, interact } from '@bitplay/interaction'
import {
  addInventory,
  countItems,
  getStacks,
  giveItem,
  inventoryOf,
  maySeeInventory,
  removeItem,
  requestMoveStack,
  transferItem,
} from '@bitplay/inventory'
import { addStart, spawn } from '@bitplay/spawning'
import { setTeam } from '@bitplay/teams'
import { addComponent, addEntity, entityExists, getAllEntities, hasComponent, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addRespawn,
  BagDropFailed,
  BagDropped,
  BagExpired,
  checkTakeAll,
  installDeathBags,
  installRespawn,
  isAwaitingRespawn,
  reportDeath,
  respawn,
  takeAll,
  type DeathBagSettings,
} from '../src/index.ts'
import { addPoint, createBareWorld, createBody, createGame, join, record } from './game.ts'

function joinWithSlots(world: World, id: string, team = 'red', slots = 5): number {
  const { player, body } = join(world, id, team)
  addInventory(world, body, { slots })
  return player
}

function createBagGame(settings?: Partial<DeathBagSettings>, team = 'red'): { world: World; owner: number } {
  const world = createGame({ delay: 0 })
  installDeathBags(world, settings)
  const owner = joinWithSlots(world, 'a', team)
  giveItem(world, owner, 'gold', 10)
  return { world, owner }
}

/** The bag that a death leaves, or 0. */
function die(world: World, who: number): number {
  const dropped = record(world, BagDropped)
  reportDeath(world, who)
  return dropped[0]?.bag ?? 0
}

test.each(['player', 'body'] as const)(
  "the %s's inventory is in the bag before anyone hears of the death",
  (holder) => {
    const world = createGame()
    installDeathBags(world)
    const joined = join(world, 'a', 'red', [1, 0, 2])
    const { player, body } = joined
    addInventory(world, joined[holder], { slots: 7, maxWeight: 3, traits: { colour: 'tan' } })
    giveItem(world, player, 'gold', 3)
    for (const door of ['cellar', 'tower']) giveItem(world, player, 'key', 1, { traits: { door } })
    removeItem(world, player, 'gold', 3)
    const stacks = getStacks(world, player)
    const dropped = record(world, BagDropped)
    const held: number[] = []
    on(world, Died, () => held.push(countItems(world, player, 'key')))
    kill(world, body)
    reportDeath(world, player)
    expect(held).toEqual([0])
    expect(dropped).toMatchObject([{ player, ownerId: 'a', team: 'red', position: [1, 0, 2], stacks }])
    expect(getStacks(world, dropped[0].bag)).toEqual(stacks)
    const layout = read(world, dropped[0].bag, inventoryOf(world).Inventory)
    expect(layout).toEqual({ slots: 7, maxWeight: 3, traits: { colour: 'tan' } })
  },
)

test('no bag falls from empty hands, or with dropping off', () => {
  const { world } = createBagGame()
  expect(die(world, joinWithSlots(world, 'b'))).toBe(0)
  expect(die(world, join(world, 'c').player)).toBe(0)
  const off = createBagGame({ drop: false })
  expect(die(off.world, off.owner)).toBe(0)
  expect(countItems(off.world, off.owner, 'gold')).toBe(10)
})

test('a bag lies on the ground, or else where its owner last spawned, or else where it died', () => {
  const { world, owner } = createBagGame()
  addObstacles(world, {
    findGround(position, out) {
      out[1] = 0
      return position[1] >= 0
    },
  })
  const dropAt = (who: number, y: number): unknown => {
    giveItem(world, who, 'key')
    setPosition(world, who, [4, y, 0])
    return getPosition(world, die(world, who))
  }
  expect(dropAt(owner, -500)).toEqual([4, -500, 0])
  addPoint(world, 'home', 9)
  respawn(world, owner)
  expect(dropAt(owner, -500)).toEqual([9, 0, 0])
  respawn(world, owner)
  expect(dropAt(owner, 20)).toEqual([4, 0, 0])
  addStart(world, addEntity(world), { position: [7, 0, 0] })
  const other = joinWithSlots(world, 'b')
  spawn(world, other)
  expect(dropAt(other, -500)).toEqual([7, 0, 0])
})

test.each([undefined, (world: World): number => addEntity(world)])(
  'a drop that fails keeps all items, leaves no entity and says why (%#)',
  (createBag) => {
    const { world, owner } = createBagGame({ createBag })
    const overfull = addInventory(world, join(world, 'b').body, { slots: 2 })
    giveItem(world, overfull, 'key', 2)
    write(world, overfull, inventoryOf(world).Inventory, { slots: 1 })
    const failures = record(world, BagDropFailed)
    const entities = getAllEntities(world).length
    expect(die(world, overfull)).toBe(0)
    expect(countItems(world, overfull, 'key')).toBe(2)
    expect(getAllEntities(world)).toHaveLength(entities)
    expect(failures).toMatchObject([{ reason: expect.stringMatching(/^inventory\./) as string }])
    expect(isAwaitingRespawn(world, overfull)).toBe(true)
    expect(isAwaitingRespawn(world, owner)).toBe(false)
  },
)

test("the host's hook supplies the entity, and its faults do not undo the death", () => {
  const Sprite = {}
  const answers = [
    (world: World): number => {
      const bag = addEntity(world)
      addComponent(world, bag, Sprite)
      return bag
    },
    (_world: World, player: number): number => player,
    (): number => {
      throw new Error('no sprite')
    },
  ]
  const [good, bad, broken] = answers.map((createBag) => createBagGame({ createBag }))
  expect(hasComponent(good.world, die(good.world, good.owner), Sprite)).toBe(true)
  expect(die(bad.world, bad.owner)).toBe(0)
  expect(() => die(broken.world, broken.owner)).toThrow('no sprite')
  for (const { world, owner } of [bad, broken]) {
    expect(isAwaitingRespawn(world, owner)).toBe(true)
    expect(countItems(world, owner, 'gold')).toBe(10)
  }
})

test('of two who take all at once, the first gets it and the bag goes', () => {
  const { world, owner } = createBagGame()
  const mate = joinWithSlots(world, 'b')
  const bag = die(world, owner)
  expect(takeAll(world, owner, bag)).toMatchObject({ reason: 'core.out-of-play' })
  addPoint(world, 'home', 1)
  respawn(world, owner)
  const results = batch(world, () => [takeAll(world, owner, bag), takeAll(world, mate, bag)])
  expect(results).toMatchObject([{ ok: true, moved: 10, left: 0 }, { ok: false }])
  expect(countItems(world, owner, 'gold')).toBe(10)
  expect(countItems(world, mate, 'gold')).toBe(0)
  expect(entityExists(world, bag)).toBe(false)
  expect(takeAll(world, mate, owner)).toMatchObject({ reason: 'respawn.no-bag' })
})

test('what does not fit stays, until it is taken item by item', () => {
  const { world, owner } = createBagGame()
  giveItem(world, owner, 'key')
  const mate = joinWithSlots(world, 'b', 'red', 1)
  giveItem(world, mate, 'gold', 6)
  const bag = die(world, owner)
  const foretold = checkTakeAll(world, mate, bag)
  expect(foretold).toEqual({ ok: true, moved: 4, left: 7 })
  expect(takeAll(world, mate, bag)).toEqual(foretold)
  const other = joinWithSlots(world, 'c')
  transferItem(world, bag, other, 'gold', 6)
  expect(entityExists(world, bag)).toBe(true)
  transferItem(world, bag, other, 'key')
  expect(entityExists(world, bag)).toBe(false)
})

test("the owner's present team may take, and its last one while it is away", () => {
  const { world, owner } = createBagGame()
  const takers = ['red', 'blue', 'green'].map((team) => joinWithSlots(world, team, team))
  const bag = die(world, owner)
  const allowed = (): boolean[] => takers.map((taker) => checkTakeAll(world, taker, bag).ok)
  expect(allowed()).toEqual([true, false, false])
  setTeam(world, owner, 'blue')
  expect(allowed()).toEqual([false, true, false])
  removeEntity(world, owner)
  const stranger = joinWithSlots(world, 'stranger', 'red')
  expect(takeAll(world, stranger, bag)).toMatchObject({ reason: 'respawn.no-access' })
  expect(allowed()).toEqual([false, true, false])
  const returned = joinWithSlots(world, 'a', 'green')
  expect(checkTakeAll(world, returned, bag).ok).toBe(true)
  removeEntity(world, returned)
  expect(allowed()).toEqual([false, false, true])
})

test.each([
  ['sharing is off', false, 'red'],
  ['there is no team', true, ''],
])('only the owner may take when %s', (_name, teamCanAccess, team) => {
  const { world, owner } = createBagGame({ teamCanAccess }, team)
  const bag = die(world, owner)
  expect(takeAll(world, joinWithSlots(world, 'b', team), bag)).toMatchObject({ reason: 'respawn.no-access' })
  removeEntity(world, owner)
  expect(takeAll(world, joinWithSlots(world, 'a', team), bag).ok).toBe(true)
})

test("an AI may empty its own bag, and not another's", () => {
  const { world } = createBagGame()
  const [mine, other] = [0, 1].map(() => {
    const body = addInventory(world, createBody(world), { slots: 1 })
    setCharacter(world, addRespawn(world, addEntity(world)), body)
    return body
  })
  giveItem(world, mine, 'key')
  const bag = die(world, mine)
  addPoint(world, 'home', 1)
  respawn(world, mine)
  expect(takeAll(world, other, bag).ok).toBe(false)
  expect(takeAll(world, mine, bag).ok).toBe(true)
})

test('the prompt says whose a bag is, and interacting takes all', () => {
  const { world, owner } = createBagGame()
  const [mate, enemy] = [joinWithSlots(world, 'b'), joinWithSlots(world, 'c', 'blue')]
  const bag = die(world, owner)
  expect(getPrompt(world, enemy, bag)).toMatchObject({ text: 'Not yours', available: false })
  expect(getPrompt(world, mate, bag)).toMatchObject({ text: 'Take all', available: true })
  expect(interact(world, enemy, bag).ok).toBe(false)
  expect(interact(world, mate, bag).ok).toBe(true)
  expect(countItems(world, mate, 'gold')).toBe(10)
})

test("access to a bag's inventory ends with range, rights or life, and sight of it only with rights", async () => {
  const { world, owner } = createBagGame()
  const mates = ['b', 'c', 'd', 'e'].map((id) => joinWithSlots(world, id))
  const bag = die(world, owner)
  setPosition(world, mates[1], [100, 0, 0])
  setTeam(world, mates[2], 'blue')
  die(world, mates[3])
  const [{ id }] = getStacks(world, bag)
  const takeOne = mates.map((mate) => requestMoveStack(world, mate, bag, id, mate, { count: 1 }))
  expect(await Promise.all(takeOne)).toMatchObject([
    { ok: true },
    { reason: 'interaction.out-of-range' },
    { reason: 'respawn.no-access' },
    { reason: 'core.out-of-play' },
  ])
  expect(mates.map((mate) => getStacks(world, mate).length)).toEqual([1, 0, 0, 0])
  expect(mates.map((mate) => maySeeInventory(world, mate, bag))).toEqual([true, true, false, true])
  expect(maySeeInventory(world, mates[0], mates[1])).toBe(false)
})

test('a bag expires on time and says what was lost, unless its lifetime is 0', () => {
  const { world, owner } = createBagGame()
  const expired = record(world, BagExpired)
  const bag = die(world, owner)
  step(world, 599.9)
  expect(expired).toEqual([])
  step(world, 0.1)
  expect(expired).toMatchObject([{ bag, ownerId: 'a', stacks: [{ item: 'gold', count: 10 }] }])
  expect(entityExists(world, bag)).toBe(false)
  const lasting = createBagGame({ lifetime: 0 })
  const kept = die(lasting.world, lasting.owner)
  step(lasting.world, 1e6)
  expect(countItems(lasting.world, kept, 'gold')).toBe(10)
})

test('without destroyEmpty an empty bag lasts its lifetime', () => {
  const { world, owner } = createBagGame({ destroyEmpty: false, lifetime: 5 })
  const bag = die(world, owner)
  expect(takeAll(world, joinWithSlots(world, 'b'), bag).ok).toBe(true)
  expect(entityExists(world, bag)).toBe(true)
  step(world, 5)
  expect(entityExists(world, bag)).toBe(false)
})

test('installing names what is missing or wrong', () => {
  const world = createBareWorld()
  expect(() => installDeathBags(world)).toThrow(/installRespawn/)
  installRespawn(world)
  expect(() => installDeathBags(world)).toThrow(/installInventory/)
  expect(() => installDeathBags(createGame(), { lifetime: NaN })).toThrow(/lifetime/)
  expect(() => installDeathBags(createGame(), { publicAfter: -1 })).toThrow(/publicAfter/)
  expect(() => installDeathBags(createGame(), { keepTags: 'key' as never })).toThrow(/keepTags/)
  expect(() => installDeathBags(createBagGame().world)).toThrow(/deathBagsOf/)
})
