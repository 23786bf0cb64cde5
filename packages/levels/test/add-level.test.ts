import {
  addCharacter,
  getPosition,
  getStableId,
  installCore,
  isFree,
  isVisible,
  setPosition,
  step,
  transact,
  refuse,
} from '@bitplay/core'
import { addInventory, countItems, defineItem, giveItem, installInventory } from '@bitplay/inventory'
import { installInteraction, interact } from '@bitplay/interaction'
import { addLevel, readTiled } from '@bitplay/levels'
import { addDoor, getDoorState, installLocks, operateDoor } from '@bitplay/locks'
import { getRespawnPoints, installRespawn } from '@bitplay/respawn'
import { installSpawning } from '@bitplay/spawning'
import { addEntity, createWorld, getAllEntities, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { map, objects, props, read, tiles } from './maps.ts'

const KEEP = map([
  tiles('collision', ['...', '...', '#.#']),
  objects('things', [
    { name: 'spawn', x: 24, y: 8, properties: props({ team: 'Red' }) },
    { name: 'hall', type: 'respawn', x: 24, y: 72 },
    {
      name: 'gate',
      type: 'door',
      x: 16,
      y: 38,
      width: 16,
      height: 4,
      properties: props({ key: 'key.gate', consumeKey: true }),
    },
    { name: 'key', type: 'pickup', x: 100, y: 8, properties: props({ item: 'key.gate' }) },
  ]),
])

function createGame({ up = 'z' as 'y' | 'z', authority = true, item = 'key.gate' } = {}) {
  const world = createWorld()
  installCore(world, { seed: 1, up, authority, unitsPerMetre: 16 })
  for (const install of [installInteraction, installInventory, installSpawning, installRespawn, installLocks])
    install(world)
  defineItem(world, item)
  return world
}

const { level } = await read(KEEP, { name: 'keep' })

test.each([true, false])('makes the entities with stable ids, with authority %s', (authority) => {
  const world = createGame({ authority })
  const { starts, points, doors, pickups } = addLevel(world, structuredClone(level))
  expect([starts, points, doors, pickups].flat().map((eid) => getStableId(world, eid))).toEqual([
    'keep/spawn',
    'keep/hall',
    'keep/gate',
    'keep/key',
  ])
  expect(getPosition(world, doors[0])).toEqual([24, 40, 0])
  expect(getRespawnPoints(world)).toMatchObject([{ id: 'hall' }])
})

test.each(['y', 'z'] as const)('a closed door blocks all but the sight of itself, with %s up', async (up) => {
  const world = createGame({ up })
  const at = (x: number, y: number) => (up === 'z' ? [x, y, 0] : [x, 0, y])
  const [gate] = addLevel(world, (await read(KEEP, { up })).level).doors
  const hero = addInventory(world, addCharacter(world, addEntity(world)), { slots: 1 })
  const doorway = () => ({ seeThrough: isVisible(world, at(24, 8), at(24, 72)), standIn: isFree(world, at(24, 40), 4) })
  setPosition(world, hero, at(29, 19))
  expect(doorway()).toEqual({ seeThrough: false, standIn: false })
  expect(isVisible(world, at(16, 8), at(16, 72))).toBe(false)
  expect(isVisible(world, at(24, 8), at(24, 40))).toBe(true)
  expect(interact(world, hero, gate).ok).toBe(false)
  giveItem(world, hero, 'key.gate')
  expect(interact(world, hero, gate)).toMatchObject({ ok: true })
  step(world, 1)
  expect(getDoorState(world, gate)).toMatchObject({ open: true, lock: 'unlocked' })
  expect(countItems(world, hero, 'key')).toBe(0)
  expect(doorway()).toEqual({ seeThrough: true, standIn: true })
  operateDoor(world, gate, 'close')
  step(world, 1)
  expect(doorway()).toEqual({ seeThrough: false, standIn: false })
})

test('a door blocks its doorway until it is half open', async () => {
  const world = createGame()
  const [door] = addLevel(world, (await read(map([objects('doors', [{ width: 16, height: 4 }])]))).level).doors
  operateDoor(world, door, 'open')
  step(world, 0.49)
  expect(isFree(world, [8, 2], 1)).toBe(false)
  step(world, 0.02)
  expect(isFree(world, [8, 2], 1)).toBe(true)
})

test('a turned door can be used from either side', async () => {
  const { level: turned } = await read(map([objects('doors', [{ x: 40, y: 40, width: 24, height: 3, rotation: 33 }])]))
  for (const place of [
    [60, 30],
    [40, 66],
    [75, 50],
  ]) {
    const world = createGame()
    const [door] = addLevel(world, turned).doors
    const hero = addCharacter(world, addEntity(world))
    setPosition(world, hero, place)
    expect(interact(world, hero, door)).toMatchObject({ ok: true })
  }
})

test('a removed door blocks nothing, even when another takes its entity id', () => {
  const world = createGame()
  const [gate] = addLevel(world, level).doors
  removeEntity(world, gate)
  expect(addDoor(world, addEntity(world), { position: [500, 500] })).toBe(gate)
  expect(isVisible(world, [24, 8], [24, 72])).toBe(true)
})

test('changes nothing when its last object throws, or a transaction round it refuses', () => {
  const world = createGame({ item: 'gold' })
  expect(() => addLevel(world, level)).toThrow(/"keep\/key".*key\.gate/)
  defineItem(world, 'key.gate')
  transact(world, () => addLevel(world, level) && refuse('game.no', 'No.'))
  expect(getAllEntities(world)).toEqual([])
  expect(isFree(world, [8, 40], 1)).toBe(true)
  expect(addLevel(world, level).points).toHaveLength(1)
})

test('names every install that is missing', () => {
  const world = createWorld()
  expect(() => addLevel(world, level)).toThrow('installCore')
  installCore(world, { up: 'z' })
  expect(() => addLevel(world, level)).toThrow(/installSpawning.*installRespawn.*installInventory.*installLocks/)
})

test('names the fix for a world with another up axis', () => {
  expect(() => addLevel(createGame({ up: 'y' }), level)).toThrow("installCore { up: 'z' }")
})

test('throws for the same level twice, a whole result and a wall that is no shape', async () => {
  const world = createGame()
  const result = await readTiled(KEEP)
  addLevel(world, level)
  expect(() => addLevel(world, level)).toThrow('already')
  expect(() => addLevel(world, result as never)).toThrow('pass its level')
  expect(() => addLevel(world, { ...level, name: 'b', walls: [{ outline: [[0, 0, 0]], blocksSight: true }] })).toThrow(
    'walls[0].outline',
  )
})
