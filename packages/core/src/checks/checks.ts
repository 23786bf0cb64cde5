import { isTag, type Position, type Result } from '@bitplay/rules'
import { isJson } from './json.ts'
import { isPosition, isRecord, mustBe, show } from './values.ts'

/** What a value must be. `expected` completes the sentence "x must be ...". */
export interface Check {
  /** Such as `a number above 0`. */
  readonly expected: string
  /** Whether a value passes. */
  readonly test: (value: unknown) => boolean
  /** Whether an option must be given. Default false. */
  readonly required?: boolean
}

/** A check whose test also narrows the type. */
interface Guard<Value> extends Check {
  readonly test: (value: unknown) => value is Value
}

/** One check for each option, so that a new option without a check does not compile. */
export type Checks<Options> = { readonly [Key in keyof Options]-?: Check }

function check(expected: string, test: (value: unknown) => boolean): Check {
  return { expected, test, required: false }
}

function guard<Value>(expected: string, test: (value: unknown) => value is Value): Guard<Value> {
  return { expected, test, required: false }
}

function listOf(item: Check): Check {
  return check(`a list, each ${item.expected}`, (value) => Array.isArray(value) && Array.from(value).every(item.test))
}

function isResult(answer: unknown): answer is Result {
  if (!isRecord(answer)) return false
  const { ok, reason, message } = answer
  return ok === true || (ok === false && typeof reason === 'string' && typeof message === 'string')
}

const part = check(
  'plain data with a type, such as hasItem("key")',
  (value) => isRecord(value) && typeof value.type === 'string' && isJson(value),
)

function numberCheck(expected: string, test: (value: number) => boolean): Check {
  return check(expected, (value) => typeof value === 'number' && Number.isFinite(value) && test(value))
}

/** The common checks. Numbers are finite unless `orInfinity` says otherwise. */
export const is = {
  boolean: check('true or false', (value) => typeof value === 'boolean'),
  string: check('a string', (value) => typeof value === 'string'),
  name: check('a string that is not empty', (value) => typeof value === 'string' && value !== ''),
  tag: check('a tag such as "key.cellar"', isTag),
  tagOrEmpty: check('a tag such as "team.red", or ""', (value) => value === '' || isTag(value)),
  function: check('a function', (value) => typeof value === 'function'),
  object: guard<Record<string, unknown>>('an object', isRecord),
  json: check('plain JSON', isJson),
  result: guard<Result>('a result such as OK or refuse(...)', isResult),
  part,
  parts: listOf(part),
  position: guard<Position>('[x, y] or [x, y, z] of finite numbers', isPosition),
  number: numberCheck('a finite number', () => true),
  positive: numberCheck('a number above 0', (value) => value > 0),
  nonNegative: numberCheck('a number of at least 0', (value) => value >= 0),
  between: (min: number, max: number): Check =>
    numberCheck(`a number from ${min} to ${max}`, (value) => value >= min && value <= max),
  integer: (min: number, max: number): Check =>
    numberCheck(`a whole number from ${min} to ${max}`, (n) => Number.isInteger(n) && n >= min && n <= max),
  oneOf: (...choices: readonly unknown[]): Check =>
    check(`one of ${choices.map((choice) => show(choice)).join(', ')}`, (value) => choices.includes(value)),
  listOf,
  either: (a: Check, b: Check): Check =>
    check(`${a.expected}, or ${b.expected}`, (value) => a.test(value) || b.test(value)),
  orInfinity: (finite: Check): Check =>
    check(`${finite.expected}, or Infinity`, (value) => value === Infinity || finite.test(value)),
  required: (optional: Check): Check => ({ ...optional, required: true }),
}

/** What is wrong with an options object, if anything. */
export function findFault(options: unknown, checks: Readonly<Record<string, Check>>): string | undefined {
  const given = options === undefined ? {} : options
  if (!isRecord(given)) return mustBe('the options', 'an object', given)
  for (const key in given) {
    if (!Object.hasOwn(checks, key)) return `unknown option ${show(key)}; known: ${Object.keys(checks).join(', ')}`
  }
  for (const key in checks) {
    const { expected, test, required } = checks[key]
    if (given[key] === undefined ? required : !test(given[key])) return mustBe(key, expected, given[key])
  }
  return undefined
}

/** Throws for an unknown key or a bad value in the options of a set-up call. */
export function checkOptions<Options extends object>(
  call: string,
  options: Options | undefined,
  checks: Checks<Options>,
): void {
  const fault = findFault(options, checks)
  if (fault !== undefined) throw new Error(`${call}: ${fault}`)
}

/** Throws for one bad argument of a set-up call. */
export function checkValue(call: string, name: string, value: unknown, { expected, test }: Check): void {
  if (!test(value)) throw new Error(`${call}: ${mustBe(name, expected, value)}`)
}

/** Frozen settings: the defaults, overlaid with each given value that is not `undefined`. Lists are copied. */
export function withDefaults<Settings extends object>(
  defaults: Settings,
  given: Partial<NoInfer<Settings>> = {},
): Readonly<Settings> {
  const present = Object.entries(given).filter(([, value]) => value !== undefined)
  const entries = [...Object.entries(defaults), ...present]
  const copies = entries.map(([key, value]) => [key, Array.isArray(value) ? Object.freeze([...value]) : value])
  return Object.freeze(Object.fromEntries(copies) as Settings)
}
