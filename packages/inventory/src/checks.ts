import { freezeJson, is, mustBe, type Check } from '@bitplay/core/plugin'
import type { Traits } from '@bitplay/rules'

/** Shared by all that has no traits, so that comparing those is one test of identity. */
export const NO_TRAITS: Traits = Object.freeze({})

/** What the `count` column holds. */
const MAX_COUNT = 0xffffffff

export function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 1 && (value as number) <= MAX_COUNT
}

export const COUNT: Check = is.integer(1, MAX_COUNT)

/** Below this range a weight would round to nothing; above it, its millionths would stop being exact. */
export const WEIGHT: Check = is.either(is.oneOf(0), is.between(1e-6, 1e9))

export const MAX_SLOTS = 0xffff

export const SLOTS: Check = is.integer(0, MAX_SLOTS)

const CELLS = is.listOf(is.integer(1, MAX_SLOTS))

/** Of an item or a grid. */
export const SIZE: Check = {
  expected: `[width, height] in whole cells, of at most ${MAX_SLOTS} in all`,
  test(value) {
    const sides = value as number[]
    return CELLS.test(value) && sides.length === 2 && sides[0] * sides[1] <= MAX_SLOTS
  },
}

export const TAGS: Check = is.listOf(is.tag)

/** For the actions whose only option is `partial`. */
export const PARTIAL_CHECKS = { partial: is.boolean }

/** An object whose keys and values each pass a test. */
export function recordOf(expected: string, isKey: (key: string) => boolean, value: Check): Check {
  return {
    expected,
    test: (given) =>
      is.object.test(given) && Object.entries(given).every(([key, each]) => isKey(key) && value.test(each)),
  }
}

export const TRAITS: Check = {
  expected: 'an object of plain JSON',
  test: (value) => is.object.test(value) && is.json.test(value),
}

/** Checked traits as a column holds them. */
export function storedTraits(traits: Traits | undefined): Traits {
  if (traits === undefined || traits === NO_TRAITS) return NO_TRAITS
  const frozen = freezeJson(traits, 'traits')
  return Object.keys(frozen).length === 0 ? NO_TRAITS : frozen
}

/** For `validate`: a `data` field takes any JSON, but traits are an object. */
export function validateTraits({ traits }: { traits: unknown }): string | undefined {
  return is.object.test(traits) ? undefined : mustBe('traits', TRAITS.expected, traits)
}

/** For `validate`, on a stack or a pickup. */
export function validateItems(values: { item: string; traits: unknown }): string | undefined {
  return values.item === '' ? mustBe('item', is.tag.expected, '') : validateTraits(values)
}
