import { dryRun, getTime, on, step } from '@bitplay/core'
import { checkInteract, getPrompt, interact, requestInteract } from '@bitplay/interaction'
import { giveItem } from '@bitplay/inventory'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addDoor,
  addDoorBlocker,
  checkOperateDoor,
  getLockState,
  isDoorOpen,
  LockTried,
  onDoorChanged,
  operateDoor,
  setDoorState,
} from '../src/index.ts'
import { createScene, recordDoors } from './helpers.ts'

function recorded(...args: Parameters<typeof createScene>): ReturnType<typeof createScene> & { log: () => string } {
  const scene = createScene(...args)
  const log = recordDoors(scene.world)
  return { ...scene, log: () => log.join(', ').replaceAll(` ${scene.door} at`, '') }
}

test.each([
  [2, 3, 'open 0, opened 2, close 5, closed 7'],
  [2, 0, 'open 0, opened 2, close 2, closed 4'],
  [0, 1, 'open 0, opened 0, close 1, closed 1'],
])('a move of %s s with a delay of %s s reports each end at its stamp', (duration, autoCloseDelay, expected) => {
  const { world, door, log } = recorded({ motion: { kind: 'slide', duration }, autoCloseDelay })
  operateDoor(world, door, 'open')
  step(world, 60)
  expect(log()).toBe(expected)
})

test('an end that is never reached is not reported, nor is a lock or a replaced state an arrival', () => {
  const { world, door, log } = recorded()
  operateDoor(world, door, 'open')
  step(world, 0.5)
  operateDoor(world, door, 'close')
  step(world, 2)
  operateDoor(world, door, 'lock')
  setDoorState(world, door, { open: true })
  step(world, 2)
  expect(log()).toBe('open 0, close 0.5, closed 1, lock 2.5')
})

test.each([
  ['hold', 0, 'held-up 1, close 3, closed 4'],
  ['hold', 1.5, 'close 1, held-up 1.5, closed 3.5'],
  ['reopen', 1.5, 'close 1, held-up 1.5, open 1.5, opened 2, close 3, closed 4'],
] as const)('a door set to %s and blocked from %s s is held up once', (whenBlocked, from, expected) => {
  const { world, log } = recorded({ startOpen: true, autoCloseDelay: 1, whenBlocked })
  addDoorBlocker(world, () => getTime(world) >= from && getTime(world) < 3)
  step(world, 60)
  expect(log()).toBe(expected)
})

test('a door that was locked the moment it shut does not reopen', () => {
  const { world, door } = createScene({ whenBlocked: 'reopen' })
  addDoorBlocker(world, () => true)
  for (const action of ['open', 'close', 'lock'] as const) operateDoor(world, door, action)
  step(world, 1)
  expect(isDoorOpen(world, door)).toBe(false)
  expect(getLockState(world, door)).toBe('locked')
})

test('each refused try of a locked door is reported once, and no check, prompt or success is', async () => {
  const { world, door, player, character: by } = createScene({ startLock: 'locked' })
  const tries: unknown[] = []
  on(world, LockTried, (tried) => tries.push({ ...tried }))
  const { reason } = getPrompt(world, by, door)
  checkInteract(world, by, door)
  checkOperateDoor(world, door, 'open', { by })
  dryRun(world, () => interact(world, by, door))
  operateDoor(world, door, 'open')
  operateDoor(world, door, 'lock', { by })
  expect(tries).toEqual([])
  interact(world, by, door)
  await requestInteract(world, player, door)
  operateDoor(world, door, 'unlock', { by })
  operateDoor(world, door, 'open', { by })
  giveItem(world, by, 'key')
  interact(world, by, door)
  const tried = { target: door, by, player, reason }
  expect(tries).toEqual([tried, { ...tried, by: player }, tried, { ...tried, reason: 'locks.locked' }])
  expect(isDoorOpen(world, door)).toBe(true)
  expect(getLockState(world, door)).toBe('unlocked')
})

test('a listener follows one door, and not the next door with its id', () => {
  const { world, door, player, character: by } = createScene()
  const heard: unknown[] = []
  onDoorChanged(world, door, (change) => heard.push(change))
  onDoorChanged(world, door, () => heard.push('stopped'))()
  operateDoor(world, addDoor(world, addEntity(world), { position: [5, 0, 0] }), 'open')
  operateDoor(world, door, 'open', { by })
  removeEntity(world, door)
  expect(() => onDoorChanged(world, door, () => {})).toThrow(/must be a door/)
  expect(addDoor(world, addEntity(world), { position: [0, 0, 0] })).toBe(door)
  operateDoor(world, door, 'open')
  expect(heard).toMatchObject([{ action: 'open', by, player }])
})

test("a door's cooldown holds back interactions, but not scripts", () => {
  const { world, door, player } = createScene({ cooldown: 1 })
  interact(world, player, door)
  expect(interact(world, player, door)).toMatchObject({ reason: 'interaction.cooling-down' })
  expect(operateDoor(world, door, 'close').ok).toBe(true)
})
