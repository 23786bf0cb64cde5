import * as game from '@bitplay/gameplay'
import FLAT_COMPAT from '@dimforge/rapier2d-compat'
import FLAT from '@dimforge/rapier2d/rapier.js'
import FULL_COMPAT from '@dimforge/rapier3d-compat'
import FULL from '@dimforge/rapier3d/rapier.js'
import { addEntity, createWorld, type World } from 'bitecs'
import { beforeAll, describe, expect, it } from 'vitest'
import { addDoorCollider, installRapier, isDoorPathBlocked } from '../src/rapier/index.ts'

const STILL = { x: 0, y: 0, z: 0 }

beforeAll(() => Promise.all([FLAT_COMPAT.init(), FULL_COMPAT.init()]))

function worldOf(up: 'y' | 'z', unitsPerMetre = 1): World {
  const world = createWorld()
  game.installGameplay(world, { core: { up, unitsPerMetre } })
  return world
}

function run(world: World, physics: { step(): void }): void {
  for (let i = 0; i < 20; i++) {
    game.step(world, 0.1)
    physics.step()
  }
}

it.each([
  ['rapier3d', FULL],
  ['rapier3d-compat', FULL_COMPAT],
] as const)('%s gives sight, rays, room, ground and doors', (_, build) => {
  const RAPIER = build as typeof FULL
  const world = worldOf('y')
  const physics = new RAPIER.World(STILL)
  installRapier(world, RAPIER, physics)
  physics.createCollider(RAPIER.ColliderDesc.cuboid(9, 1, 9).setTranslation(0, -1, 0))
  const door = game.addDoor(world, addEntity(world), { position: [0, 0, 0] })
  addDoorCollider(world, door)
  physics.step()
  expect(game.isVisible(world, [0, 1, -2], [0, 1, 2])).toBe(false)
  expect(game.hasRoom(world, [0, 0, 0.2], 0.4)).toBe(false)
  expect(game.findGround(world, [3, 5, 3])![1]).toBeCloseTo(0)
  expect(game.castRay(world, [3, 5, 3], [3, -5, 3])?.distance).toBeCloseTo(5)
  game.operateDoor(world, door, 'open')
  run(world, physics)
  expect(game.isVisible(world, [0, 1, -2], [0, 1, 2])).toBe(true)
})

