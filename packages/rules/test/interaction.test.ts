import { expect, test } from 'vitest'
import { compareInteractables, cooldownLeft, holdProgress } from '../src/index.ts'

test('interactables rank by priority, then nearness, then age', () => {
  const urgent = { priority: 1, distance: 9, serial: 4 }
  const near = { priority: 0, distance: 1, serial: 3 }
  const old = { priority: 0, distance: 2, serial: 1 }
  const young = { priority: 0, distance: 2, serial: 2 }
  expect([young, old, near, urgent].sort(compareInteractables)).toEqual([urgent, near, old, young])
})

test('a cooldown counts down to exactly 0, and stays there', () => {
  expect(cooldownLeft(0.3, 0.1)).toBe(0.2)
  expect(cooldownLeft(0.1 + 0.2, 0.3)).toBe(0)
  expect(cooldownLeft(0.3, 5)).toBe(0)
})

test("a hold's progress stays from 0 to 1 on a clock that is behind or ahead", () => {
  expect([0, 1.5, 9].map((time) => holdProgress(1, 3, time))).toEqual([0, 0.25, 1])
})
