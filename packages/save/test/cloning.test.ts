import * as play from '@bitplay/gameplay'
import { addEntity, addPrefab, createWorld, getAllEntities } from 'bitecs'
import { expect, test } from 'vitest'
import { hashWorld, loadWorld, saveWorld } from '../src/index.ts'

function setUp(core = {}) {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true, ...core } })
  play.defineItem(world, 'coin', { maxStack: 10 })
  return world
}

function addFighter(world, position) {
  const eid = play.addCharacter(world, addEntity(world), { position })
  play.setCharacter(world, eid, eid)
  play.addTeam(world, eid, { team: 'team.red' })
  play.addHealth(world, eid, { max: 80, shield: 10, armour: 1 })
  play.addRespawn(world, eid)
  play.addInventory(world, eid, { slots: 4 })
  play.giveItem(world, eid, 'coin', 15)
  play.applyEffect(world, eid, { effect: 'poison', duration: 9, damage: 20, source: eid })
  return eid
}

const hostPositions = () => ({ positions: play.columnPositions({ x: [], y: [], z: [] }) })

test.each([
  ['Transform', () => ({})],
  ["the host's positions", hostPositions],
])('with %s, copies are what the same calls would have made, and play on alike', (_, options) => {
  const positions = [1, 2, 3].map((x) => [x, 0, 0])
  const [byCalls, byCloning] = [setUp(options()), setUp(options())]
  for (const position of [[0, 0, 0], ...positions, [0, 0, 0]]) addFighter(byCalls, position)
  const model = addFighter(byCloning, [0, 0, 0])
  play.cloneEntity(byCloning, model, 3, { positions })
  play.cloneEntity(byCloning, model)
  expect(hashWorld(byCloning)).toBe(hashWorld(byCalls))
  for (const world of [byCalls, byCloning]) play.step(world, 6)
  expect(play.isAlive(byCloning, model)).toBe(false)
  expect(hashWorld(byCloning)).toBe(hashWorld(byCalls))
})

test('what is unique stays with the model, so the world still loads', () => {
  const world = setUp()
  const point = play.addRespawnPoint(world, addEntity(world), { id: 'camp', position: [0, 0, 0] })
  const [left, right] = [1, 2].map((x) => play.addDoor(world, addEntity(world), { position: [x, 0, 0] }))
  play.linkDoors(world, left, right)
  const [pointCopy] = play.cloneEntity(world, point)
  const [doorCopy] = play.cloneEntity(world, left)
  expect(play.getStableId(world, pointCopy)).toBe('')
  expect(play.getRespawnPoints(world)).toHaveLength(1)
  expect(play.locksOf(world).Door.partner[doorCopy]).toBe(0)
  expect(loadWorld(setUp(), saveWorld(world)).ok).toBe(true)
})

test('a rollback takes the copies back, and a bad call makes none', () => {
  const world = setUp()
  const model = addFighter(world, [0, 0, 0])
  const { player } = play.createPlayer(world, { id: 'a' })
  const ai = addEntity(world)
  play.setCharacter(world, ai, play.addCharacter(world, addEntity(world)))
  const prefab = addPrefab(world)
  const [hash, count] = [hashWorld(world), getAllEntities(world).length]
  play.dryRun(world, () => play.cloneEntity(world, model, 5))
  expect(() => play.cloneEntity(world, player)).toThrow('is a player')
  expect(() => play.cloneEntity(world, ai)).toThrow('controls a character')
  expect(() => play.cloneEntity(world, prefab)).toThrow('is a prefab')
  expect(() => play.cloneEntity(world, model, 2, { positions: [[0, 0]] })).toThrow('expected 2 positions, got 1')
  expect(hashWorld(world)).toBe(hash)
  expect(getAllEntities(world)).toHaveLength(count)
})

test("a copy does not finish its model's hold, or take its turn to spawn or respawn", () => {
  const world = setUp()
  play.addStart(world, addEntity(world), { position: [500, 0, 0] })
  const lever = play.addInteractable(world, addEntity(world), { position: [1, 0, 0], holdDuration: 1, text: 'Pull' })
  const [holder, spawner, dead] = [0, 40, 80].map((x) => addFighter(world, [x, 0, 0]))
  play.applyDamage(world, dead, { amount: 1000 })
  play.step(world, 0)
  const users = []
  play.on(world, play.Interacted, ({ who }) => users.push(who))
  expect(play.interact(world, holder, lever).ok).toBe(true)
  expect(play.queueSpawn(world, spawner).ok).toBe(true)
  expect(play.queueRespawn(world, dead, { force: true }).ok).toBe(true)
  const copies = [holder, spawner, dead].flatMap((model) => play.cloneEntity(world, model))
  play.step(world, 2)
  expect(users).toEqual([holder])
  expect(play.getPosition(world, spawner)[0]).toBeGreaterThan(400)
  expect(copies.map((copy) => play.getPosition(world, copy)[0])).toEqual([0, 40, 80])
})
