import { isTag } from '@bitplay/rules'

/** Reads a value as people type it. `expected` completes "x must be ..."; `parse` gives `undefined` for anything else. */
export interface Parser<Value> {
  readonly expected: string
  readonly parse: (value: unknown) => Value | undefined
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
const BOOLEANS = new Map([
  ...['true', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'no', '0'].map((word) => [word, false] as const),
])

/** Normalizes Unicode, since systems differ in how they store an accent. */
function parseText(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).normalize().trim() : undefined
}

function parseTag(value: unknown): string | undefined {
  const tag = parseText(value)
  return isTag(tag) && !/[,;]/.test(tag) ? tag : undefined
}

function parseBoolean(value: unknown): boolean | undefined {
  return typeof value === 'boolean' ? value : BOOLEANS.get(parseText(value)?.toLowerCase() ?? '')
}

function number(expected: string, test: (value: number) => boolean): Parser<number> {
  return {
    expected,
    parse(value) {
      const parsed = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value
      return typeof parsed === 'number' && Number.isFinite(parsed) && test(parsed) ? parsed : undefined
    },
  }
}

function parser<Value>(expected: string, parse: Parser<Value>['parse']): Parser<Value> {
  return { expected, parse }
}

/** The parsers that level files need. */
export const as = {
  text: parser('text', parseText),
  boolean: parser('true or false', parseBoolean),
  tag: parser('a tag such as "key.cellar"', parseTag),
  tags: parser('tags with commas between them', (value) => {
    const isList = Array.isArray(value) && value.every((word) => typeof word === 'string')
    const tags = parseText(isList ? value.join(',') : value)
      ?.split(/[\s,;]+/)
      .filter(Boolean)
    return tags?.every(isTag) ? tags : undefined
  }),
  team: parser('one word such as "red"', (value) => {
    const team = parseTag(value)?.toLowerCase()
    return team === undefined || team.startsWith('team.') ? team : `team.${team}`
  }),
  number: number('a number', () => true),
  coordinate: number('a number from -1e9 to 1e9', (value) => Math.abs(value) <= 1e9),
  size: number('a number from 0 to 1e9', (value) => value >= 0 && value <= 1e9),
  seconds: number('a number of seconds, such as 2.5', (value) => value >= 0 && value <= 1e9),
  // Anything much beyond a full turn was meant as degrees.
  radians: number('radians from -6.3 to 6.3, not degrees', (value) => Math.abs(value) <= 6.3),
  whole: number('a whole number of at least 0', (value) => value === value >>> 0),
  count: number('a whole number of at least 1', (value) => value > 0 && value === value >>> 0),
  oneOf: <const Choice extends string>(...choices: Choice[]): Parser<Choice> =>
    parser(`one of ${choices.map((choice) => `"${choice}"`).join(', ')}`, (value) =>
      choices.find((choice) => choice === parseText(value)?.toLowerCase()),
    ),
  either: <A, B>(a: Parser<A>, b: Parser<B>): Parser<A | B> =>
    parser(`${a.expected}, or ${b.expected}`, (value) => a.parse(value) ?? b.parse(value)),
}
