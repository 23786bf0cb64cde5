import { isFree, isVisible } from '@bitplay/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { map, objects, tiles, worldOf } from './maps.ts'

type Point = [number, number]

const drawn = (...rows: string[]) => worldOf(map([tiles('collision', rows)]))

test('a line that touches a corner or runs along a face is clear', async () => {
  const world = await drawn('#.', '.#')
  expect(isVisible(world, [8, 24], [24, 8])).toBe(true)
  expect(isVisible(world, [-8, 16], [40, 16])).toBe(true)
  expect(isVisible(world, [8, 24], [24, 7.99])).toBe(false)
})

test('a line along the seam between two walls is blocked', async () => {
  expect(isVisible(await drawn('##'), [16, -8], [16, 24])).toBe(false)
  expect(isVisible(await drawn('#', '#'), [24, 16], [-8, 16])).toBe(false)
  expect(isVisible(await drawn('#-'), [16, -8], [16, 24])).toBe(true)
})

test('nobody sees over a full wall, and a low one blocks standing only', async () => {
  const world = await drawn('.#.', '.-.')
  expect(isVisible(world, [8, 8, 1000], [40, 8, 1000])).toBe(false)
  expect(isVisible(world, [8, 24], [40, 24])).toBe(true)
  expect(isFree(world, [8, 24], 8)).toBe(true)
  expect(isFree(world, [8, 24], 8.01)).toBe(false)
})

test('a turned rectangle and a dented polygon block where they are drawn', async () => {
  const polygon = [
    [0, 0],
    [30, 0],
    [30, 10],
    [10, 10],
    [10, 30],
    [0, 30],
  ].map(([x, y]) => ({ x, y }))
  const world = await worldOf(map([objects('walls', [{ polygon }, { x: 100, width: 40, height: 2, rotation: 45 }])]))
  expect(isFree(world, [5, 5], 1), "the L's corner").toBe(false)
  expect(isFree(world, [25, 5], 1), 'one arm').toBe(false)
  expect(isFree(world, [5, 25], 1), 'the other arm').toBe(false)
  expect(isFree(world, [15, 15], 1), 'between the arms').toBe(true)
  expect(isFree(world, [114, 15], 1), 'on the rectangle').toBe(false)
  expect(isFree(world, [125, 5], 1), 'beside the rectangle').toBe(true)
  expect(isVisible(world, [-5, -5], [15, 15])).toBe(false)
  expect(isVisible(world, [100, 10], [120, 30])).toBe(true)
  expect(isVisible(world, [100, 10], [120, 10])).toBe(false)
})

test('walls far apart need no vast grid', async () => {
  const world = await worldOf(
    map([
      objects('walls', [
        { width: 8, height: 8 },
        { x: 9e8, y: 9e8, width: 8, height: 8 },
      ]),
    ]),
  )
  expect(isVisible(world, [9e8 - 4, 9e8 + 4], [9e8 + 12, 9e8 + 4])).toBe(false)
  expect(isVisible(world, [20, 20], [8e8, 8e8])).toBe(true)
})

/** Cuts the line at every grid line. A piece is blocked if there is wall all round its middle. */
function isVisibleByBruteForce(rows: string[], [x, y]: Point, [toX, toY]: Point) {
  const lines = Array.from({ length: 7 }, (_, i) => i * 16)
  const cuts = lines.flatMap((line) => [(line - x) / (toX - x), (line - y) / (toY - y)]).filter((t) => t > 0 && t < 1)
  const ends = [...new Set([0, ...cuts, 1])].sort((a, b) => a - b)
  return ends.slice(1).every((end, i) => {
    const t = (ends[i] + end) / 2
    const isWall = (dx: number, dy: number) =>
      rows[Math.floor((y + (toY - y) * t + dy) / 16)]?.[Math.floor((x + (toX - x) * t + dx) / 16)] === '#'
    return ![-1e-6, 1e-6].every((dx) => isWall(dx, -1e-6) && isWall(dx, 1e-6))
  })
}

function isFreeByBruteForce(rows: string[], [x, y]: Point, radius: number) {
  const gap = (at: number, cell: number) => Math.max(0, cell * 16 - at, at - cell * 16 - 16)
  return rows.every((line, row) =>
    line.split('').every((sign, column) => sign === '.' || Math.hypot(gap(x, column), gap(y, row)) >= radius),
  )
}

test('the grid agrees with looking at every tile, at any scale and either way up', async () => {
  const row = fc.string({ unit: fc.constantFrom('.', '.', '.', '#', '#', '-'), minLength: 6, maxLength: 6 })
  const coordinate = fc.oneof(
    fc.integer({ min: -2, max: 14 }).map((n) => n * 8),
    fc.integer({ min: -40, max: 140 }),
  )
  const point = fc.tuple(coordinate, coordinate)
  const query = fc.record({ from: point, to: point, radius: fc.integer({ min: 1, max: 20 }) })
  const queries = fc.array(query, { minLength: 80, maxLength: 80 })
  const layout = fc.record({ scale: fc.constantFrom(1, 0.1, 1 / 3), up: fc.constantFrom('y' as const, 'z' as const) })
  const agrees = fc.asyncProperty(
    fc.array(row, { minLength: 6, maxLength: 6 }),
    layout,
    queries,
    async (rows, { scale, up }, asked) => {
      const world = await worldOf(map([tiles('collision', rows)]), { scale, up })
      const at = ([x, y]: Point) => (up === 'z' ? [x * scale, y * scale, 5] : [x * scale, 5, y * scale])
      for (const { from, to, radius } of asked.filter((line) => String(line.from) !== String(line.to))) {
        expect(isVisible(world, at(from), at(to))).toBe(isVisibleByBruteForce(rows, from, to))
        expect(isFree(world, at(from), radius * scale)).toBe(isFreeByBruteForce(rows, from, radius))
      }
    },
  )
  await fc.assert(agrees, { seed: 7, numRuns: 80, endOnFailure: true })
})

test('a wall with a corner drawn twice blocks where it is drawn, and so does the next', async () => {
  const polygon = [
    [0, 0],
    [16, 0],
    [16, 0],
    [16, 16],
    [0, 16],
  ].map(([x, y]) => ({ x, y }))
  const world = await worldOf(map([objects('walls', [{ polygon }, { x: 32, width: 16, height: 16 }])]))
  const clearColumns = [8, 24, 40, 56].filter((x) => isVisible(world, [x, -8, 0], [x, 24, 0]))
  expect(clearColumns).toEqual([24, 56])
})
