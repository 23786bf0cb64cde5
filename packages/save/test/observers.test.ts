import * as core from '@bitplay/core'
import { addEntity, hasComponent, observe, onAdd, type World } from 'bitecs'
import { expect, it, vi } from 'vitest'
import { diffWorlds, saveWorld } from '../src/index.ts'
import { bareWorld, load } from './core-worlds.ts'

/** Whatever becomes a wizard gets mana, a staff and a first spell. */
function createGame(name: string) {
  const world: World = bareWorld()
  const Wizard = core.createComponent(world, name, { level: core.f64() })
  const Mana = core.createComponent(world, 'game.mana', { points: core.f64(100) })
  const Staff = core.createComponent(world, 'game.staff', {})
  const Spells = core.createPool(world, 'game.spells', { power: core.u8(1) })
  observe(world, onAdd(Wizard), (eid: number) => {
    if (!hasComponent(world, eid, Mana)) core.attach(world, eid, Mana)
    core.attach(world, eid, Staff)
    core.addRow(world, eid, Spells)
  })
  return { world, Wizard, Mana, Staff }
}

it.each(['game.adept', 'game.wizard'])('an observer of %s adds nothing to a save, and overwrites nothing', (name) => {
  const { world, Wizard, Mana, Staff } = createGame(name)
  const wizard = core.attach(world, addEntity(world), Wizard)
  core.write(world, wizard, Mana, { points: 7 })
  core.detach(world, wizard, Staff)
  const loaded = createGame(name).world
  load(loaded, saveWorld(world))
  expect(diffWorlds(loaded, world)).toBeUndefined()
})

it('writes rows no second time when observers only read', () => {
  const reindexesWith = (isObserved: boolean): number => {
    const world = bareWorld()
    const reindex = vi.fn<() => void>()
    const Mana = core.createComponent(world, 'game.mana', { points: core.f64(100) }, { reindex })
    core.attach(world, addEntity(world), Mana)
    if (isObserved) observe(world, onAdd(Mana), (eid: number) => core.read(world, eid, Mana))
    const bytes = saveWorld(world)
    reindex.mockClear()
    load(world, bytes)
    return reindex.mock.calls.length
  }
  // Once as the old entity goes, once for the table, and once when all tables are there.
  expect(reindexesWith(false)).toBe(3)
  expect(reindexesWith(true)).toBe(3)
})
