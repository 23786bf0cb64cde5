import * as game from '@bitplay/gameplay'
import { addLevel, type Level } from '@bitplay/levels'
import { addEntity, createWorld, removeComponent, removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { diffWorlds, hashWorld, loadWorld, saveWorld } from '../src/index.ts'

const { getDoorState, getOpenAlpha, operateDoor, step } = game

function named(world: World, id: string): number {
  const eid = addEntity(world)
  game.setStableId(world, eid, id)
  return eid
}

function createScene(options: Partial<game.DoorOptions> = {}) {
  const world = createWorld()
  game.installGameplay(world, { core: { seed: 'doors' } })
  const { player } = game.createPlayer(world, { id: 'a' })
  game.setPosition(world, player, [0, 0, -2])
  const door = game.addDoor(world, named(world, 'door'), { position: [0, 0, 0], autoCloseDelay: 3, ...options })
  const log: string[] = []
  game.on(world, 'locks', (_, name) => log.push(`${name} at ${game.getTime(world)}`))
  return { world, player, door, log }
}

function createDouble(linked = true, options: Partial<game.DoorOptions> = {}) {
  const scene = createScene(options)
  const leaf = game.addDoor(scene.world, named(scene.world, 'leaf'), { position: [1, 0, 0], facing: [0, 0, -1] })
  if (linked) game.linkDoors(scene.world, scene.door, leaf)
  return { ...scene, leaf }
}

function load(world: World, bytes: Uint8Array): void {
  expect(loadWorld(world, bytes)).toMatchObject({ ok: true, unknown: [] })
}

test('a door saved while opening loads at rest, on its side, with its whole delay; loading twice changes nothing', () => {
  const first = createScene()
  operateDoor(first.world, first.door, 'open', { by: first.player })
  step(first.world, 0.4)
  const before = hashWorld(first.world)
  const bytes = saveWorld(first.world)
  expect(hashWorld(first.world)).toBe(before)
  for (const { world, door, log } of [createScene(), first]) {
    log.length = 0
    load(world, bytes)
    expect(getDoorState(world, door)).toMatchObject({ open: true, reversed: true, autoCloseAt: 3.4 })
    expect(game.locksOf(world).Door.alpha[door]).toBe(1)
    expect(game.isDoorMoving(world, door)).toBe(false)
    const once = hashWorld(world)
    load(world, bytes)
    expect(hashWorld(world)).toBe(once)
    step(world, 2.9)
    expect(log).toEqual(['locks.door-state-changed at 0.4'])
    step(world, 0.6)
    expect(getOpenAlpha(world, door)).toBeCloseTo(0.5)
  }
})

test('a load reports a door once if its lock, its motion or both changed, and not otherwise', () => {
  const first = createScene({ startLock: 'locked' })
  const { world, door, log } = createScene({ startLock: 'locked' })
  step(first.world, 1)
  load(world, saveWorld(first.world))
  expect(log).toHaveLength(0)
  const locked = saveWorld(first.world)
  operateDoor(first.world, first.door, 'pick')
  load(world, saveWorld(first.world))
  expect(log).toHaveLength(1)
  expect(game.getLockState(world, door)).toBe('picked')
  operateDoor(first.world, first.door, 'open')
  load(world, saveWorld(first.world))
  load(world, locked)
  expect(log).toEqual(Array.from({ length: 3 }, () => 'locks.door-state-changed at 1'))
})

test('after an exact save, double, held and proximity doors go on as if never stopped', () => {
  const move = fc.record({
    action: fc.constantFrom(...(['open', 'close', 'lock', 'pick', 'block', 'walk'] as const)),
    ticks: fc.nat(12),
  })
  const moves = fc.array(move, { maxLength: 10 })
  const whenBlocked = fc.constantFrom(...(['hold', 'reopen'] as const))
  const property = fc.property(moves, moves, whenBlocked, (past, future, mode) => {
    const [first, second] = [0, 1].map(() => {
      const scene = createDouble(true, { whenBlocked: mode, autoCloseDelay: 0.5, openRadius: 1.5 })
      game.addDoorBlocker(scene.world, (door) => game.isDoorwayOccupied(scene.world, door))
      return scene
    })
    const play = ({ world, door, player }: typeof first, script: typeof past): void => {
      for (const { action, ticks } of script) {
        if (action === 'block') game.setPosition(world, player, [1.6, 0, 0])
        else if (action === 'walk') game.setPosition(world, player, [0, 0, ticks % 4])
        else operateDoor(world, door, action)
        step(world, ticks * 0.07)
      }
    }
    play(first, past)
    play(second, future)
    load(second.world, saveWorld(first.world, { exact: true }))
    for (const scene of [first, second]) {
      scene.log.length = 0
      play(scene, [...future, { action: 'pick', ticks: 12 }])
    }
    expect(diffWorlds(first.world, second.world)).toBeUndefined()
    expect(second.log).toEqual(first.log)
    const [ours, theirs] = [first, second].map(({ world, leaf }) => game.locksOf(world).Door.alpha[leaf])
    expect(theirs).toBe(ours)
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test('a held door loads closed from an ordinary save, and held from an exact one', () => {
  const first = createScene({ startOpen: true })
  operateDoor(first.world, first.door, 'close')
  step(first.world, 0.4)
  game.addDoorBlocker(first.world, () => true)
  step(first.world, 1)
  const { world, door } = createScene()
  load(world, saveWorld(first.world))
  expect(getOpenAlpha(world, door)).toBe(0)
  expect(getDoorState(world, door)?.held).toBe(false)
  load(world, saveWorld(first.world, { exact: true }))
  expect(getOpenAlpha(world, door)).toBe(0.5)
  expect(getDoorState(world, door)?.held).toBe(true)
  step(world, 1)
  expect(getOpenAlpha(world, door)).toBe(0)
})

test('an edited door keeps its new delay, duration and texts', () => {
  const first = createScene()
  operateDoor(first.world, first.door, 'open')
  step(first.world, 2)
  for (const autoCloseDelay of [10, Infinity]) {
    const motion = { kind: 'slide', duration: 8 } as const
    const { world, door, player } = createScene({ autoCloseDelay, motion, texts: { close: 'Shut' } })
    load(world, saveWorld(first.world))
    expect(getOpenAlpha(world, door)).toBe(1)
    expect(getDoorState(world, door)?.autoCloseAt).toEqual(2 + autoCloseDelay)
    expect(game.getPrompt(world, player, door).text).toBe('Shut')
  }
})

test('a door in mid-move arrives when its edited duration says', () => {
  const first = createScene()
  operateDoor(first.world, first.door, 'open')
  const { world, log } = createScene({ motion: { kind: 'rotate', duration: 2 } })
  load(world, saveWorld(first.world, { exact: true }))
  step(world, 2.5)
  expect(log.slice(1)).toEqual(['locks.door-opened at 2'])
})

test('leaves are linked as set-up says, also when one is made anew', () => {
  const apart = createDouble(false)
  operateDoor(apart.world, apart.door, 'open')
  const { world, door, leaf } = createDouble()
  load(world, saveWorld(apart.world))
  expect(getOpenAlpha(world, leaf)).toBe(1)
  const bytes = saveWorld(world)
  removeEntity(world, leaf)
  load(world, bytes)
  operateDoor(world, door, 'close')
  expect(game.isDoorOpen(world, game.findByStableId(world, 'leaf'))).toBe(false)
})

test('a door that an earlier save does not know is at rest and ready on the new clock', () => {
  const bytes = saveWorld(createScene().world)
  const { world, player } = createScene()
  const added = game.addDoor(world, named(world, 'new'), { position: [1, 0, 0], cooldown: 1 })
  step(world, 100)
  game.interact(world, player, added)
  step(world, 5)
  load(world, bytes)
  expect(getOpenAlpha(world, added)).toBe(1)
  expect(game.getCooldown(world, added)).toBe(0)
})

test("a chest's lock, a hold and a cooldown go on after a load", () => {
  const [first, second] = [0, 1].map(() => {
    const scene = createScene()
    const options = { text: 'Loot', position: [0, 0, -1], holdDuration: 2, cooldown: 5 }
    const chest = game.addInteractable(scene.world, named(scene.world, 'chest'), options)
    return { ...scene, chest: game.addLock(scene.world, chest) }
  })
  game.operateLock(first.world, first.chest, 'pick')
  game.interact(first.world, first.player, first.chest)
  step(first.world, 0.5)
  load(second.world, saveWorld(first.world))
  expect(game.getLockState(second.world, second.chest)).toBe('picked')
  expect(game.getHold(second.world, second.player)).toMatchObject({ target: second.chest, progress: 0.25 })
  step(second.world, 2.5)
  load(first.world, saveWorld(second.world))
  expect(game.getHold(first.world, first.player)).toBeUndefined()
  expect(game.getCooldown(first.world, first.chest)).toBe(4)
})

test('data of the wrong shape is refused', () => {
  const { world, door } = createScene()
  const { Door, Lock } = game.locksOf(world)
  const { Interactable } = game.interactionOf(world)
  const shape = Door.shape[door]
  const cases = [
    [
      Door,
      'shape',
      [null, {}, { ...shape, axis: [0, 0, 0] }, { ...shape, width: 1e308 }, { ...shape, offset: [1, 1] }],
    ],
    [Lock, 'keyConditions', [null, [1]]],
    [Lock, 'keyCosts', ['key']],
    [Lock, 'texts', [3, { open: 3 }]],
    [Interactable, 'text', [null]],
    [Interactable, 'conditions', [null]],
    [Interactable, 'costs', [[{}]]],
    [Interactable, 'rewards', [{}]],
  ] as const
  for (const [table, field, values] of cases) {
    for (const value of values)
      expect(() => game.write(world, door, table as never, { [field]: value } as never)).toThrow(field)
  }
})

test.each<[string, (scene: ReturnType<typeof createScene>) => unknown]>([
  ['linked to itself', ({ world, door }) => game.write(world, door, game.locksOf(world).Door, { partner: door })],
  ['must end after it began', ({ world, door }) => game.attach(world, door, game.interactionOf(world).Hold)],
])('a save is refused for: %s', (cause, spoil) => {
  const first = createScene()
  spoil(first)
  const { world } = createScene()
  const before = hashWorld(world)
  const result = loadWorld(world, saveWorld(first.world, { verify: false }))
  expect(result).toMatchObject({ reason: 'save.impossible', message: expect.stringContaining(cause) })
  expect(hashWorld(world)).toBe(before)
})

test('a door that has lost its lock does not spoil the save', () => {
  const first = createScene()
  removeComponent(first.world, first.door, game.locksOf(first.world).Lock)
  const { world, door } = createScene()
  load(world, saveWorld(first.world))
  expect(getDoorState(world, door)).toBeUndefined()
})

test("a level's door that a load makes anew blocks sight again, and doors of one name stay apart", () => {
  const levelAt = (name: string, x: number): Level => ({
    name,
    up: 'y',
    bounds: { min: [x - 5, 0, -5], max: [x + 5, 0, 5] },
    tileSize: 1,
    starts: [],
    points: [],
    pickups: [],
    walls: [],
    doors: [{ id: 'gate', position: [x, 0, 0], facing: [0, 0, 1], size: { width: 1, height: 2, thickness: 0.1 } }],
  })
  const { world } = createScene()
  const [east, west] = [addLevel(world, levelAt('east', 20)).doors[0], addLevel(world, levelAt('west', -20)).doors[0]]
  const views = (): boolean[] => [20, -20].map((x) => game.isVisible(world, [x, 1, -2], [x, 1, 2]))
  operateDoor(world, west, 'open')
  const bytes = saveWorld(world)
  removeEntity(world, east)
  expect(views()).toEqual([true, false])
  load(world, bytes)
  expect(views()).toEqual([false, true])
})

test('a leaf that was set up anew stays single through a load', () => {
  const { world, door, leaf } = createDouble()
  game.addDoor(world, door, { position: [0, 0, 0] })
  load(world, saveWorld(world))
  operateDoor(world, leaf, 'open')
  expect(game.isDoorOpen(world, door)).toBe(false)
})
