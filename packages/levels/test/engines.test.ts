import { addDoorCollider, getDoorColliderHandle, installRapier } from '@bitplay/adapters/rapier'
import * as game from '@bitplay/gameplay'
import { addLevel, removeLevel } from '@bitplay/levels'
import RAPIER from '@dimforge/rapier3d-compat'
import { createWorld } from 'bitecs'
import { Box3, Matrix4, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { beforeAll, expect, test } from 'vitest'
import { glb, readScene } from './scenes.ts'

const FLOOR = { name: 'Floor', mesh: 0, translation: [-5, -1, -5], scale: [10, 1, 10] }
const WALL = { name: 'Wall', mesh: 0, translation: [1, 0, 0], scale: [4, 3, 0.25] }
const DOOR = { name: 'Door.001', mesh: 0, scale: [1, 2, 0.125] }

const near = (numbers: number[]): unknown[] => numbers.map((n) => expect.closeTo(n, 3))

beforeAll(() => RAPIER.init())

async function build(file: Buffer, up: 'y' | 'z' = 'y', scale = 1) {
  const { level } = await readScene(file, { up, scale })
  const world = createWorld()
  game.installGameplay(world, { core: { up, unitsPerMetre: scale } })
  const physics = new RAPIER.World({ x: 0, y: 0, z: 0 })
  installRapier(world, RAPIER, physics)
  const { doors } = addLevel(world, level)
  for (const { vertices, indices } of level.solids)
    physics.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices))
  for (const door of doors) addDoorCollider(world, door)
  physics.step()
  const run = (steps: number) => {
    for (let i = 0; i < steps; i++) {
      game.step(world, 0.1)
      physics.step()
    }
  }
  return { level, world, physics, door: doors[0], run }
}

test.each([
  ['y', 1],
  ['z', 100],
] as const)("on Rapier, a level's solids hide, block and bear, with %s up and %d units a metre", async (up, metre) => {
  const at = (x: number, y: number, z: number) =>
    (up === 'y' ? [x, y, z] : [x, -z, y]).map((n) => n * metre) as game.Vec3
  const { level, world, physics, door, run } = await build(glb([FLOOR, WALL, DOOR]), up, metre)
  const seesAcross = (x: number, height = 1) => game.isVisible(world, at(x, height, -2), at(x, height, 2))
  expect(seesAcross(-1), 'in the open').toBe(true)
  expect(seesAcross(0.5), 'at the door').toBe(false)
  expect(seesAcross(3), 'at the wall').toBe(false)
  expect(seesAcross(3, 4), 'over the wall').toBe(true)
  expect(game.isFree(world, at(3, 0, 0.4), 0.4 * metre)).toBe(false)
  expect(game.isFree(world, at(3, 0, 2), 0.4 * metre)).toBe(true)
  expect(game.findGround(world, at(3, 2, 2))).toEqual(near(at(3, 0, 2)))

  game.operateDoor(world, door, 'open')
  run(20)
  expect(seesAcross(0.5)).toBe(true)

  removeLevel(world, level)
  run(1)
  expect(physics.colliders.len()).toBe(level.solids.length)
})

test.each([
  ['rotate', 1],
  ['rotate', -1],
  ['slide', 1],
])("three.js draws a door where its collider is (%s, with its parent's x scaled by %d)", async (motion, mirror) => {
  const turned = [0, Math.sin(0.3), 0, Math.cos(0.3)]
  const house = { name: 'House', translation: [4, 3, 2], rotation: turned, scale: [mirror, 1, 1], children: [1] }
  const file = glb([house, { ...DOOR, extras: { motion } }])
  const { level, world, physics, door, run } = await build(file)
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(file).buffer, '')

  const node = await gltf.parser.getDependency('node', level.doors[0].node!.index)
  gltf.scene.attach(node)
  const closed = node.matrix.clone()
  const moved = new Matrix4()
  node.matrixAutoUpdate = false

  const middles = [0, 3, 20].map((steps) => {
    if (steps > 0) game.operateDoor(world, door, 'open')
    run(steps)
    game.getDoorTransform(world, door, moved.elements)
    node.matrix.multiplyMatrices(moved, closed)
    node.matrixWorldNeedsUpdate = true
    const drawn = new Box3().setFromObject(node).getCenter(new Vector3())
    const { x, y, z } = physics.getCollider(getDoorColliderHandle(world, door)!).translation()
    expect(drawn.toArray()).toEqual(near([x, y, z]))
    return drawn
  })
  expect(middles[0].distanceTo(middles[2])).toBeGreaterThan(0.6)
})
