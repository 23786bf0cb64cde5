import { installRapier } from '@bitplay/adapters/rapier'
import * as game from '@bitplay/gameplay'
import { addLevel, removeLevel, type AddLevelOptions } from '@bitplay/levels'
import RAPIER from '@dimforge/rapier3d-compat'
import { createWorld } from 'bitecs'
import fc from 'fast-check'
import { beforeAll, describe, expect, test } from 'vitest'
import { readScene, scene } from './scenes.ts'

const box = (translation: number[], scale: number[]) => ({ mesh: 0, translation, scale })
const YARD = [
  box([-10, -1, -10], [10, 1, 20]),
  box([0, -1, -10], [10, 1, 20]),
  box([2, 0, -1], [0.05, 2, 2]),
  box([-8, 0, -8], [4, 4, 4]),
  box([-8, 4, -8], [4, 4, 4]),
  box([5, 1.5, 5], [3, 0.2, 3]),
  box([-5, 0, 5], [2, 0.25, 2]),
]

beforeAll(() => RAPIER.init())

describe.each([
  ['y', 1],
  ['z', 100],
] as const)('with %s up and %d units a metre', (up, metre) => {
  const at = (x: number, y: number, z: number): game.Vec3 =>
    up === 'y' ? [x * metre, y * metre, z * metre] : [x * metre, -z * metre, y * metre]
  const high = up === 'y' ? 1 : 2

  async function build(nodes = YARD, options: AddLevelOptions = { solids: true }) {
    const { level } = await readScene(scene(nodes), { up, scale: metre })
    const world = createWorld()
    game.installGameplay(world, { core: { up, unitsPerMetre: metre } })
    addLevel(world, level, options)
    const ray = (from: game.Vec3, to: game.Vec3) => (game.castRay(world, from, to)?.distance ?? Infinity) / metre
    const room = (position: game.Vec3) => game.hasRoom(world, position, 0.4 * metre)
    return { world, level, ray, room }
  }

  test('solids block only when asked to, and go with their level', async () => {
    const line = [at(0, 1, 0), at(4, 1, 0)] as const
    expect(game.isVisible((await build(YARD, {})).world, ...line)).toBe(true)
    const { world, level } = await build()
    expect(game.isVisible(world, ...line)).toBe(false)
    expect(() => game.transact(world, () => removeLevel(world, level) && JSON.parse(''))).toThrow(SyntaxError)
    expect(game.isVisible(world, ...line)).toBe(false)
    removeLevel(world, level)
    expect(game.isVisible(world, ...line)).toBe(true)
  })

  test('lines pass over a wall, and along a floor and its seams', async () => {
    const { world, ray } = await build()
    expect(game.isVisible(world, at(0, 3, 0), at(4, 3, 0))).toBe(true)
    expect(game.isVisible(world, at(-3, 0, 3), at(4, 0, 3))).toBe(true)
    expect(game.isVisible(world, at(-3, 0, 0), at(4, 0, 0))).toBe(false)
    expect(ray(at(-3, 0, 0), at(4, 0, 0))).toBeCloseTo(5)
  })

  test('a ray leaves a surface, but never passes one, wherever its flight is cut', async () => {
    const { ray } = await build()
    expect(ray(at(2, 1, 0), at(0, 1, 0))).toBe(Infinity)
    expect(ray(at(2, 1, 0), at(2.02, 1, 0))).toBe(0)
    expect(ray(at(1, 0, 0), at(1, -0.5, 0))).toBe(0)
    for (const cut of [1.99, 1.998, 1.9995, 2, 2.0005]) {
      const first = ray(at(0, 1, 0), at(cut, 1, 0))
      expect(first < Infinity ? first : cut + ray(at(cut, 1, 0), at(9, 1, 0))).toBeCloseTo(1.999, 4)
    }
  })

  test('there is room on a kerb, but not by a wall, under a low roof or deep in a block', async () => {
    const { room } = await build()
    expect([at(1.6, 0, 0), at(-4, 0, 6), at(6, 1.7, 6)].map(room)).toEqual([true, true, true])
    expect([at(1.7, 0, 0), at(6, 0, 6), at(-6, 0, -6), at(-6, 5, -6.5)].map(room)).toEqual([false, false, false, false])
    const small = await build(YARD, { solids: { height: 1.2 * metre, stepHeight: 0.1 * metre } })
    expect([at(6, 0, 6), at(-4, 0, 6)].map(small.room)).toEqual([true, false])
  })

  test('the ground is the nearest storey below, and there is none past the edge', async () => {
    const { world } = await build()
    const ground = (position: game.Vec3) => game.findGround(world, position)?.[high]
    expect([at(6, 1e9, 6), at(6, 1, 6), at(0, 0, 0), at(11, 1, 0), at(1, -9, 1)].map(ground)).toEqual([
      expect.closeTo(1.7 * metre, 4),
      0,
      0,
      undefined,
      undefined,
    ])
    expect(game.findGround((await build([])).world, at(1, 2, 3))).toEqual(at(1, 2, 3))
  })

  test('among tumbled slabs, the answers are those of Rapier', async () => {
    const numbers = fc.sample(fc.noBias(fc.nat(1e6)), { seed: 1, numRuns: 12_000 })
    const next = (least: number, most: number) => least + ((most - least) * numbers.pop()!) / 1e6
    const slabs = Array.from({ length: 150 }, () => ({
      ...box([next(-15, 15), next(-3, 3), next(-15, 15)], [next(1, 5), next(0.05, 0.5), next(1, 5)]),
      rotation: [next(-1, 1), next(-1, 1), next(-1, 1), next(-1, 1)],
    }))
    const { world, level, ray } = await build(slabs)
    const [twin, physics] = [createWorld(), new RAPIER.World({ x: 0, y: 0, z: 0 })]
    game.installGameplay(twin, { core: { up, unitsPerMetre: metre } })
    installRapier(twin, RAPIER, physics)
    for (const { vertices, indices } of level.solids)
      physics.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices))
    physics.step()
    const counts = { seen: 0, free: 0, rays: 0 }
    for (let i = 0; i < 1000; i++) {
      const [from, to] = [0, 1].map(() => at(next(-15, 15), next(-4, 4), next(-15, 15)))
      const radius = next(0.3, 0.7) * metre
      const [ours, theirs] = [world, twin].map((one) => ({
        seen: game.isVisible(one, from, to),
        free: game.hasRoom(one, from, radius),
        ground: (game.findGround(one, from)?.[high] ?? Infinity) / metre,
      }))
      expect(ours).toEqual({ ...theirs, ground: expect.closeTo(theirs.ground, 2) })
      counts.seen += Number(ours.seen)
      counts.free += Number(ours.free)
      // The two differ on purpose for a ray that begins within a centimetre of a surface.
      if (
        !game.hasRoom(
          world,
          from.map((n, k) => n - (k === high ? 0.6 * metre : 0)),
          0.1 * metre,
        )
      )
        continue
      expect(ray(from, to)).toBeCloseTo((game.castRay(twin, from, to)?.distance ?? Infinity) / metre, 2)
      counts.rays++
    }
    for (const count of Object.values(counts)) expect(Math.min(count, 1000 - count)).toBeGreaterThan(100)
  })
})

test('a bad option or solid is named, and the level can still be added', async () => {
  const { level } = await readScene(scene(YARD))
  const world = createWorld()
  game.installGameplay(world)
  const add =
    (solids: unknown, given = level) =>
    () =>
      addLevel(world, given, { solids } as never)
  expect(add('yes')).toThrow('solids must be true, false or an object')
  expect(add({ height: 0 })).toThrow('height must be')
  expect(add(true, JSON.parse(JSON.stringify(level)))).toThrow('solids[0].vertices must be a Float32Array')
  expect(add(true, { ...level, solids: [{ ...level.solids[0], indices: Uint32Array.of(0, 1, 8) }] })).toThrow(
    'solids[0].indices',
  )
  expect(add(true)).not.toThrow()
})
