import { addPlayer, findByStableId, isFree, isVisible, refuse, step, transact } from '@bitplay/core'
import { defineItem, getDoorState, getRespawnPoints, installGameplay } from '@bitplay/gameplay'
import { addLevel, removeLevel } from '@bitplay/levels'
import { acceptClient, connectToServer, installNet } from '@bitplay/net'
import { loadWorld, saveWorld } from '@bitplay/save'
import { addEntity, createWorld, getAllEntities, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { KEEP, readScene, scene } from './scenes.ts'

const { level } = await readScene(scene(KEEP), { name: 'keep' })

function createGame(authority = true): World {
  const world = createWorld()
  installGameplay(world, { core: { seed: 1, authority } })
  defineItem(world, 'key.café')
  addLevel(world, level)
  return world
}

const seesThrough = (world: World, y = 1): boolean => isVisible(world, [0.5, y, -2], [0.5, y, 2])

test('a modelled door blocks its own storey only', () => {
  const world = createGame()
  const standsAt = (y: number) => isFree(world, [0.5, y, 0], 0.4)
  const clear = { below: true, level: false, above: true }
  expect({ below: seesThrough(world, -2), level: seesThrough(world, 1), above: seesThrough(world, 4) }).toEqual(clear)
  expect({ below: standsAt(-3), level: standsAt(0), above: standsAt(3) }).toEqual(clear)
})

test('a removed level leaves nothing, and can be added again', () => {
  const world = createGame()
  expect(removeLevel(world, level)).toBe(true)
  expect(removeLevel(world, level)).toBe(false)
  expect(getAllEntities(world)).toHaveLength(0)
  expect(seesThrough(world)).toBe(true)
  addLevel(world, level)
  expect(getAllEntities(world)).toHaveLength(4)
  expect(seesThrough(world)).toBe(false)
})

test('a rollback calls a removal off', () => {
  const world = createGame()
  transact(world, () => (removeLevel(world, level), refuse('test.no', 'No.')))
  expect(getAllEntities(world)).toHaveLength(4)
  expect(seesThrough(world)).toBe(false)
})

test('two levels may each have a door and a point of one name', () => {
  const world = createGame()
  addLevel(world, { ...level, name: 'tower' })
  expect(getRespawnPoints(world).map(({ id }) => id)).toEqual(['Respawn', 'tower/Respawn'])
  removeLevel(world, level)
  expect(getRespawnPoints(world)).toMatchObject([{ id: 'tower/Respawn', name: 'Respawn' }])
  expect(seesThrough(world)).toBe(false)
})

test('a save knows that a level has gone, and that it has come back', () => {
  const [world, without, again] = [createGame(), createGame(), createGame()]
  removeLevel(world, level)
  expect(loadWorld(without, saveWorld(world))).toMatchObject({ ok: true, removed: 4 })
  addLevel(world, level)
  expect(loadWorld(again, saveWorld(world))).toMatchObject({ ok: true, removed: 0 })
  expect(seesThrough(without)).toBe(true)
  expect(seesThrough(again)).toBe(false)
})

test('a level that is added in mid-game stays when an older save is loaded', () => {
  const world = createGame()
  step(world, 1)
  const older = saveWorld(world)
  const { doors } = addLevel(world, { ...level, name: 'tower' })
  expect(loadWorld(world, older)).toMatchObject({ ok: true, removed: 0 })
  expect(findByStableId(world, 'tower/Door')).toBe(doors[0])
})

test.each([true, false])('a client follows a level that goes and comes back (client first: %s)', (isClientFirst) => {
  const [server, client] = [createGame(), createGame(false)]
  for (const world of [server, client]) installNet(world)
  const mail: (() => void)[] = []
  const player = addPlayer(server, addEntity(server), { id: 'p' })
  const up = acceptClient(server, player, (bytes) => void mail.push(down.receive.bind(down, bytes.slice())))
  const down = connectToServer(client, (bytes) => void mail.push(up.receive.bind(up, bytes.slice())))
  const settle = (): void => {
    for (let i = 0; i < 6; i++) {
      for (const world of [server, client]) step(world, 0.1)
      for (const deliver of mail.splice(0)) deliver()
    }
  }
  settle()
  removeLevel(server, level)
  settle()
  expect(findByStableId(client, 'keep/Door')).toBe(0)
  expect(seesThrough(client)).toBe(true)
  removeLevel(client, level)
  if (isClientFirst) addLevel(client, level)
  addLevel(server, level)
  settle()
  const [theirs, ours] = [server, client].map((world) => getDoorState(world, findByStableId(world, 'keep/Door')))
  expect(down.closed).toBeUndefined()
  expect(ours).toEqual(theirs)
  expect(seesThrough(client)).toBe(!isClientFirst)
  expect(() => addLevel(client, level)).toThrow(/in this world already/)
})
