import { getTime, installCore, on, refuse, step, transact } from '@bitplay/core'
import { getPrompt, interact } from '@bitplay/interaction'
import { addEntity, createWorld, getEntityComponents, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  addDoor,
  checkOperateDoor,
  DoorChanged,
  DoorStateChanged,
  getDoorMoveEnd,
  getDoorState,
  getOpenAlpha,
  installLocks,
  isDoorMoving,
  linkDoors,
  locksOf,
  operateDoor,
  setDoorState,
} from '../src/index.ts'
import { createScene } from './helpers.ts'

test('a door begins as its options say', () => {
  const plain = createScene()
  expect(getDoorState(plain.world, plain.door)).toMatchObject({ open: false, lock: 'unlocked' })
  const { world, door } = createScene({ startOpen: true, startLock: 'picked', autoCloseDelay: 4 })
  expect(getDoorState(world, door)).toMatchObject({ open: true, lock: 'picked', autoCloseAt: 4 })
  expect(getOpenAlpha(world, door)).toBe(1)
  expect(locksOf(world).Door.alpha[door]).toBe(1)
  expect(isDoorMoving(world, door)).toBe(false)
})

test('a script needs no key, and each action is reported once with its new state', () => {
  const { world, door, changes } = createScene()
  const actions = ['lock', 'unlock', 'lock', 'pick', 'open', 'close'] as const
  for (const action of actions) expect(operateDoor(world, door, action)).toEqual({ ok: true })
  const locks = ['locked', 'unlocked', 'locked', 'picked', 'picked', 'picked']
  expect(changes).toEqual(
    actions.map((action, i) => ({
      door,
      action,
      tag: `locks.action.${action}`,
      by: 0,
      player: 0,
      open: action === 'open',
      lock: locks[i],
      reversed: false,
    })),
  )
})

test('a door locks only once it has stopped closing, and a refusal changes nothing', () => {
  const { world, door, changes } = createScene({ startOpen: true })
  operateDoor(world, door, 'close')
  step(world, 0.999)
  const before = getDoorState(world, door)
  expect(operateDoor(world, door, 'lock')).toMatchObject({ reason: 'locks.not-closed' })
  expect(getDoorState(world, door)).toEqual(before)
  expect(changes.length).toBe(1)
  step(world, 0.001)
  expect(operateDoor(world, door, 'lock').ok).toBe(true)
  expect(operateDoor(world, door, 'open')).toMatchObject({ reason: 'locks.locked' })
})

test('listeners see the new state, the motion and the auto-close stamp at once', () => {
  const { world, door } = createScene({ autoCloseDelay: 3, motion: { kind: 'slide', duration: 2 } })
  const seen: unknown[] = []
  const look = (): number =>
    seen.push({
      autoCloseAt: getDoorState(world, door)?.autoCloseAt,
      moveEnd: getDoorMoveEnd(world, door),
      moving: isDoorMoving(world, door),
    })
  on(world, DoorStateChanged, look)
  on(world, DoorChanged, look)
  operateDoor(world, door, 'open')
  expect(seen).toEqual([
    { autoCloseAt: 5, moveEnd: 2, moving: true },
    { autoCloseAt: 5, moveEnd: 2, moving: true },
  ])
})

test('the system writes the eased alpha while a door moves, and leaves a resting one alone', () => {
  const { world, door } = createScene({ motion: { kind: 'rotate', duration: 2, easing: 'easeIn' } })
  const { Door } = locksOf(world)
  operateDoor(world, door, 'open')
  step(world, 1)
  expect(Door.alpha[door]).toBe(0.25)
  expect(getOpenAlpha(world, door)).toBe(0.25)
  operateDoor(world, door, 'close')
  expect(Door.alpha[door]).toBe(0.25)
  expect(getDoorMoveEnd(world, door)).toBe(2)
  step(world, 5)
  expect(Door.alpha[door]).toBe(0)
  Door.alpha[door] = 0.7
  step(world, 1)
  expect(Door.alpha[door]).toBe(0.7)
})

test('a replaced state is at rest with its whole delay, and raises only the state event', () => {
  const { world, door, changes } = createScene({ autoCloseDelay: 3 })
  const states: unknown[] = []
  on(world, DoorStateChanged, (state) => states.push(state))
  step(world, 10)
  setDoorState(world, door, { open: true, lock: 'picked', reversed: true })
  expect(states).toEqual([{ door, open: true, lock: 'picked', reversed: true, held: false }])
  expect(changes).toEqual([])
  expect(locksOf(world).Door.alpha[door]).toBe(1)
  expect(getDoorState(world, door)?.autoCloseAt).toBe(13)
  setDoorState(world, door, { ...getDoorState(world, door), open: false, moveFrom: 0 })
  step(world, 10)
  expect(getOpenAlpha(world, door)).toBe(0)
  expect(changes).toEqual([])
})

