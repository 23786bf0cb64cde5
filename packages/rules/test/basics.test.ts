import {
  areSameTeam,
  distanceBetween,
  hasAllTags,
  isRefusal,
  isTag,
  matchesTag,
  OK,
  refuse,
  relationBetween,
  roundTime,
} from '@bitplay/rules'
import fc from 'fast-check'
import { expect, test } from 'vitest'

test('a tag is words joined by single dots', () => {
  expect(['key', 'key.cellar-2.spare', 'ключ.é'].filter((tag) => !isTag(tag))).toEqual([])
  expect(['', '.', 'key.', '.key', 'a..b', 'a b', 'key\n', 1, null].filter(isTag)).toEqual([])
})

test("a tag matches another exactly when it begins with all of that one's words", () => {
  const words = fc.array(fc.constantFrom('key', 'key2', 'k'), { minLength: 1, maxLength: 3 })
  const property = fc.property(words, words, (tag, parent) => {
    expect(matchesTag(tag.join('.'), parent.join('.'))).toBe(parent.every((word, i) => tag[i] === word))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('each required tag needs a match', () => {
  expect(hasAllTags(['key.cellar', 'heavy'], ['key', 'heavy'])).toBe(true)
  expect(hasAllTags(['key', 'heavy'], ['key.cellar', 'heavy'])).toBe(false)
  expect(hasAllTags([], [])).toBe(true)
})

test('a refusal carries its reason, and nothing else passes for one', () => {
  const refusal = refuse('locks.locked', 'It is locked.')
  expect(refusal).toEqual({ ok: false, reason: 'locks.locked', message: 'It is locked.' })
  expect([refusal, OK, false, null, undefined, {}, { ok: 0 }].filter(isRefusal)).toEqual([refusal])
  expect(Object.isFrozen(OK)).toBe(true)
})

test.each([
  ['team.red', 'team.red', 'friendly'],
  ['team.red', 'team.blue', 'hostile'],
  ['team.red', 'team.red.scouts', 'hostile'],
  ['team.red', '', 'hostile'],
  ['', '', 'hostile'],
  ['team.red', 'team.neutral', 'neutral'],
  ['', 'team.neutral', 'neutral'],
  ['team.neutral', 'team.neutral', 'friendly'],
])('"%s" and "%s" are %s, both ways', (a, b, relation) => {
  expect(relationBetween(a, b)).toEqual(relation)
  expect(relationBetween(b, a)).toEqual(relation)
  expect(areSameTeam(a, b)).toBe(relation === 'friendly')
})

test('rounded stamps add up as whole microseconds do', () => {
  expect(roundTime(0.1 + 0.2)).toBe(0.3)
  expect(roundTime(Infinity)).toBe(Infinity)
  const micros = fc.maxSafeNat().map((n) => n % 1e14)
  const property = fc.property(micros, micros, (a, b) => roundTime(a / 1e6 + b / 1e6) === (a + b) / 1e6)
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('distance takes 2D positions and typed arrays', () => {
  expect(distanceBetween([1, 1], [4, 5])).toBe(5)
  expect(distanceBetween([0, 0], new Float32Array([2, -3, 6]))).toBe(7)
})
