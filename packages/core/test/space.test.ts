import * as core from '@bitplay/core'
import { addCharacter, addObstacles, findGround, getPosition, isFree, isVisible, setPosition } from '@bitplay/core'
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { addEntities, newWorld, refusal } from './helpers.ts'

test("a player's position is its character's, and the heading stays unless it is given", () => {
  const world = newWorld()
  const [player, character] = addEntities(world, 2)
  core.setCharacter(world, player, addCharacter(world, character))
  expect(getPosition(world, player)).toBeUndefined()
  setPosition(world, player, [1, 2, 3], 0.5)
  setPosition(world, player, [4, 5])
  core.dryRun(world, () => setPosition(world, player, [9, 9, 9], 1))
  const out = new Float32Array(3)
  expect(getPosition(world, character, out)).toBe(out)
  expect([...out]).toEqual([4, 5, 0])
  expect(core.getYaw(world, player)).toBe(0.5)
})

test.each([[[NaN, 0]], [[0]], [[0, 0, Infinity]], [[0, 0, 0, 0]], [{ x: 0, y: 0 }], [null]])(
  '%j is no position',
  (position) => {
    const world = newWorld()
    const eid = addEntity(world)
    expect(setPosition(world, eid, position as never)).toMatchObject(refusal('core.bad-argument'))
    expect(getPosition(world, eid)).toBeUndefined()
    expect(isFree(world, position as never, 1)).toBe(false)
  },
)

test("a 2D host's columns are read and written, and a rollback restores them", () => {
  const Position = { x: new Float32Array(3), y: new Float32Array(3) }
  const world = newWorld({ up: 'z', positions: core.columnPositions(Position) })
  const [placed, nowhere, beyond] = addEntities(world, 3)
  addCharacter(world, placed, { position: [1, 2] })
  Position.x[placed] = 7
  core.dryRun(world, () => [placed, nowhere].map((eid) => setPosition(world, eid, [5, 5])))
  expect(getPosition(world, placed)).toEqual([7, 2, 0])
  expect(getPosition(world, nowhere)).toBeUndefined()
  expect(core.has(world, placed, core.coreOf(world).Transform)).toBe(false)
  expect(() => setPosition(world, beyond, [0, 0])).toThrow('too short for entity 3')
})

test("a host's get may return the position, and one that is missing or not finite means nowhere", () => {
  const places = new Map<number, number[]>()
  const world = newWorld({ positions: { get: (eid) => places.get(eid), set: (eid, at) => places.set(eid, [...at]) } })
  const entities = addEntities(world, 3)
  setPosition(world, entities[0], [1, 2, 3])
  places.set(entities[1], [NaN, 0, 0])
  expect(entities.map((eid) => getPosition(world, eid))).toEqual([[1, 2, 3], undefined, undefined])
})

test('all is visible, free and ground until any source of obstacles says otherwise', () => {
  const world = newWorld()
  const ask = () => [isVisible(world, [0, 0], [9, 0]), isFree(world, [4.5, 0], 1), findGround(world, [0, 9])]
  expect(ask()).toEqual([true, true, [0, 9, 0]])
  addObstacles(world, { isVisible: () => true })
  const remove = addObstacles(world, {
    isVisible: (from, to) => from[0] < 5 === to[0] < 5,
    isFree: (at, radius) => Math.abs(at[0] - 5) >= radius,
    findGround: () => false,
  })
  expect(ask()).toEqual([false, false, undefined])
  remove()
  expect(ask()).toEqual([true, true, [0, 9, 0]])
  expect(() => addObstacles(world, { isVisble: () => true } as never)).toThrow('got "isVisble"')
})

test.each([
  ['y', [0, 3, 1]],
  ['z', [0, 1, 3]],
] as const)('with %s up, the highest finite ground wins', (up, highest) => {
  const world = newWorld({ up })
  for (const ground of ['0 NaN NaN', '0 3 1', '0 1 3']) {
    addObstacles(world, { findGround: (_, out) => Boolean(Object.assign(out, ground.split(' ').map(Number))) })
  }
  expect(findGround(world, [0, 9, 9])).toEqual(highest)
})

test('a character in play blocks others within the sum of the radii', () => {
  const world = newWorld()
  const eid = addCharacter(world, addEntity(world), { radius: 1, position: [0, 0] })
  expect([1.4, 1.5].map((x) => isFree(world, [x, 0], 0.5))).toEqual([false, true])
  expect(isFree(world, [0, 0], 0.5, eid)).toBe(true)
  core.setInPlay(world, eid, false)
  expect(isFree(world, [0, 0], 0.5)).toBe(true)
})
