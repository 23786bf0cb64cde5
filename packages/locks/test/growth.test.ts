import * as core from '@bitplay/core'
import { step, type Vec3 } from '@bitplay/core'
import { addTrigger, installInteraction } from '@bitplay/interaction'
import { addInventory, addPickup, countItems, defineItem, installInventory } from '@bitplay/inventory'
import { addEntity, createWorld } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { addDoor, installLocks, isDoorOpen, isDoorwayOccupied } from '../src/index.ts'

/** A world whose host keeps the characters' positions, and counts how often they are read. */
function createCountingScene(moves: 'anytime' | 'announced') {
  const world = createWorld()
  const places = new Map<number, Vec3>()
  let reads = 0
  const get = (eid: number): Vec3 | false => {
    reads++
    return places.get(eid) ?? false
  }
  core.installCore(world, { seed: 1, moves, positions: { get, set: (eid, at) => places.set(eid, [...at]) } })
  installInteraction(world)
  installInventory(world)
  installLocks(world)
  defineItem(world, 'coin', { maxStack: 1000 })
  const addWalker = (position: Vec3): number =>
    addTrigger(world, core.addCharacter(world, addEntity(world), { position }))
  const addCoin = (position: Vec3, radius = 1): number =>
    addPickup(world, addEntity(world), { position, item: 'coin', radius })
  const countReads = (act: () => unknown = () => step(world, 1 / 60)): number => {
    reads = 0
    act()
    return reads
  }
  return { world, places, addWalker, addCoin, countReads }
}

const spot = (i: number, shift = 0): Vec3 => [(i % 32) * 20 + shift, 0, Math.floor(i / 32) * 20]
const times = <T>(length: number, make: (i: number) => T): T[] => Array.from({ length }, (_, i) => make(i))

describe.each(['anytime', 'announced'] as const)('with moves %s', (moves) => {
  test.each([500, 1500])('one far-off pickup of radius 100 adds no reads to 1,000 triggers and %i pickups', (count) => {
    const { addWalker, addCoin, countReads } = createCountingScene(moves)
    times(1000, (i) => addWalker(spot(i)))
    times(count, (i) => addCoin(spot(i, 5)))
    countReads()
    const before = countReads()
    addCoin([-5000, 0, 0], 100)
    expect(countReads()).toBe(before)
    expect(before).toBeLessThanOrEqual(2000)
  })

  test('1,000 doors that are held open read each trigger about once a step, whatever their stamps', () => {
    const { world, addWalker, countReads } = createCountingScene(moves)
    const doors = times(1000, (i) => {
      addWalker(spot(i, 1))
      return addDoor(world, addEntity(world), { position: spot(i), openRadius: 2, autoCloseDelay: 0.5 + i / 1e4 })
    })
    addDoor(world, addEntity(world), { position: [-99, 0, 0], openRadius: 2 })
    times(4, () => step(world, 0.5))
    expect(Math.max(...times(12, () => countReads()))).toBeLessThan(moves === 'anytime' ? 1400 : 400)
    expect(doors.every((door) => isDoorOpen(world, door))).toBe(true)
  })

  test('doors that close together read each trigger once', () => {
    const { world, addWalker, countReads } = createCountingScene(moves)
    const doors = times(200, (i) =>
      addDoor(world, addEntity(world), { position: spot(i), openRadius: 2, autoCloseDelay: 1 }),
    )
    const walkers = times(200, (i) => addWalker(spot(i, 1)))
    step(world, 1)
    walkers.forEach((who, i) => core.setPosition(world, who, spot(i + 500)))
    expect(countReads(() => step(world, 2))).toBeLessThanOrEqual(3 * 200)
    expect(doors.some((door) => isDoorOpen(world, door))).toBe(false)
  })

  test.each([200, 400])('a crowd of 300 on a pile of %i costs their sum, and the nearest takes all', (count) => {
    const { world, addWalker, addCoin, countReads } = createCountingScene(moves)
    const crowd = times(300, (i) => addInventory(world, addWalker([i === 7 ? 0.1 : 0.5, 0, 0]), { slots: 1 }))
    times(count, () => addCoin([0, 0, 0]))
    expect(countReads()).toBeLessThan(4 * 300)
    expect(countItems(world, crowd[7], 'coin')).toBe(count)
  })

  test('a doorway notices one who has grown tall enough to reach into it from far below', () => {
    const { world, addWalker } = createCountingScene(moves)
    const door = addDoor(world, addEntity(world), { position: [0, 0, 0] })
    const giant = addWalker([0, -30, 0])
    expect(isDoorwayOccupied(world, door)).toBe(false)
    core.write(world, giant, core.coreOf(world).Character, { eyeHeight: 31 })
    expect(isDoorwayOccupied(world, door)).toBe(true)
  })
})

test('with announced moves, a step and a doorway read only those who are near', () => {
  const { world, addWalker, addCoin, countReads } = createCountingScene('announced')
  times(1000, (i) => addWalker(spot(i)))
  addCoin([-50, 0, 0])
  const door = addDoor(world, addEntity(world), { position: [-90, 0, 0] })
  const act = (): unknown => [step(world, 1), isDoorwayOccupied(world, door)]
  act()
  expect(countReads(act)).toBe(0)
})

test('one whom the host has put at an open door without a word holds it open, time after time', () => {
  const { world, places, addWalker } = createCountingScene('anytime')
  const door = addDoor(world, addEntity(world), { position: [-99, 0, 0], openRadius: 2, autoCloseDelay: 1 })
  const walkers = times(20, (i) => addWalker(i === 0 ? [-99, 0, 1] : spot(i)))
  step(world, 1)
  const changes: string[] = []
  core.on(world, 'locks.door-changed', (_, name) => changes.push(name))
  for (const i of [1, 2]) {
    places.set(walkers[i - 1], spot(0)).set(walkers[i], [-99, 0, 1])
    step(world, 5)
  }
  expect([isDoorOpen(world, door), changes]).toEqual([true, []])
})
