import * as game from '@bitplay/gameplay'
import { addLevel } from '@bitplay/levels'
import { createWorld, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { map, objects, read, tiles, worldOf } from './maps.ts'

const distanceTo = (world: World, from: number[], to: number[]) => game.castRay(world, from, to)?.distance

/** A world that knows only another's sight, which core has to bisect. */
function bisecting(world: World): World {
  const other = createWorld()
  game.installCore(other)
  game.addObstacles(other, { isVisible: (from, to) => game.isVisible(world, from, to) })
  return other
}

test('a ray passes a low wall, and stops at the face of a full one or the mouth of a seam', async () => {
  const world = await worldOf(map([tiles('collision', ['.-##', '...#'])]))
  expect(distanceTo(world, [8, 8], [100, 8])).toBeCloseTo(24)
  expect(distanceTo(world, [8, 16], [100, 16])).toBeCloseTo(40)
  expect(distanceTo(world, [8, 8], [32, 8])).toBeUndefined()
  expect(distanceTo(world, [40, 8], [0, 8])).toBe(0)
  expect(distanceTo(world, [8, 8, 0], [56, 8, 36]), 'height counts for the distance').toBeCloseTo(30)
})

test('a ray hits a near wall that stands in the box of a far one', async () => {
  const walls = [
    { width: 200, height: 2, rotation: 45 },
    { x: 50, y: 90, width: 4, height: 20 },
  ]
  expect(distanceTo(await worldOf(map([objects('walls', walls)])), [0, 100], [200, 100])).toBeCloseTo(50)
})

test("a ray hits a shut door, also if it ends in the door's panel", async () => {
  const { level } = await read(map([objects('things', [{ type: 'door', x: 16, y: 16, width: 16, height: 4 }])]))
  const world = createWorld()
  game.installGameplay(world, { core: { up: level.up, unitsPerMetre: 16 } })
  const [door] = addLevel(world, level).doors
  const face = 18 - level.doors[0].size.thickness / 2
  expect(distanceTo(world, [24, 0], [24, 40])).toBeCloseTo(face)
  expect(distanceTo(world, [24, 0], [24, 18])).toBeCloseTo(face)
  expect(distanceTo(world, [24, 18], [24, 0])).toBe(0)
  expect(game.isVisible(world, [24, 0], [24, 18])).toBe(true)
  game.operateDoor(world, door, 'open')
  game.step(world, 5)
  expect(distanceTo(world, [24, 0], [24, 40])).toBeUndefined()
})

test('a ray stops where bisecting isVisible does, among tiles and turned walls, either way up', async () => {
  const row = fc.string({ unit: fc.constantFrom('.', '.', '.', '.', '#', '-'), minLength: 6, maxLength: 6 })
  const coordinate = fc.oneof(
    fc.integer({ min: -2, max: 14 }).map((n) => n * 8),
    fc.integer({ min: -40, max: 140 }),
  )
  const [width, height, rotation] = [120, 8, 359].map((max) => fc.integer({ min: 1, max }))
  const point = fc.tuple(coordinate, coordinate, coordinate)
  const layout = fc.record({
    rows: fc.array(row, { minLength: 6, maxLength: 6 }),
    walls: fc.array(fc.record({ x: coordinate, y: coordinate, width, height, rotation }), { maxLength: 4 }),
    up: fc.constantFrom('y' as const, 'z' as const),
    lines: fc.array(fc.tuple(point, point), { minLength: 50, maxLength: 50 }),
  })
  let hits = 0
  const agrees = fc.asyncProperty(layout, async ({ rows, walls, up, lines }) => {
    const world = await worldOf(map([tiles('collision', rows), objects('walls', walls)]), { up })
    const slow = bisecting(world)
    for (const [from, to] of lines) {
      const bisected = distanceTo(slow, from, to) ?? -1
      if (bisected >= 0) hits++
      expect(distanceTo(world, from, to) ?? -1).toBeCloseTo(bisected, 4)
    }
  })
  await fc.assert(agrees, { seed: 7, numRuns: 60, endOnFailure: true })
  expect(hits).toBeGreaterThan(1000)
})
