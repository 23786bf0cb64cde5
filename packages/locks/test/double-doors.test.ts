import { getTime, setPosition, step } from '@bitplay/core'
import { interact } from '@bitplay/interaction'
import { countItems, giveItem, itemCost } from '@bitplay/inventory'
import { addEntity, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  addDoor,
  addDoorBlocker,
  getDoorBoxes,
  getDoorState,
  getLockState,
  getOpenAlpha,
  linkDoors,
  operateDoor,
  setDoorState,
  type DoorOptions,
} from '../src/index.ts'
import { createScene, recordDoors, type Scene } from './helpers.ts'

function doubleScene(options?: Partial<DoorOptions>, debug = true): Scene & { other: number; leaves: number[] } {
  const scene = createScene(options, { debug })
  const other = addDoor(scene.world, addEntity(scene.world), { position: [1, 0, 0], facing: [0, 0, -1] })
  linkDoors(scene.world, scene.door, other)
  return { ...scene, other, leaves: [scene.door, other] }
}

test.each([2, -2])('one key, spent once, opens both leaves away from someone at %s', (z) => {
  const { world, door, other, leaves, player } = doubleScene({ startLock: 'locked', keyCosts: [itemCost('key')] })
  setPosition(world, player, [0, 0, z])
  giveItem(world, player, 'key', 2)
  interact(world, player, other)
  step(world, 1)
  expect(countItems(world, player, 'key')).toBe(1)
  for (const leaf of leaves) expect(getDoorBoxes(world, leaf)?.panel.center[2]).toBeCloseTo(-z / 4)
  operateDoor(world, door, 'close')
  step(world, 1)
  operateDoor(world, door, 'lock')
  expect(getLockState(world, other)).toBe('locked')
  setDoorState(world, other, { lock: 'picked' })
  expect(getLockState(world, door)).toBe('picked')
})

test('someone in the way of one leaf holds both', () => {
  const { world, door, other, leaves } = doubleScene({ startOpen: true })
  addDoorBlocker(world, (leaf) => leaf === other && getTime(world) >= 0.5)
  operateDoor(world, door, 'close')
  step(world, 5)
  expect(leaves.map((leaf) => getOpenAlpha(world, leaf))).toEqual([0.5, 0.5])
})

test('a leaf outlives the other, and a door is linked only once', () => {
  const { world, door, other, player } = doubleScene()
  expect(() => linkDoors(world, other, door)).toThrow(/first must be a door that is not linked/)
  removeEntity(world, other)
  expect(() => linkDoors(world, door, player)).toThrow(/second/)
  expect(() => linkDoors(world, door, door)).toThrow(/another door/)
  expect(addDoor(world, addEntity(world), { position: [9, 0, 0] })).toBe(other)
  operateDoor(world, door, 'open')
  step(world, 1)
  expect(getOpenAlpha(world, door)).toBe(1)
  expect(getOpenAlpha(world, other)).toBe(0)
})

test('both leaves report the same, after one long step as after many short ones', () => {
  const seconds = fc.integer({ min: 0, max: 12 }).map((quarters) => quarters / 4)
  const whenBlocked = fc.constantFrom('hold' as const, 'reopen' as const)
  const property = fc.property(seconds, seconds, seconds, whenBlocked, (duration, autoCloseDelay, from, mode) => {
    const play = (steps: number): unknown => {
      const { world, door, other, leaves } = doubleScene(
        { motion: { kind: 'slide', duration }, autoCloseDelay, whenBlocked: mode },
        false,
      )
      const log = recordDoors(world)
      addDoorBlocker(world, (leaf) => leaf === other && getTime(world) >= from && getTime(world) < from + 1)
      operateDoor(world, door, 'open')
      for (let i = 0; i < steps; i++) step(world, 15 / steps)
      const [first, second] = leaves.map((leaf) =>
        log.filter((line) => line.includes(` ${leaf} at`)).map((line) => line.replace(` ${leaf} at`, '')),
      )
      expect(second).toEqual(first)
      expect(first.at(-1)).toMatch(/^closed/)
      return { log, states: leaves.map((leaf) => getDoorState(world, leaf)) }
    }
    expect(play(100)).toEqual(play(1))
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})
