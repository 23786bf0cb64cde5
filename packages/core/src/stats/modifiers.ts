import { isTag } from '@bitplay/rules'
import { findFault, is, type Check, type Checks } from '../checks/checks.ts'
import { isRecord } from '../checks/values.ts'

/** A change to a stat. All additions come first, and then all factors. */
export interface StatModifier {
  /** Default 0. */
  readonly add?: number
  /** At least 0. Default 1. */
  readonly multiply?: number
}

/** What an item or an effect does to stats, by stat. A plain number is an addition. */
export type StatModifiers = Readonly<Record<string, number | StatModifier>>

/** One thing's share in a stat. */
export interface StatTerm extends Required<StatModifier> {
  /** Such as the id of an equipped item, or the tag of an effect. */
  readonly name: string
}

/** What a source gives: an addition, with 0 for nothing; a modifier; or a term for each of several things. */
export type StatAnswer = number | StatModifier | readonly StatTerm[]

const CHECKS: Checks<StatModifier> = { add: is.number, multiply: is.nonNegative }

/** The check for `StatModifiers`. */
export const STAT_MODIFIERS: Check = {
  expected: 'a number or { add, multiply } for each tag, such as { armour: 5, speed: { multiply: 0.7 } }',
  test: (value) =>
    isRecord(value) &&
    Object.entries(value).every(
      ([stat, given]) => isTag(stat) && (is.number.test(given) || (isRecord(given) && !findFault(given, CHECKS))),
    ),
}

/** One entry of `StatModifiers`, with its defaults filled in. */
export function toStatTerm(name: string, given: number | StatModifier): StatTerm {
  const { add = 0, multiply = 1 } = typeof given === 'number' ? { add: given } : given
  return { name, add, multiply }
}
