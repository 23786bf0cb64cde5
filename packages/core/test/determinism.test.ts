import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { atan2, cos, random, randomInt, sin, type CoreOptions } from '@bitplay/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { newWorld } from './helpers.ts'

function draws(options: CoreOptions): number[] {
  const world = newWorld(options)
  return Array.from({ length: 3 }, () => random(world))
}

test("a seed gives alea's sequence, and each world without one gets its own", () => {
  // The first value that seedrandom documents for this seed.
  expect(draws({ seed: 'hello.' })[0]).toBe(0.4783254903741181)
  expect(draws({ seed: 1 })).toEqual(draws({ seed: '1' }))
  expect(draws({ seed: 1 })).not.toEqual(draws({ seed: 2 }))
  expect(draws({ seed: undefined })).not.toEqual(draws({ seed: undefined }))
})

test('randomInt gives each number below the count, and no other', () => {
  const world = newWorld()
  expect(new Set(Array.from({ length: 100 }, () => randomInt(world, 3)))).toEqual(new Set([0, 1, 2]))
  expect(() => randomInt(world, 0)).toThrow('count must be')
})

test('sin, cos and atan2 agree with Math', () => {
  const number = fc.integer({ min: -1e8, max: 1e8 }).map((n) => n / 1e6)
  const property = fc.property(number, number, (a, b) => {
    expect(sin(a)).toBeCloseTo(Math.sin(a), 13)
    expect(cos(a)).toBeCloseTo(Math.cos(a), 13)
    expect(atan2(a, b)).toBeCloseTo(Math.atan2(a, b), 14)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('quarter turns are exact', () => {
  const angles = [-1, 0, 1, 2].map((turns) => (turns * Math.PI) / 2)
  expect(angles.map(sin)).toEqual([-1, 0, 1, 0])
  expect(angles.map(cos)).toEqual([0, 1, 0, -1])
  expect(angles.map((angle) => atan2(sin(angle), cos(angle)))).toEqual(angles)
})

const PACKAGES = fileURLToPath(new URL('../..', import.meta.url))
const ENGINE_DEPENDENT = /\bMath\.(random|a?(sin|cos|tan)h?|atan2|exp|expm1|log\w*|hypot|pow|cbrt)\b|\*\*|\bDate\b/
/** The arena's folders that draw, and decide nothing. */
const ONLY_DRAWN = /^arena.src.web.(models|view)\b/
const COMMENTS_AND_STRINGS = /\/\*[^]*?\*\/|\/\/.*|'(\\.|[^'\\\n])*'|(?<=[\s(])`[^`$\n]*(?=\$)/g

/** The lines of code that match, as `file: line`. A line whose comment says "only drawn" is let through. */
function findInSources(pattern: RegExp, packages: string[]): string[] {
  const folders = packages.map((name) => join(name, 'src')).filter((folder) => existsSync(join(PACKAGES, folder)))
  const files = folders.flatMap((folder) =>
    readdirSync(join(PACKAGES, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  )
  return files
    .filter((file) => file.endsWith('.ts') && !ONLY_DRAWN.test(file))
    .flatMap((file) => {
      const source = readFileSync(join(PACKAGES, file), 'utf8').replace(/.*\/\/.*only drawn.*/gi, '')
      const lines = source.replace(COMMENTS_AND_STRINGS, '').split('\n')
      return lines.filter((line) => pattern.test(line)).map((line) => `${file}: ${line.trim()}`)
    })
}

test('no package computes state with a function on which engines disagree', () => {
  expect(findInSources(/\bMath\.sqrt\b/, ['core'])).not.toEqual([])
  expect(findInSources(ENGINE_DEPENDENT, readdirSync(PACKAGES))).toEqual([])
})

test("no published package calls query(), which would disturb its caller's loop", () => {
  const published = readdirSync(PACKAGES).filter((name) => name !== 'arena')
  expect(findInSources(/(?<![.\w])query\(/, published)).toEqual([])
})
