import { is, mustBe, refuseOptions, type Check } from '@bitplay/core/plugin'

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
  if (!is.object.test(rule) || !is.json.test(rule)) return mustBe(path, 'plain data such as { type: "nearest" }', rule)
  const { type, requiredTags, fallback } = rule
  const checks = BUILT_IN_RULES.get(type)
  const refusal = checks ? refuseOptions(rule, checks) : refuseOptions({ type, requiredTags }, COMMON)
  if (refusal) return `${path}: ${refusal.message}`
  return checks && fallback !== undefined ? findRuleFault(fallback, `${path}.fallback`) : undefined
}

/** Throws, for a set-up call, if a rule is given and is bad. */
export function checkRule(call: string, rule: unknown): void {
  const fault = rule === undefined ? undefined : findRuleFault(rule)
  if (fault !== undefined) throw new Error(`${call}: ${fault}`)
}
