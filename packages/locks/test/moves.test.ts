import { dryRun, on, step, write } from '@bitplay/core'
import { DOOR_EASINGS } from '@bitplay/rules'
import { addEntity, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addDoor, DoorClosed, DoorOpened, getOpenAlpha, isDoorOpen, locksOf, operateDoor } from '../src/index.ts'
import { createScene } from './helpers.ts'

const anyTurn = fc.record({
  kind: fc.constantFrom('toggle', 'toggle', 'toggle', 'roll back', 'replace'),
  index: fc.nat(7),
  dt: fc.constantFrom(0, 0.05, 0.3),
})

test("the alpha that a step writes, and that an arrival's listener sees, is the one that a door's state gives", () => {
  let arrivals = 0
  const property = fc.property(fc.array(anyTurn, { minLength: 40, maxLength: 40 }), (turns) => {
    const { world } = createScene()
    const { Door } = locksOf(world)
    const add = (index: number): number => {
      const motion = { kind: 'slide', duration: 0.5 + index / 4, easing: DOOR_EASINGS[index % 4] } as const
      return addDoor(world, addEntity(world), { position: [index, 0, 0], motion, autoCloseDelay: 0.4 })
    }
    const toggle = (door: number) => operateDoor(world, door, isDoorOpen(world, door) ? 'close' : 'open')
    const doors = Array.from({ length: 8 }, (_, index) => add(index))
    on(world, DoorOpened, ({ door }) => expect(Door.alpha[door]).toBe(1))
    on(world, DoorClosed, ({ door }) => expect(Door.alpha[door]).toBe(0))
    on(world, DoorOpened, () => arrivals++)
    for (const { kind, index, dt } of turns) {
      if (kind === 'toggle') toggle(doors[index])
      else if (kind === 'roll back') dryRun(world, () => toggle(doors[index]))
      else {
        removeEntity(world, doors[index])
        doors[index] = add(index)
      }
      step(world, dt)
      expect(doors.map((door) => Door.alpha[door])).toEqual(doors.map((door) => getOpenAlpha(world, door)))
    }
  })
  fc.assert(property, { seed: 2, numRuns: 20 })
  expect(arrivals).toBeGreaterThan(20)
})

test('a move under way follows an option that is written', () => {
  const { world, door } = createScene()
  const { Door } = locksOf(world)
  operateDoor(world, door, 'open')
  write(world, door, Door, { easing: 'easeIn' })
  step(world, 0.25)
  expect(Door.alpha[door]).toBe(0.0625)
  expect(getOpenAlpha(world, door)).toBe(0.0625)
})