test('a state read in mid-move can be put back whole', () => {
  const { world, door } = createScene({ autoCloseDelay: 3 })
  operateDoor(world, door, 'open')
  step(world, 0.25)
  const state = getDoorState(world, door)!
  setDoorState(world, door, { open: false })
  setDoorState(world, door, state)
  step(world, 0.25)
  expect(getDoorState(world, door)).toEqual(state)
  expect(locksOf(world).Door.alpha[door]).toBe(0.5)
})

test('a rollback takes back the move and its auto close', () => {
  const { world, door, changes } = createScene({ autoCloseDelay: 1 })
  transact(world, () => {
    operateDoor(world, door, 'open')
    return refuse('test.no', 'No.')
  })
  step(world, 0.5)
  expect(locksOf(world).Door.alpha[door]).toBe(0)
  step(world, 5)
  expect(changes).toEqual([])
})

test('a door removed in mid-move leaves nothing to the entity that reuses its id', () => {
  const { world, door, changes } = createScene({ autoCloseDelay: 1 })
  operateDoor(world, door, 'open')
  removeEntity(world, door)
  expect(operateDoor(world, door, 'close')).toMatchObject({ reason: 'core.no-entity' })
  expect(addEntity(world)).toBe(door)
  step(world, 5)
  expect(operateDoor(world, door, 'close')).toMatchObject({ reason: 'locks.no-door' })
  expect(getDoorState(world, door)).toBeUndefined()
  expect(changes.length).toBe(1)
})

test('a client checks and prompts, but neither acts nor closes a door by itself', () => {
  const { world, door, character } = createScene({ startOpen: true, autoCloseDelay: 1 }, { authority: false })
  step(world, 5)
  const results = [operateDoor(world, door, 'close'), interact(world, character, door), setDoorState(world, door, {})]
  for (const result of results) expect(result).toMatchObject({ reason: 'core.not-authority' })
  expect(checkOperateDoor(world, door, 'close').ok).toBe(true)
  expect(getTime(world)).toBe(5)
  expect(getPrompt(world, character, door)).toEqual({ action: 'close', text: 'Close', available: true })
})

test('bad arguments are refused', () => {
  const { world, door } = createScene({ startLock: 'locked' })
  const results = [
    operateDoor(world, door, 'kick' as never),
    operateDoor(world, door, 'unlock', { by: NaN }),
    operateDoor(world, door, 'unlock', { useKey: true }),
    operateDoor(world, door, 'unlock', { who: 1 } as never),
    operateDoor(world, door, 'unlock', null as never),
    setDoorState(world, door, { lock: 'jammed' as never }),
    setDoorState(world, door, { lock: 'unlocked', moveFrom: 2 }),
  ]
  for (const result of results) expect(result).toMatchObject({ reason: 'core.bad-argument' })
  expect(operateDoor(world, door, 'unlock', { by: 999 })).toMatchObject({ reason: 'core.no-entity' })
  expect(getDoorState(world, door)?.lock).toBe('locked')
})

test('bad set-up throws with the field and the value', () => {
  expect(() => createScene({ motion: { kind: 'slide', duration: -1 } })).toThrow(/duration.*-1/)
  expect(() => createScene({ motion: { kind: 'rotate', axis: [0, 0, 0] } })).toThrow(/axis.*\[0, 0, 0]/)
  expect(() => createScene({ facing: [0, 1, 0] })).toThrow(/facing.*\[0, 1, 0]/)
  expect(() => createScene({ size: { depth: 1 } as never })).toThrow(/"depth"/)
  expect(() => createScene({}, {}, { texts: { shut: '' } as never })).toThrow(/"shut"/)
  const world = createWorld()
  installCore(world)
  expect(() => installLocks(world)).toThrow(/installInventory/)
})

test("a bad option of the interactable is addDoor's error, and leaves nothing behind", () => {
  const { world, door } = createScene()
  const eid = addEntity(world)
  expect(() => addDoor(world, eid, { position: [0, 0, 0], range: -1 })).toThrow(/^addDoor: range.*-1/)
  expect(() => addDoor(world, eid, { position: [0, 0, 0], text: '' } as never)).toThrow(/^addDoor: unknown.*"text"/)
  expect(getEntityComponents(world, eid)).toEqual([])
  const other = addDoor(world, eid, { position: [1, 0, 0] })
  linkDoors(world, door, other)
  expect(() => addDoor(world, door, { position: [0, 0, 0], costs: [1] as never })).toThrow(/^addDoor: costs/)
  expect(locksOf(world).Door.partner[door]).toBe(other)
})

test('measures so large that a pose would overflow are refused', () => {
  expect(() => createScene({ size: { width: 1e308 } })).toThrow('addDoor: size: width')
  expect(() => createScene({ motion: { kind: 'slide', offset: [1e308, 0] } })).toThrow('addDoor: motion: offset')
  expect(() => createScene({ openRadius: 1e308 })).toThrow('addDoor: openRadius')
})
