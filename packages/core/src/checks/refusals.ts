import { refuse, type Refusal } from '@bitplay/rules'
import { findFault, type Check } from './checks.ts'
import { mustBe, show } from './values.ts'

/** The refusals that any action can give. */
export type CoreReason = 'core.not-authority' | 'core.no-entity' | 'core.bad-argument'

/** What an action answers on a client. */
export const NOT_AUTHORITY: Refusal<'core.not-authority'> = Object.freeze(
  refuse('core.not-authority', 'Only the authority can do this; a client sends a request.'),
)

/** What an action answers for an entity that does not exist. */
export function noEntity(eid: unknown): Refusal<'core.no-entity'> {
  return refuse('core.no-entity', `Entity ${show(eid)} does not exist.`)
}

/** What an action answers for a `who` that has no character. */
export function noCharacter(who: number): Refusal<'core.no-character'> {
  return refuse('core.no-character', `Entity ${show(who)} is no character, and controls none.`)
}

/** `checkValue` for an action: the refusal for a bad argument, or `undefined` for a good one. */
export function refuseValue(name: string, value: unknown, check: Check): Refusal<'core.bad-argument'> | undefined {
  return check.test(value) ? undefined : refuse('core.bad-argument', mustBe(name, check.expected, value))
}

/** `checkOptions` for an action: the refusal for an unknown key or a bad value, or `undefined` for good options. */
export function refuseOptions(
  options: unknown,
  checks: Readonly<Record<string, Check>>,
): Refusal<'core.bad-argument'> | undefined {
  const fault = findFault(options, checks)
  return fault === undefined ? undefined : refuse('core.bad-argument', fault)
}
