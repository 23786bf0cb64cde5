import * as core from '@bitplay/core'
import { addComponent, addEntity, getAllEntities, hasComponent, removeEntity, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { checkLoadWorld, hashWorld, saveWorld } from '../src/index.ts'
import { bareWorld, load, named } from './core-worlds.ts'

const CHEST = { gold: core.u8(), size: core.setup(core.u8()) }

function level(
  ids: string[],
  size = 1,
  options?: core.CoreOptions,
): { world: World; Chest: core.Component<typeof CHEST>; eids: number[] } {
  const world = bareWorld(options)
  const Chest = core.createComponent(world, 'game.chest', CHEST)
  const eids = ids.map((id) => named(world, id))
  for (const eid of eids) {
    core.attach(world, eid, Chest, { gold: 10, size })
    core.setPosition(world, eid, [size, 0, 0])
  }
  return { world, Chest, eids }
}

const idsIn = (world: World): string[] =>
  getAllEntities(world)
    .map((eid) => core.getStableId(world, eid))
    .toSorted()

function addHero(world: World): number[] {
  const player = core.addPlayer(world, addEntity(world), { id: 'p' })
  const body = core.addCharacter(world, addEntity(world))
  core.setCharacter(world, player, body)
  return [player, body]
}

describe('loading', () => {
  it('keeps the ids, host components and set-up of entities in place, and follows an edited level', () => {
    const old = level(['still', 'moved'])
    addHero(old.world)
    core.write(old.world, old.eids[0], old.Chest, { gold: 3 })
    core.setPosition(old.world, old.eids[1], [7, 0, 0])
    const { world, Chest, eids } = level(['gained', 'moved', 'still'], 2)
    const hero = addHero(world)
    const Mesh = {}
    for (const eid of [...eids, ...hero]) addComponent(world, eid, Mesh)
    expect(load(world, saveWorld(old.world))).toMatchObject({ loaded: 4, removed: 0 })
    expect(getAllEntities(world).map((eid) => hasComponent(world, eid, Mesh))).toEqual(Array(5).fill(true))
    expect(eids.map((eid) => [Chest.gold[eid], Chest.size[eid], core.getPosition(world, eid)?.[0]])).toEqual([
      [10, 2, 2],
      [10, 2, 7],
      [3, 2, 2],
    ])
    expect(core.getCharacter(world, core.findPlayer(world, 'p'))).toBe(hero[1])
  })

  it('leaves gone what was removed, destroyed or renamed, through any number of saves', () => {
    const ids = ['removed', 'destroyed', 'renamed']
    const old = level(ids)
    core.step(old.world, 1)
    removeEntity(old.world, old.eids[0])
    core.setStableId(old.world, old.eids[2], 'other')
    let bytes = core.batch(old.world, () => (core.destroy(old.world, old.eids[1]), saveWorld(old.world)))
    for (let round = 0; round < 2; round++) {
      const { world } = level(ids)
      load(world, bytes)
      expect(idsIn(world)).toEqual(['other'])
      bytes = saveWorld(world)
    }
  })

  it.each([false, true])('takes a running world back, twice over (debug: %s)', (debug) => {
    const { world, Chest, eids } = level(['a', 'b', 'c'], 1, { debug })
    core.attach(world, addEntity(world), Chest, { gold: 1 })
    const bytes = saveWorld(world)
    const shown = new Set<object>()
    core.watch(world, Chest, { enter: (eid) => [...shown.add({ eid })].at(-1)!, exit: (_, view) => shown.delete(view) })
    const [viewOfA] = shown
    const scenery = addEntity(world)
    for (let round = 0; round < 2; round++) {
      core.step(world, 1 + core.random(world))
      removeEntity(world, core.findByStableId(world, 'b'))
      core.detach(world, eids[2], Chest)
      core.setOwner(world, eids[0], eids[2])
      core.attach(world, named(world, 'later'), Chest)
      expect(load(world, bytes).removed).toBe(2)
      expect(saveWorld(world)).toEqual(bytes)
      expect(idsIn(world)).toEqual(['', '', 'a', 'b', 'c'])
      expect(shown.size).toBe(4)
      expect(shown.has(viewOfA)).toBe(true)
    }
    core.step(world, 1)
    expect(getAllEntities(world)).toContain(scenery)
  })

  it('names the stable ids that it makes anew, as its check does beforehand', () => {
    const { world, Chest, eids } = level(['c', 'b', 'a'])
    core.attach(world, addEntity(world), Chest)
    const bytes = saveWorld(world)
    removeEntity(world, eids[1])
    expect(checkLoadWorld(world, bytes)).toMatchObject({ remade: ['b'] })
    expect(load(world, bytes).remade).toEqual(['b'])
    expect(load(world, bytes).remade).toEqual([])
    expect(load(level([]).world, bytes).remade).toEqual(['c', 'b', 'a'])
  })

  it('brings back an entity that is waiting to be destroyed', () => {
    const { world, eids } = level(['a'])
    const bytes = saveWorld(world)
    core.batch(world, () => {
      core.destroy(world, eids[0])
      load(world, bytes)
      expect(idsIn(world)).toEqual(['a'])
    })
    expect(core.findByStableId(world, 'a')).not.toBe(0)
    expect(saveWorld(world)).toEqual(bytes)
  })

  it("gives the host its characters' positions, and takes those that a save lacks", () => {
    const hosted = (): World => bareWorld({ positions: core.columnPositions({ x: [], y: [], z: [] }) })
    const old = hosted()
    const [, body] = addHero(old)
    const nowhere = saveWorld(old)
    core.setPosition(old, body, [0.1, 2, 3])
    for (const world of [hosted(), bareWorld()]) {
      load(world, saveWorld(old))
      expect(core.getPosition(world, core.findPlayer(world, 'p'))).toEqual([0.1, 2, 3])
    }
    const before = hashWorld(old)
    load(old, nowhere)
    expect(core.getPosition(old, body)).toBeUndefined()
    expect(hashWorld(old)).not.toBe(before)
  })

  it('runs saved deadlines in their old order, and lets others keep the time that they had left', () => {
    const timed = (ids: string[]): { world: World; log: string[] } => {
      const world = bareWorld()
      const log: string[] = []
      const at = core.deadline((_, eid) => log.push(`${core.getStableId(world, eid)} ${core.getTime(world)}`))
      const Timer = core.createComponent(world, 'game.timer', { at })
      for (const id of ids) core.attach(world, named(world, id), Timer, { at: 5 })
      return { world, log }
    }
    const old = timed(['b', 'c', 'a'])
    core.step(old.world, 2)
    const { world, log } = timed(['gained', 'a', 'b'])
    load(world, saveWorld(old.world))
    expect(log).toEqual([])
    core.step(world, 10)
    expect(log).toEqual(['b 5', 'c 5', 'a 5', 'gained 7'])
  })
})
