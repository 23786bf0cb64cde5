import { addHealth, isAlive, kill } from '@bitplay/combat'
import { addCharacter, getCharacter, getPosition, setCharacter, step } from '@bitplay/core'
import { addTrigger } from '@bitplay/interaction'
import {
  addEquipment,
  addInventory,
  addPickup,
  countItems,
  equipItem,
  getEquipment,
  getStacks,
  giveItem,
} from '@bitplay/inventory'
import { addTeam, getTeam } from '@bitplay/teams'
import { addEntity, entityExists, getAllEntities, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addRespawn,
  getRespawnState,
  installDeathBags,
  isAwaitingRespawn,
  reportDeath,
  respawn,
  Respawned,
  type RespawnSettings,
} from '../src/index.ts'
import { addPoint, createBody, createGame, join, record } from './game.ts'

function dieWithGold(settings: Partial<RespawnSettings>): { world: World; player: number; body: number } {
  const world = createGame({ mode: 'restart', delay: 0, ...settings })
  addPoint(world, 'home', 9)
  const { player, body } = join(world, 'a')
  giveItem(world, addInventory(world, body, { slots: 4 }), 'gold', 15)
  kill(world, body)
  return { world, player, body }
}

function createWithKey(slots: number): (world: World) => number {
  return (world) => {
    const body = addInventory(world, createBody(world), { slots })
    giveItem(world, body, 'key')
    return body
  }
}

test('a new character takes over the place and the stacks, and its death counts too', () => {
  const { world, player, body } = dieWithGold({ createCharacter: (world) => createBody(world) })
  const stacks = getStacks(world, body)
  const respawned = record(world, Respawned)
  respawn(world, player)
  const character = getCharacter(world, player)
  expect(entityExists(world, body)).toBe(false)
  expect(respawned).toMatchObject([{ player, character }])
  expect(getPosition(world, character)).toEqual([9, 0, 0])
  expect(getStacks(world, character)).toEqual(stacks)
  kill(world, character)
  expect(getRespawnState(world, player)).toMatchObject({ phase: 'dead', deaths: 2 })
})

test.each([true, false])('a new character takes touch pickups only if the old one did: %s', (wasTrigger) => {
  const { world, player, body } = dieWithGold({ createCharacter: (world) => createBody(world) })
  if (wasTrigger) addTrigger(world, body)
  addPickup(world, addEntity(world), { item: 'key', position: [9, 0, 0], mode: 'touch' })
  respawn(world, player)
  step(world, 0.1)
  expect(countItems(world, player, 'key')).toBe(wasTrigger ? 1 : 0)
})

test.each([
  { name: 'keeps a team that only the old one held', team: 'orc' },
  { name: "takes its controller's team over the old one's", ofController: 'elf', team: 'elf' },
  { name: 'keeps the team that the hook gave it', ofNew: 'troll', team: 'troll' },
])('a new character $name', ({ ofController, ofNew, team }) => {
  const createCharacter = (world: World): number =>
    ofNew ? addTeam(world, createBody(world), { team: ofNew }) : createBody(world)
  const world = createGame({ mode: 'restart', delay: 0, createCharacter })
  addPoint(world, 'home', 9)
  const ai = addRespawn(world, addEntity(world))
  if (ofController) addTeam(world, ai, { team: ofController })
  const body = addTeam(world, createBody(world), { team: 'orc' })
  setCharacter(world, ai, body)
  kill(world, body)
  expect(respawn(world, ai).ok).toBe(true)
  expect(getTeam(world, ai)).toEqual(team)
  expect(getTeam(world, getCharacter(world, ai))).toEqual(team)
})

test('kept items join a starting kit', () => {
  const { world, player } = dieWithGold({ createCharacter: createWithKey(3) })
  respawn(world, player)
  expect(countItems(world, player, 'gold')).toBe(15)
  expect(countItems(world, player, 'key')).toBe(1)
})

