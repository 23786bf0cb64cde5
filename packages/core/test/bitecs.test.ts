import * as core from '@bitplay/core'
import { attach, createComponent, has, installCore, read } from '@bitplay/core'
import { definePlugin } from '@bitplay/core/plugin'
import * as ecs from 'bitecs'
import { addComponent, addEntity, createWorld, query, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { addEntities, newWorld } from './helpers.ts'

function declareHunger(world: World, onDue: () => void = () => {}) {
  return createComponent(world, 'game.hunger', { food: core.f32(100), fedBy: core.entity(), due: core.deadline(onDue) })
}

function setUp(onDue?: () => void) {
  const world = newWorld()
  return { world, Hunger: declareHunger(world, onDue) }
}

const FRESH = { food: 100, fedBy: 0, due: Infinity }

test('a reused id inherits no value, and nothing points at it', () => {
  const { world, Hunger } = setUp()
  const [cook, guest] = addEntities(world, 2)
  attach(world, cook, Hunger, { food: 1, fedBy: guest, due: 1 })
  attach(world, guest, Hunger, { fedBy: cook })
  removeEntity(world, cook)
  expect(addEntity(world, Hunger)).toBe(cook)
  expect(read(world, cook, Hunger)).toEqual(FRESH)
  expect(read(world, guest, Hunger)).toEqual(FRESH)
  expect(core.getSerial(world, cook)).toBe(3)
})

test('a field may point at an entity or prefab that is older than core', () => {
  const world = createWorld()
  const targets = [addEntity(world), ecs.addPrefab(world)]
  installCore(world)
  const Hunger = declareHunger(world)
  const guests = targets.map((fedBy) => attach(world, addEntity(world), Hunger, { fedBy }))
  expect(guests.map((eid) => Hunger.fedBy[eid])).toEqual(targets)
  for (const eid of targets) removeEntity(world, eid)
  expect(guests.map((eid) => Hunger.fedBy[eid])).toEqual([0, 0])
})

test('a world may take over an id from another that shares its entity index', () => {
  const index = ecs.createEntityIndex()
  const [other, world] = [createWorld(index), createWorld(index)]
  const eid = addEntity(other)
  installCore(world)
  expect(core.setPosition(world, eid, [0, 0]).ok).toBe(false)
  removeEntity(other, eid)
  expect(addEntity(world)).toBe(eid)
  expect(core.setPosition(world, eid, [0, 0]).ok).toBe(true)
})

test('a versioned world is refused, with the reason', () => {
  expect(() => installCore(createWorld(ecs.createEntityIndex(ecs.withVersioning(8))))).toThrow('withVersioning')
})

test('an entity that a relation removes is cleaned up too', () => {
  const { world, Hunger } = setUp()
  const ChildOf = ecs.createRelation(ecs.withAutoRemoveSubject)
  const [parent, child, guest] = addEntities(world, 3)
  addComponent(world, attach(world, child, Hunger), ChildOf(parent))
  attach(world, guest, Hunger, { fedBy: child })
  removeEntity(world, parent)
  expect(has(world, child, Hunger)).toBe(false)
  expect(Hunger.fedBy[guest]).toBe(0)
})

test('no callback runs or throws inside a bitECS observer', () => {
  const world = newWorld()
  let broken = false
  const reindex = () => {
    if (broken) throw new Error('bad index')
  }
  const Thing = createComponent(world, 'game.thing', {}, { reindex })
  const exits: number[] = []
  core.watch(world, Thing, { exit: (gone) => exits.push(gone) })
  const eid = attach(world, addEntity(world), Thing)
  broken = true
  removeEntity(world, eid)
  expect(exits).toEqual([])
  expect([...query(world, [Thing])]).toEqual([])
  expect(() => core.step(world, 0)).toThrow('bad index')
  expect(exits).toEqual([eid])
})

test("the host's observers see attached values, and the numbers of a removed entity", () => {
  const { world, Hunger } = setUp()
  const seen: number[] = []
  ecs.observe(world, ecs.onAdd(Hunger), (eid) => seen.push(Hunger.food[eid]))
  ecs.observe(world, ecs.onRemove(Hunger), (eid) => seen.push(Hunger.food[eid]))
  removeEntity(world, attach(world, addEntity(world), Hunger, { food: 3 }))
  expect(seen).toEqual([3, 3])
})

test('a query loop that removes entities visits them all, whatever actions it calls', () => {
  const { world, Hunger } = setUp()
  const entities = addEntities(world, 10).map((eid) => attach(world, eid, Hunger))
  const player = core.addPlayer(world, addEntity(world), { id: 'a' })
  const visited: number[] = []
  for (const eid of query(world, [Hunger])) {
    visited.push(eid)
    core.setCharacter(world, player, core.addCharacter(world, eid, { position: [eid, 0] }))
    core.dryRun(world, () => core.detach(world, eid, Hunger))
    core.isFree(world, [0, 0], 1)
    core.getPlayers(world)
    core.watch(world, Hunger, {})()
    core.destroy(world, eid)
    core.step(world, 1)
  }
  expect(visited).toEqual(entities)
})

test.each(['component', 'data', 'constructor'])('a field cannot be named %s', (name) => {
  expect(() => createComponent(newWorld(), 'game.thing', { [name]: core.u8() })).toThrow(`field named "${name}"`)
})

test('set and getComponent write and read checked values, and watch sees what was set', () => {
  const { world, Hunger } = setUp()
  const seen: number[] = []
  core.watch(world, Hunger, { enter: (entered) => seen.push(Hunger.food[entered]) })
  const eid = addEntity(world, ecs.set(Hunger, { food: 4 }))
  expect(() => ecs.setComponent(world, eid, Hunger, { food: NaN })).toThrow('game.hunger.food')
  expect(ecs.getComponent(world, eid, Hunger)).toEqual({ ...FRESH, food: 4 })
  core.step(world, 0)
  expect(seen).toEqual([4])
})

test('instances take the values of their prefab, which itself is not live', () => {
  let runs = 0
  const { world, Hunger } = setUp(() => runs++)
  const prefab = attach(world, ecs.addPrefab(world), Hunger, { due: 1 })
  ecs.setComponent(world, prefab, Hunger, { food: 7 })
  const eid = addEntity(world, ecs.IsA(prefab))
  expect(read(world, eid, Hunger)).toEqual({ food: 7, fedBy: 0, due: 1 })
  core.step(world, 2)
  expect(runs).toBe(1)
  expect(has(world, prefab, Hunger)).toBe(false)
})

test('a prefab holds no entity and no rows, and forgets a detached component', () => {
  const { world, Hunger } = setUp()
  const prefab = attach(world, ecs.addPrefab(world), Hunger, { food: 7 })
  expect(() => attach(world, prefab, Hunger, { fedBy: addEntity(world) })).toThrow('cannot hold an entity')
  expect(() => core.addRow(world, prefab, core.createPool(world, 'game.rows', {}))).toThrow('cannot hold rows')
  core.detach(world, prefab, Hunger)
  addComponent(world, prefab, Hunger)
  expect(read(world, addEntity(world, ecs.IsA(prefab)), Hunger)).toEqual(FRESH)
})

test('after resetWorld, set-up and step say what to do, and installing again starts afresh', () => {
  const { world, Hunger } = setUp()
  const plugin = definePlugin({ name: 'example' })
  const install = () => plugin.install(world, {}, () => ({ fresh: true }))
  install()
  const eid = attach(world, core.addPlayer(world, addEntity(world), { id: 'a' }), Hunger)
  ecs.resetWorld(world)
  for (const call of [
    () => core.step(world, 1),
    () => attach(world, eid, Hunger),
    () => declareHunger(world),
    install,
  ]) {
    expect(call).toThrow('This world was reset: call installCore(world)')
  }
  installCore(world)
  expect(plugin.findState(world)).toBeUndefined()
  expect(install()).toEqual({ fresh: true })
  expect(core.findPlayer(world, 'a')).toBe(0)
  expect(() => read(world, eid, Hunger)).toThrow('declared before this world was reset')
  const Again = declareHunger(world)
  expect(read(world, addEntity(world, Again), Again)).toEqual(FRESH)
})

test('hundreds of worlds keep their own small columns, clocks and listeners', () => {
  const Fed = core.defineEvent('game.fed', { food: core.f32() })
  const games = Array.from({ length: 300 }, (_, food) => {
    const { world, Hunger } = setUp()
    const heard: number[] = []
    core.on(world, Fed, (payload) => heard.push(payload.food))
    attach(world, addEntity(world), Hunger, { food })
    return { world, Hunger, heard }
  })
  games.forEach(({ world }, i) => {
    core.emit(world, Fed, { food: i })
    core.step(world, i)
  })
  const states = games.map(({ world, Hunger, heard }) => [
    Hunger.food[1],
    core.getTime(world),
    heard,
    Hunger.food.length,
  ])
  expect(states).toEqual(games.map((_, i) => [i, i, [i], 16]))
})