describe.each([
  ['rapier2d', FLAT],
  ['rapier2d-compat', FLAT_COMPAT],
] as const)('%s', (_, build) => {
  const RAPIER = build as typeof FLAT

  function createScene(up: 'y' | 'z', metre: number, view?: 'top' | 'side') {
    const world = worldOf(up, metre)
    const physics = new RAPIER.World(STILL)
    installRapier(world, RAPIER, physics, { view })
    const box = (x: number, y: number, halfX: number, halfY: number, moves = false) => {
      const body = moves ? physics.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased()) : undefined
      const shape = RAPIER.ColliderDesc.cuboid(halfX * metre, halfY * metre).setTranslation(x * metre, y * metre)
      physics.createCollider(shape, body)
      physics.step()
    }
    const addDoor = (options: game.DoorOptions) => {
      const door = game.addDoor(world, addEntity(world), options)
      addDoorCollider(world, door)
      physics.step()
      return door
    }
    const operate = (door: number, action: 'open' | 'close') => {
      game.operateDoor(world, door, action)
      run(world, physics)
    }
    return { world, box, addDoor, operate }
  }

  describe.each([
    ['z', 16, undefined],
    ['y', 1, 'top'],
  ] as const)('from the top, with %s up', (up, metre, view) => {
    const at = (x: number, y: number, high = 0): game.Vec3 =>
      up === 'z' ? [x * metre, y * metre, high * metre] : [x * metre, high * metre, y * metre]

    it('has walls without a top, and ground everywhere', () => {
      const { world, box } = createScene(up, metre, view)
      box(4, 5, 1, 1)
      box(1, 5, 0.3, 0.3, true)
      expect(game.isVisible(world, at(0, 5, 50), at(9, 5, 50))).toBe(false)
      expect(game.isVisible(world, at(0, 5), at(3, 5))).toBe(true)
      expect(game.isVisible(world, at(0, 5), at(0, 5, 9))).toBe(true)
      expect(game.castRay(world, at(0, 5), at(6, 5, 8))!.distance / metre).toBeCloseTo(5)
      expect([2.7, 2.5, 4].map((x) => game.hasRoom(world, at(x, 5), 0.4 * metre))).toEqual([false, true, false])
      expect([3.5, 6.5].map((y) => game.hasRoom(world, at(4, y), 0.4 * metre))).toEqual([true, true])
      expect(game.findGround(world, at(1, 2, 3))).toEqual(at(1, 2, 3))
    })

    it('keeps a slanted door where getDoorTransform draws it', () => {
      const { world, box, addDoor, operate } = createScene(up, metre, view)
      const door = addDoor({ position: at(2, 3), facing: at(0.6, 0.8) })
      const onPanel = at(2.24, 2.82)
      expect(game.hasRoom(world, onPanel, 0)).toBe(false)
      expect(game.isVisible(world, at(1.4, 2.2), at(2.6, 3.8))).toBe(false)
      expect(game.isVisible(world, at(1.4, 2.2, 9), at(2, 3, 9))).toBe(true)
      operate(door, 'open')
      const m = game.getDoorTransform(world, door, Array.from({ length: 16 }, Number))!
      const moved = [0, 1, 2].map((k) => onPanel.reduce((sum, n, i) => sum + n * m[4 * i + k], m[12 + k]))
      expect([onPanel, moved].map((point) => game.hasRoom(world, point, 0))).toEqual([true, false])
      expect(isDoorPathBlocked(world, door)).toBe(false)
      box(2, 3, 0.2, 0.2, true)
      expect(isDoorPathBlocked(world, door)).toBe(true)
    })

    it('takes a portcullis out of the plane, and puts it back', () => {
      const { world, addDoor, operate } = createScene(up, metre, view)
      const door = addDoor({ position: at(0, 0), facing: at(0, 1), motion: { kind: 'slide', offset: at(0, 0, 2) } })
      operate(door, 'open')
      expect(game.isVisible(world, at(0, -2), at(0, 2))).toBe(true)
      operate(door, 'close')
      expect(game.isVisible(world, at(0, -2), at(0, 2))).toBe(false)
    })
  })

  it('from the side, has ground, headroom and doors with a top', () => {
    const { world, box, addDoor, operate } = createScene('y', 1, 'side')
    box(0, -1, 20, 1)
    box(-5, 1.6, 1, 0.1)
    const door = addDoor({ position: [3, 0, 0], facing: [1, 0, 0] })
    expect(game.findGround(world, [-5, 9, 4])).toEqual([-5, expect.closeTo(1.7), 4])
    expect(game.findGround(world, [30, 9, 0])).toBeUndefined()
    expect([0, -5, 2.8].map((x) => game.hasRoom(world, [x, 0, 0], 0.4))).toEqual([true, false, false])
    expect([0, 1, 3].map((y) => game.isVisible(world, [0, y, 0], [6, y, 0]))).toEqual([false, false, true])
    operate(door, 'open')
    expect(game.isVisible(world, [0, 0, 0], [6, 0, 0])).toBe(true)
  })
})

it('names a view that is missing or does not fit, and builds that do not match', () => {
  const [flat, full] = [new FLAT_COMPAT.World(STILL), new FULL_COMPAT.World(STILL)]
  const world = worldOf('y')
  expect(() => installRapier(world, FLAT_COMPAT, flat)).toThrow("give { view: 'side' }")
  expect(() => installRapier(worldOf('z'), FLAT_COMPAT, flat, { view: 'side' })).toThrow("whose up is 'y'")
  expect(() => installRapier(world, FULL_COMPAT, full, { view: 'top' })).toThrow('view is for Rapier 2D')
  expect(() => installRapier(world, FULL_COMPAT, flat)).toThrow('one is 2D and one is 3D')
  expect(() => installRapier(world, FLAT_COMPAT, full)).toThrow('one is 2D and one is 3D')
  expect(() => installRapier(world, FLAT_COMPAT, flat, { view: 'side' })).not.toThrow()
})