test.each([
  ['no room', createWithKey(2), 'respawn.no-room'],
  ['no entity', (): number => NaN, 'core.bad-answer'],
  ['no character', (world: World): number => addEntity(world), 'core.bad-answer'],
  ['no health', (world: World): number => addCharacter(world, addEntity(world)), 'core.bad-answer'],
  ['the old character', getCharacter, 'core.bad-answer'],
])('a hook that gives %s changes nothing', (_name, createCharacter, reason) => {
  const { world, player, body } = dieWithGold({ createCharacter })
  const entities = getAllEntities(world).length
  expect(respawn(world, player)).toMatchObject({ reason })
  expect(getAllEntities(world)).toHaveLength(entities)
  expect(getCharacter(world, player)).toEqual(body)
  expect(countItems(world, body, 'gold')).toBe(15)
  expect(isAwaitingRespawn(world, player)).toBe(true)
})

test.each([
  { name: 'nobody had any', onController: false },
  { name: 'the controller holds it', onController: true },
])('a new character needs no health if $name', ({ onController }) => {
  const createCharacter = (world: World): number => addCharacter(world, addEntity(world))
  const world = createGame({ mode: 'restart', delay: 0, createCharacter })
  addPoint(world, 'home', 9)
  const ai = addRespawn(world, addEntity(world))
  if (onController) addHealth(world, ai)
  setCharacter(world, ai, createCharacter(world))
  reportDeath(world, ai)
  expect(respawn(world, ai).ok).toBe(true)
  expect(isAlive(world, ai)).toEqual(onController)
})

test('a hook that throws stops neither the rest of the crowd nor the next try', () => {
  let calls = 0
  const createCharacter = (world: World): number => {
    if (calls++ === 0) throw new Error('no model')
    return createBody(world)
  }
  const { world, player } = dieWithGold({ createCharacter, autoRespawn: true })
  const other = join(world, 'b')
  kill(world, other.body)
  expect(() => step(world, 30)).toThrow('no model')
  expect(isAwaitingRespawn(world, player)).toBe(true)
  expect(isAwaitingRespawn(world, other.player)).toBe(false)
  step(world, 0.1)
  expect(isAlive(world, getCharacter(world, player))).toBe(true)
})

test('revive mode replaces a removed corpse, if it has a hook for that', () => {
  const results = [undefined, createWithKey(1)].map((createCharacter) => {
    const { world, player, body } = dieWithGold({ mode: 'revive', createCharacter })
    removeEntity(world, body)
    return respawn(world, player)
  })
  expect(results).toMatchObject([{ reason: 'core.no-character' }, { ok: true, point: 'home' }])
})

function wearKey(world: World, body: number, slots: number): number {
  giveItem(world, addEquipment(world, addInventory(world, body, { slots }), { slots: { belt: ['key'] } }), 'key')
  equipItem(world, body, getStacks(world, body)[0].id)
  return body
}

test.each(['revive', 'restart'] as const)('equipment stays out of the bag and with the player in %s mode', (mode) => {
  const world = createGame({ mode, delay: 0, createCharacter: (world) => createBody(world) })
  installDeathBags(world)
  addPoint(world, 'home', 9)
  const { player, body } = join(world, 'a')
  giveItem(world, wearKey(world, body, 4), 'gold', 5)
  const worn = getEquipment(world, player)
  kill(world, body)
  expect(respawn(world, player).ok).toBe(true)
  expect(worn).toMatchObject([{ slot: 'belt', item: 'key' }])
  expect(getEquipment(world, player)).toEqual(worn)
  expect(getStacks(world, player)).toEqual([])
})

test.each([
  { gold: 0, ok: true, carried: 1 },
  { gold: 5, ok: false, carried: 0 },
])("old equipment displaces a new character's kit only if that can be carried: $ok", ({ gold, ok, carried }) => {
  const world = createGame({
    mode: 'restart',
    delay: 0,
    createCharacter: (world) => wearKey(world, createBody(world), 1),
  })
  addPoint(world, 'home', 9)
  const { player, body } = join(world, 'a')
  giveItem(world, wearKey(world, body, 1), 'gold', gold)
  const worn = getEquipment(world, player)
  kill(world, body)
  expect(respawn(world, player).ok).toBe(ok)
  expect(getEquipment(world, player)).toEqual(worn)
  expect(countItems(world, player, 'key')).toEqual(carried)
})
