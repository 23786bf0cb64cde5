import { findFault, is, isJson, isRecord, mustBe, type Check } from '@bitplay/core/internal'

const COMMON = { type: is.required(is.name), requiredTags: is.listOf(is.tag) }

/** The options of each rule type that bitplay brings. */
export const BUILT_IN_RULES: ReadonlyMap<unknown, Record<string, Check>> = new Map<unknown, Record<string, Check>>([
  ['nearest', { ...COMMON, minDistance: is.nonNegative }],
  ['random', COMMON],
  ['lastUsed', { ...COMMON, fallback: is.object }],
  ['safest', COMMON],
])

/** What is wrong with a rule, if anything. A game's own type may be defined later, and may have any other key. */
export function findRuleFault(rule: unknown, path = 'rule'): string | undefined {
  if (!isRecord(rule) || !isJson.test(rule)) return mustBe(path, 'plain data such as { type: "nearest" }', rule)
  const { type, requiredTags, fallback } = rule
  const checks = BUILT_IN_RULES.get(type)
  const fault = checks ? findFault(rule, checks) : findFault({ type, requiredTags }, COMMON)
  if (fault !== undefined) return `${path}: ${fault}`
  return checks && fallback !== undefined ? findRuleFault(fallback, `${path}.fallback`) : undefined
}

/** Throws, for a set-up call, if a rule is given and is bad. */
export function checkRule(call: string, rule: unknown): void {
  const fault = rule === undefined ? undefined : findRuleFault(rule)
  if (fault !== undefined) throw new Error(`${call}: ${fault}`)
}
