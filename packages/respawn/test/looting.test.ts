import { kill } from '@bitplay/combat'
import { batch, getCharacter, setPosition, step } from '@bitplay/core'
import { getPrompt } from '@bitplay/interaction'
import { addInventory, defineItem, getStacks, giveItem, maySeeInventory, requestMoveStack } from '@bitplay/inventory'
import { getAllEntities, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import {
  BagBecamePublic,
  BagDropped,
  checkTakeAll,
  getDeathBags,
  installDeathBags,
  respawn,
  takeAll,
  type DeathBagSettings,
} from '../src/index.ts'
import { addPoint, createBody, createGame, join, record } from './game.ts'

function joinWithSlots(world: World, id: string, team: string, slots = 5): number {
  const { player, body } = join(world, id, team)
  addInventory(world, body, { slots })
  return player
}

/** In restart mode, so that nothing can hang on the character. */
function createLootGame(settings?: Partial<DeathBagSettings>): { world: World; owner: number } {
  const world = createGame({ delay: 0, mode: 'restart', createCharacter: (world) => createBody(world) })
  installDeathBags(world, settings)
  addPoint(world, 'home', 1)
  return { world, owner: joinWithSlots(world, 'a', 'red') }
}

function dropGold(world: World, owner: number): number {
  giveItem(world, owner, 'gold', 5)
  kill(world, owner)
  respawn(world, owner)
  return getDeathBags(world, owner).at(-1)!.bag
}

test('after the delay anyone may see and loot a bag', async () => {
  const { world, owner } = createLootGame({ publicAfter: 60 })
  const enemy = joinWithSlots(world, 'b', 'blue')
  const opened = record(world, BagBecamePublic)
  const bag = dropGold(world, owner)
  const rights = (): object => ({ take: checkTakeAll(world, enemy, bag).ok, see: maySeeInventory(world, enemy, bag) })
  step(world, 59.9)
  expect(rights()).toEqual({ take: false, see: false })
  expect(opened).toEqual([])
  step(world, 0.1)
  expect(rights()).toEqual({ take: true, see: true })
  expect(opened).toEqual([{ bag, ownerId: 'a' }])
  expect(getPrompt(world, enemy, bag)).toMatchObject({ text: 'Take all', available: true })
  expect(await requestMoveStack(world, enemy, bag, getStacks(world, bag)[0].id, enemy)).toMatchObject({ ok: true })
})

test.each([
  [0, 0, true],
  [undefined, 599, false],
])('with publicAfter %s, an enemy may loot after %d s: %s', (publicAfter, seconds, isPublic) => {
  const { world, owner } = createLootGame({ publicAfter })
  const dropped = record(world, BagDropped)
  const bag = dropGold(world, owner)
  if (seconds > 0) step(world, seconds)
  expect(dropped[0].isPublic).toEqual(isPublic)
  expect(takeAll(world, joinWithSlots(world, 'b', 'blue'), bag).ok).toEqual(isPublic)
})

test('a bag that expires as it would become public just expires', () => {
  const { world, owner } = createLootGame({ publicAfter: 5, lifetime: 5 })
  const opened = record(world, BagBecamePublic)
  dropGold(world, owner)
  step(world, 5)
  expect(opened).toEqual([])
  expect(getDeathBags(world, owner)).toEqual([])
})

test('items with a kept tag or id stay in their slots, and alone they leave no bag', () => {
  const { world, owner } = createLootGame({ keepTags: ['quest', 'key'] })
  defineItem(world, 'map', { tags: ['quest.main'] })
  defineItem(world, 'keyring')
  for (const item of ['keyring', 'map', 'key']) giveItem(world, owner, item)
  const [, ...kept] = getStacks(world, owner)
  const bag = dropGold(world, owner)
  expect(getStacks(world, bag).map(({ item }) => item)).toEqual(['keyring', 'gold'])
  expect(getStacks(world, owner)).toEqual(kept)
  const entities = getAllEntities(world).length
  kill(world, owner)
  expect(getAllEntities(world).length).toEqual(entities)
  expect(getStacks(world, owner)).toEqual(kept)
})

test("a player's bags are listed oldest first, until they are emptied, and again when it rejoins", () => {
  const { world, owner } = createLootGame({ publicAfter: 60 })
  dropGold(world, joinWithSlots(world, 'b', 'red'))
  const first = dropGold(world, owner)
  step(world, 2)
  setPosition(world, owner, [7, 0, 0])
  const bag = dropGold(world, owner)
  const second = { bag, position: [7, 0, 0], droppedAt: 2, expiresAt: 602, isPublic: false, publicAt: 62 }
  expect(getDeathBags(world, getCharacter(world, owner))).toMatchObject([{ bag: first }, second])
  batch(world, () => {
    expect(takeAll(world, owner, first).ok).toBe(true)
    expect(getDeathBags(world, owner)).toEqual([second])
  })
  removeEntity(world, owner)
  expect(getDeathBags(world, owner)).toEqual([])
  expect(getDeathBags(world, 0)).toEqual([])
  expect(getDeathBags(world, join(world, 'a').player)).toEqual([second])
})

test('a stack that does not fit holds back no later one', () => {
  const { world, owner } = createLootGame()
  const mate = joinWithSlots(world, 'b', 'red', 1)
  giveItem(world, mate, 'gold')
  giveItem(world, owner, 'key')
  const bag = dropGold(world, owner)
  expect(takeAll(world, mate, bag)).toEqual({ ok: true, moved: 5, left: 1 })
  expect(getStacks(world, bag)).toMatchObject([{ item: 'key' }])
})

test('stacks with different traits stay apart through death and looting', () => {
  const { world, owner } = createLootGame()
  for (const mint of ['north', 'south']) giveItem(world, owner, 'gold', 1, { traits: { mint } })
  takeAll(world, owner, dropGold(world, owner))
  const stacks = [{ count: 1, traits: { mint: 'north' } }, { count: 1, traits: { mint: 'south' } }, { count: 5 }]
  expect(getStacks(world, owner)).toMatchObject(stacks)
})

test('the dead cannot loot, even once their corpse is gone and they hold an inventory themselves', () => {
  const { world, owner } = createLootGame()
  const bag = dropGold(world, owner)
  const { player, body } = join(world, 'b', 'red')
  addInventory(world, player, { slots: 5 })
  kill(world, body)
  removeEntity(world, body)
  expect(takeAll(world, player, bag)).toMatchObject({ reason: 'core.out-of-play' })
  respawn(world, player)
  expect(takeAll(world, player, bag)).toMatchObject({ moved: 5 })
})
