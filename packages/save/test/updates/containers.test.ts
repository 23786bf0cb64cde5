import * as play from '@bitplay/gameplay'
import { addEntity, getAllEntities, type World } from 'bitecs'
import { describe, expect, it } from 'vitest'
import { hashWorld, saveWorld } from '../../src/index.ts'
import { forgeColumn, refusal } from '../bad-saves.ts'
import { load } from '../core-worlds.ts'
import { addChest, addHero, createGame } from './games.ts'

const ITEMS: Record<string, play.ItemOptions> = { pack: { holds: { grid: [1, 2] } }, rod: { size: [2, 1] }, ore: {} }

/** A chest with two packs. The first holds a rotated rod, and the second ore. */
function build(items = ITEMS, isStocked = true): { world: World; chest: number } {
  const world = createGame(items)
  const chest = play.addInventory(world, addChest(world), { slots: 3 })
  if (!isStocked) return { world, chest }
  play.giveItem(world, chest, 'pack', 2)
  play.getStacks(world, chest).forEach(({ contents }, i) => play.giveItem(world, contents!, ['rod', 'ore'][i]))
  return { world, chest }
}

const inside = (world: World, who: number) =>
  play.getStacks(world, who).map(({ contents = 0 }) => play.getStacks(world, contents))

describe('containers', () => {
  it('load whole, in place of those that set-up made', () => {
    const [old, { world, chest }] = [build(), build()]
    play.dropStack(old.world, old.chest, play.getStacks(old.world, old.chest)[1].id)
    load(world, saveWorld(old.world))
    expect(hashWorld(world)).toBe(hashWorld(old.world))
    expect(getAllEntities(world)).toHaveLength(getAllEntities(old.world).length)
    expect(inside(world, chest)).toMatchObject([[{ item: 'rod', rotated: true }]])
  })

  it.each(['is new', 'has a new inventory', 'has another new component'])(
    'stay with a chest that %s, or else go',
    (how) => {
      const old = createGame(ITEMS)
      play.giveItem(old, addHero(old), 'pack', 2)
      if (how !== 'is new') addChest(old)
      if (how === 'has another new component') play.addInventory(old, play.findByStableId(old, 'chest'), { slots: 3 })
      const { world, chest } = build()
      play.addLock(world, chest, {})
      load(world, saveWorld(old))
      const kept = how === 'has another new component' ? [] : [['rod'], ['ore']]
      expect(inside(world, chest).map((stacks) => stacks.map(({ item }) => item))).toEqual(kept)
      expect(getAllEntities(world)).toHaveLength(5 + kept.length)
      expect(() => saveWorld(world)).not.toThrow()
    },
  )

  it('are made for items that have begun to hold others', () => {
    const old = createGame({ pack: { maxStack: 5 } })
    play.giveItem(old, addHero(old), 'pack', 2)
    const world = createGame(ITEMS)
    load(world, saveWorld(old))
    const packs = play.getStacks(world, play.findPlayer(world, 'a'))
    expect(packs.map(({ contents = 0 }) => play.getInventory(world, contents)?.grid)).toEqual([
      [1, 2],
      [1, 2],
    ])
  })

  it.each([[{ pack: { maxStack: 5 } }], [{}]])(
    'stay with items that have ceased to, and are not merged away: %j',
    (pack) => {
      const { world, chest } = build({ rod: {}, ore: {}, ...pack }, false)
      load(world, saveWorld(build().world))
      play.sortInventory(world, chest)
      expect(['rod', 'ore'].map((item) => play.countItems(world, chest, item))).toEqual([1, 1])
    },
  )

  it('are refused in a circle', () => {
    const { world } = build()
    const bytes = forgeColumn(saveWorld(world), 'inventory.contents', 'holder', [3, 2])
    expect(refusal(world, bytes).message).toContain('lies more than 8 containers deep')
  })
})

describe('items that have grown', () => {
  function loadRods(grid: [number, number]) {
    const old = createGame({ rod: {} })
    play.giveItem(old, play.addInventory(old, addEntity(old), { grid }), 'rod', 2)
    const world = createGame(ITEMS)
    const { adapted } = load(world, saveWorld(old))
    load(world, saveWorld(world))
    return { adapted, slots: play.getStacks(world, getAllEntities(world)[0]).map(({ slot }) => slot) }
  }

  it('are moved apart', () => {
    expect(loadRods([2, 2])).toMatchObject({ adapted: [{ kind: 'moved stack', name: 'rod' }], slots: [0, 2] })
  })

  it('overlap where there is no room', () => {
    expect(loadRods([3, 1])).toMatchObject({ adapted: [{ kind: 'overlapping stack' }], slots: [0, 1] })
  })
})

it.each([[{ grid: [2, 2] }], [{ slots: 4 }]] as const)("an inventory of %j follows set-up's larger grid", (before) => {
  const [old, world] = [createGame(ITEMS), createGame(ITEMS)]
  play.giveItem(old, play.addInventory(old, addChest(old), before), 'rod', 2)
  const chest = play.addInventory(world, addChest(world), { grid: [3, 3] })
  load(world, saveWorld(old))
  expect(play.getInventory(world, chest)?.grid).toEqual([3, 3])
  expect(play.getStacks(world, chest).map(({ slot }) => slot)).toEqual([0, 3])
})

it('a death bag takes carried equipment beside stacks that an update has left overlapping', () => {
  const old = createGame({ rod: {}, ore: {} })
  const { player, character } = play.createPlayer(old, { id: 'a' })
  play.setPosition(old, character, [0, 0, 0])
  play.addInventory(old, character, { grid: [3, 1], acceptsOnly: ['rod', 'ore'] })
  play.addEquipment(old, character, { slots: { hand: ['rod'] }, carried: true })
  play.giveItem(old, player, 'rod')
  play.equipItem(old, player, play.getStacks(old, player)[0].id)
  play.giveItem(old, player, 'ore', 3)
  const world = createGame({ rod: { size: [3, 1] }, ore: { size: [2, 1] } })
  load(world, saveWorld(old))
  play.kill(world, play.findPlayer(world, 'a'))
  const [{ bag }] = play.getDeathBags(world, play.findPlayer(world, 'a'))
  expect(['rod', 'ore'].map((item) => play.countItems(world, bag, item))).toEqual([1, 3])
})
