import * as core from '@bitplay/core'
import { joinSaves, onReplaced, type Loaded, type Saving } from '@bitplay/core/plugin'
import { addEntity, removeEntity, type World } from 'bitecs'
import { describe, expect, it, vi } from 'vitest'
import { hashWorld, loadWorld, saveWorld } from '../src/index.ts'
import { bareWorld, load, named } from './core-worlds.ts'

const MANA = { points: core.f64(100) }

/** The game before it had mana. */
function createOldGame() {
  const world = bareWorld()
  return { world, Wizard: core.createComponent(world, 'game.wizard', {}) }
}

function createGame() {
  const game = createOldGame()
  return { ...game, Mana: core.createComponent(game.world, 'game.mana', MANA) }
}

function saveWizards({ world, Wizard }: ReturnType<typeof createOldGame>, ...ids: string[]): Uint8Array {
  for (const id of ids) core.attach(world, named(world, id), Wizard)
  return saveWorld(world)
}

/** Loads a save, and returns what `afterLoad` was given. */
function loadAndListen(world: World, bytes: Uint8Array): Loaded {
  const afterLoad = vi.fn<(loaded: Loaded) => void>()
  joinSaves(world, { afterLoad })
  load(world, bytes)
  return afterLoad.mock.calls[0][0]
}

describe('backfill', () => {
  it('gets the entities of a save from before the component, oldest first, but for those that set-up gave it', () => {
    const { world, Mana } = createGame()
    named(world, 'c')
    core.attach(world, named(world, 'b'), Mana, { points: 7 })
    named(world, 'unknown to the save')
    const given: string[] = []
    joinSaves(world, { backfill: { component: Mana, add: (eid) => given.push(core.getStableId(world, eid)) } })
    load(world, saveWizards(createOldGame(), 'a', 'b', 'c'))
    expect(given).toEqual(['a', 'c'])
    expect(Mana.points[core.findByStableId(world, 'b')]).toBe(7)
  })

  it('does not run for a save that knows the component, even if nobody has it', () => {
    const { world, Mana } = createGame()
    const add = vi.fn<(eid: number) => void>()
    joinSaves(world, { backfill: { component: Mana, add } })
    load(world, saveWizards(createGame(), 'a'))
    expect(add).not.toHaveBeenCalled()
  })

  it('runs before afterLoad, onReplaced, watch and the listeners of what it emits', () => {
    const { world, Mana } = createGame()
    const Charged = core.defineEvent('game.charged', {})
    const order: string[] = []
    const add = (eid: number): void => {
      core.attach(world, eid, Mana)
      core.emit(world, Charged)
      order.push('backfill')
    }
    joinSaves(world, { backfill: { component: Mana, add }, afterLoad: () => order.push('afterLoad') })
    onReplaced(world, Mana, () => order.push('onReplaced'))
    core.watch(world, Mana, { enter: () => order.push('watch') })
    core.on(world, Charged, () => order.push('listener'))
    load(world, saveWizards(createOldGame(), 'a'))
    expect(order).toEqual(['backfill', 'afterLoad', 'onReplaced', 'watch', 'listener'])
  })

  it('skips an entity that an earlier hook has removed', () => {
    const { world, Mana } = createGame()
    const Doom = core.createComponent(world, 'game.doom', {})
    joinSaves(world, {
      backfill: { component: Doom, add: (eid) => core.getStableId(world, eid) === 'a' && removeEntity(world, eid) },
    })
    const add = vi.fn<(eid: number) => void>()
    joinSaves(world, { backfill: { component: Mana, add } })
    load(world, saveWizards(createOldGame(), 'a', 'b'))
    expect(add.mock.calls).toEqual([[core.findByStableId(world, 'b')]])
  })

  it('goes on after a throw, which comes out of the finished load', () => {
    const { world, Mana } = createGame()
    const add = (eid: number): void => {
      if (core.getStableId(world, eid) === 'a') throw new Error('no mana for a')
      core.attach(world, eid, Mana)
    }
    joinSaves(world, { backfill: { component: Mana, add } })
    expect(() => loadWorld(world, saveWizards(createOldGame(), 'a', 'b'))).toThrow('no mana for a')
    expect(core.has(world, core.findByStableId(world, 'b'), Mana)).toBe(true)
  })
})

describe('beforeSave', () => {
  it('is told which entities have saved state', () => {
    const { world, Wizard } = createGame()
    const Spells = core.createPool(world, 'game.spells', {})
    const Glow = core.createComponent(world, 'game.glow', {}, { save: false })
    const Sparks = core.createPool(world, 'game.sparks', {}, { partOf: Glow })
    core.createResource(world, 'game.weather', {})
    const [wizard, scroll, lamp, bare] = Array.from({ length: 4 }, () => addEntity(world))
    core.attach(world, wizard, Wizard)
    core.addRow(world, scroll, Spells)
    core.addRow(world, core.attach(world, lamp, Glow), Sparks)
    let saved: number[] = []
    joinSaves(world, { beforeSave: ({ isSaved }) => (saved = [0, wizard, scroll, lamp, bare].filter(isSaved)) })
    saveWorld(world)
    expect(saved).toEqual([wizard, scroll])
  })

  it('writes into the save, and leaves the world as it was', () => {
    const { world, Mana } = createGame()
    const eid = addEntity(world)
    const beforeSave = ({ isSaved }: Saving): void => {
      core.attach(world, eid, Mana, { points: 5 })
      expect(isSaved(eid)).toBe(true)
    }
    joinSaves(world, { beforeSave })
    expect(load(createGame().world, saveWorld(world)).loaded).toBe(1)
    expect(core.has(world, eid, Mana)).toBe(false)
  })
})

describe('audit', () => {
  it('refuses a save before the world is touched', () => {
    const { world, Wizard } = createGame()
    joinSaves(world, { audit: (saved) => (saved.rows(Wizard).count > 1 ? 'there are two wizards' : undefined) })
    const before = hashWorld(world)
    expect(loadWorld(world, saveWizards(createGame(), 'a', 'b'))).toMatchObject({
      reason: 'save.impossible',
      message: expect.stringContaining('two wizards') as string,
    })
    expect(hashWorld(world)).toBe(before)
  })
})

describe('afterLoad', () => {
  it.each([
    { savedAt: 10, loadedAt: 4, clockShift: 6 },
    { savedAt: 1, loadedAt: 4, clockShift: -3 },
  ])('is told that the clock moved by $clockShift', ({ savedAt, loadedAt, clockShift }) => {
    const [old, world] = [bareWorld(), bareWorld()]
    core.step(old, savedAt)
    core.step(world, loadedAt)
    expect(loadAndListen(world, saveWorld(old)).clockShift).toBe(clockShift)
  })

  it('can tell what set-up made from what play or the load did', () => {
    const { world } = createGame()
    named(world, 'level')
    const added = named(world, 'added to the level')
    core.step(world, 1)
    named(world, 'play')
    const { kept, isSetUp } = loadAndListen(world, saveWizards(createGame(), 'level', 'play', 'load'))
    const ids = ['level', 'added to the level', 'play', 'load']
    expect(ids.filter((id) => isSetUp(core.findByStableId(world, id)))).toEqual(['level', 'added to the level'])
    expect(kept(core.coreOf(world).StableId)).toEqual([added])
  })
})
