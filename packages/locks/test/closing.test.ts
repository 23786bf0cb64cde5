import { getTime, on, setInPlay, setPosition, step } from '@bitplay/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  addDoorBlocker,
  DoorChanged,
  getDoorState,
  getOpenAlpha,
  isDoorMoving,
  isDoorwayOccupied,
  locksOf,
  operateDoor,
} from '../src/index.ts'
import { createScene } from './helpers.ts'

test("a door closes its delay after it is fully open, in nobody's name", () => {
  const { world, door, player, changes } = createScene({ autoCloseDelay: 3 })
  operateDoor(world, door, 'open', { by: player })
  step(world, 4.25)
  expect(getOpenAlpha(world, door)).toBe(0.75)
  expect(changes[1]).toMatchObject({ action: 'close', by: 0, player: 0 })
})

test('without a delay a door stays open', () => {
  const { world, door } = createScene()
  operateDoor(world, door, 'open')
  step(world, 1e6)
  expect(getOpenAlpha(world, door)).toBe(1)
})

test('closing by hand cancels the delay, and opening again starts a whole new one', () => {
  const { world, door } = createScene({ startOpen: true, autoCloseDelay: 3 })
  const times: number[] = []
  on(world, DoorChanged, () => times.push(getTime(world)))
  operateDoor(world, door, 'close')
  step(world, 2)
  operateDoor(world, door, 'open')
  step(world, 20)
  expect(times).toEqual([0, 2, 6])
})

test('a door stays open while someone stands in it, and closes once they leave', () => {
  const { world, door, player, changes } = createScene({ startOpen: true, autoCloseDelay: 1 })
  addDoorBlocker(world, (eid) => isDoorwayOccupied(world, eid))
  setPosition(world, player, [0.2, 0, 0.3])
  step(world, 10)
  expect(getOpenAlpha(world, door)).toBe(1)
  expect(changes).toEqual([])
  setPosition(world, player, [0.2, 0, 0.5])
  step(world, 1.1)
  expect(getOpenAlpha(world, door)).toBe(0)
  expect(changes.length).toBe(1)
})

test('those beside, above or out of play are not in the doorway', () => {
  const { world, door, player } = createScene()
  for (const position of [
    [1, 0, 0],
    [0, 3, 0],
    [0, -3, 0],
  ]) {
    setPosition(world, player, position)
    expect(isDoorwayOccupied(world, door)).toBe(false)
  }
  setPosition(world, player, [0, 0, 0])
  setInPlay(world, player, false)
  expect(isDoorwayOccupied(world, door)).toBe(false)
})

test('a closing door holds where it is, cannot be locked there, and goes on when the way is clear', () => {
  const { world, door } = createScene({ startOpen: true })
  operateDoor(world, door, 'close')
  step(world, 0.4)
  const remove = addDoorBlocker(world, () => true)
  step(world, 5)
  expect(locksOf(world).Door.alpha[door]).toBe(0.5)
  expect(isDoorMoving(world, door)).toBe(false)
  expect(operateDoor(world, door, 'lock')).toMatchObject({ reason: 'locks.not-closed' })
  remove()
  step(world, 0.6)
  expect(locksOf(world).Door.alpha[door]).toBe(0)
})

test('a door set to reopen opens again, and closes later', () => {
  const { world, door, changes } = createScene({ startOpen: true, autoCloseDelay: 2, whenBlocked: 'reopen' })
  addDoorBlocker(world, () => getTime(world) >= 2.5 && getTime(world) < 6)
  step(world, 6.9)
  expect(getOpenAlpha(world, door)).toBe(1)
  step(world, 1.1)
  expect(getOpenAlpha(world, door)).toBe(0)
  expect(changes.map(({ action }) => action)).toEqual(['close', 'open', 'close'])
})

test('even a door that takes no time is not shut on someone by hand', () => {
  const { world, door } = createScene({ startOpen: true, motion: { kind: 'slide', duration: 0 } })
  addDoorBlocker(world, () => true)
  expect(operateDoor(world, door, 'close').ok).toBe(true)
  step(world, 1)
  expect(getOpenAlpha(world, door)).toBe(1)
})

test('a hook that throws does not leave the door open for ever', () => {
  const { world, door } = createScene({ startOpen: true, autoCloseDelay: 1 })
  const remove = addDoorBlocker(world, () => {
    throw new Error('broken hook')
  })
  expect(() => step(world, 1)).toThrow('broken hook')
  remove()
  step(world, 2)
  expect(getOpenAlpha(world, door)).toBe(0)
})

test('a door ends the same after one long step as after many short ones', () => {
  const seconds = fc.integer({ min: 0, max: 300 }).map((hundredths) => hundredths / 100)
  const whenBlocked = fc.constantFrom('hold' as const, 'reopen' as const)
  const cases = fc.record({ duration: seconds, autoCloseDelay: seconds, from: seconds, until: seconds, whenBlocked })
  const property = fc.property(cases, ({ duration, from, until, ...options }) => {
    const play = (steps: number): unknown => {
      const { world, door, changes } = createScene(
        { ...options, motion: { kind: 'rotate', duration } },
        { debug: false },
      )
      addDoorBlocker(world, () => getTime(world) >= from && getTime(world) < 2 * until)
      operateDoor(world, door, 'open')
      for (let i = 0; i < steps; i++) step(world, 5 / steps)
      return { state: getDoorState(world, door), alpha: locksOf(world).Door.alpha[door], changes }
    }
    expect(play(150)).toEqual(play(1))
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})
