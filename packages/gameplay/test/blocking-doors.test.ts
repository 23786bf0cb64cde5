import { addEntity, createWorld, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as play from '../src/index.ts'

function setUp(core = {}, doorsBlock = true) {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true, ...core }, locks: { doorsBlock } })
  return world
}

const doorAt = (world, position, options) => play.addDoor(world, addEntity(world), { position, ...options })

describe.for([
  ['y', (x, depth) => [x, 0, depth]],
  ['z', (x, depth) => [x, depth]],
])('with %s up', ([up, at]) => {
  const blocks = (world, x = 0) => [
    !play.isVisible(world, at(x, -2), at(x, 2)),
    play.castRay(world, at(x, -2), at(x, 2)) !== undefined,
    !play.hasRoom(world, at(x, 0.3), 0.4),
  ]
  const [ALL, NONE] = [true, false].map((answer) => Array(3).fill(answer))

  test('a door blocks until it is half open, and only with doorsBlock', () => {
    const [world, plain] = [true, false].map((doorsBlock) => setUp({ up }, doorsBlock))
    const [door] = [world, plain].map((each) => doorAt(each, at(0, 0), { motion: { kind: 'rotate', duration: 1 } }))
    expect([blocks(world), blocks(world, 1), blocks(plain)]).toEqual([ALL, NONE, NONE])
    expect(play.castRay(world, at(0, -2), at(0, 2)).distance).toBeCloseTo(1.95, 5)
    expect(play.hasRoom(world, at(0, 0.45), 0.4)).toBe(true)
    play.operateDoor(world, door, 'open')
    play.step(world, 0.4)
    expect(blocks(world)).toEqual(ALL)
    play.step(world, 0.2)
    expect(blocks(world)).toEqual(NONE)
  })

  test('a door is followed through a move, a new size, a rollback and its removal', () => {
    const world = setUp({ up })
    const door = doorAt(world, at(0, 0))
    expect(blocks(world)).toEqual(ALL)
    play.setPosition(world, door, at(100, 0))
    expect([blocks(world), blocks(world, 100)]).toEqual([NONE, ALL])
    play.dryRun(world, () => {
      play.addDoor(world, door, { position: at(100, 0), size: { width: 80 } })
      expect(blocks(world, 139)).toEqual(ALL)
      return play.OK
    })
    expect([blocks(world, 139), blocks(world, 100)]).toEqual([NONE, ALL])
    play.coreOf(world).Transform.x[door] = 200
    play.step(world, 0.1)
    expect(blocks(world, 200)).toEqual(ALL)
    removeEntity(world, door)
    expect(blocks(world, 200)).toEqual(NONE)
  })

  test('nothing slips between two leaves', () => {
    const world = setUp({ up })
    for (const x of [-0.4, 0.6]) doorAt(world, at(x, 0))
    expect(blocks(world, 0.1)).toEqual(ALL)
  })

  test('a door can be used from all round, and hides what is behind it', () => {
    const world = setUp({ up })
    const door = doorAt(world, at(0, 0), { range: 3 })
    const lever = play.addInteractable(world, addEntity(world), { text: 'Pull', position: at(0, -1), range: 3 })
    const user = play.addCharacter(world, addEntity(world), { position: at(0, 1) })
    expect(play.checkReach(world, user, lever).reason).toBe('interaction.out-of-sight')
    for (let turn = 0; turn < 16; turn++) {
      play.setPosition(world, user, at(2 * Math.cos((turn * Math.PI) / 8), 2 * Math.sin((turn * Math.PI) / 8)))
      expect(play.checkReach(world, user, door)).toEqual(play.OK)
    }
  })

  test.for([0.05, 0.049, 'where a ray hits'])('a blast on its face, at %s, hurts only those before it', (depth) => {
    const world = setUp({ up })
    doorAt(world, at(0, 0))
    const position = typeof depth === 'number' ? at(0, depth) : play.castRay(world, at(0.3, 2), at(0, -1)).position
    const people = [1, -1].map((side) =>
      play.addHealth(world, play.addCharacter(world, addEntity(world), { position: at(0, side) })),
    )
    const hurt = []
    play.on(world, play.Damaged, ({ target }) => hurt.push(target))
    play.queueBlast(world, { position, radius: 4, amount: 10 })
    play.step(world, 0.1)
    expect(hurt).toEqual([people[0]])
  })
})

test('a door has a top, and leaves other storeys alone', () => {
  const world = setUp()
  doorAt(world, [0, 3, 0])
  expect([1, 4, 6].map((y) => play.isVisible(world, [0, y, -2], [0, y, 2]))).toEqual([true, false, true])
  expect([0, 3, 6].map((y) => play.hasRoom(world, [0, y, 0], 0.4))).toEqual([true, false, true])
  expect(play.castRay(world, [0, 9, 0], [0, 0, 0]).distance).toBeCloseTo(4, 5)
})

test('a ray among many doors stops where a walk along it first enters a panel', () => {
  const world = setUp({ debug: false })
  const real = (size) => (play.random(world) - 0.5) * size
  const panels = Array.from({ length: 200 }, () => {
    const size = { width: 6 + real(10), thickness: 0.5 }
    const door = doorAt(world, [real(120), 0, real(120)], { facing: [real(1), 0, real(1)], size })
    return play.getDoorBoxes(world, door).panel
  })
  const holds = ({ center, size, axes }, point, slack) =>
    axes.every(
      ([x, y, z], i) =>
        Math.abs(x * (point[0] - center[0]) + y * (point[1] - center[1]) + z * (point[2] - center[2])) <=
        size[i] / 2 + slack,
    )
  let hits = 0
  for (let ray = 0; ray < 40; ray++) {
    const [from, to] = [0, 1].map(() => [real(120), 1 + real(5), real(120)])
    const hit = play.castRay(world, from, to)
    if (hit) hits += Number(panels.some((panel) => holds(panel, hit.position, 1e-4)) || NaN)
    const end = hit?.position ?? to
    const walk = Array.from({ length: hit?.distance === 0 ? 0 : 300 }, (_, i) =>
      from.map((part, axis) => part + ((end[axis] - part) * i) / 300),
    )
    expect(walk.find((point) => panels.some((panel) => holds(panel, point, -1e-4)))).toBeUndefined()
  }
  expect(hits).toBeGreaterThan(15)
})
