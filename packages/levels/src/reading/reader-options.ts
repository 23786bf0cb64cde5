import { is } from '@bitplay/core/plugin'
import { KINDS, OPTIONAL_KINDS } from './kinds.ts'

const KIND = is.oneOf(...KINDS)

/** The checks of the options that every reader has. */
export const READER_CHECKS = {
  name: is.name,
  file: is.name,
  names: {
    expected: `an object such as { hero: "start" }, with each value ${KIND.expected}`,
    test: (names: unknown): boolean =>
      is.object.test(names) && Object.entries(names).every(([name, kind]) => name.trim() !== '' && KIND.test(kind)),
  },
  find: is.listOf(is.oneOf(...OPTIONAL_KINDS)),
  scale: is.between(1e-9, 1e9),
  up: is.oneOf('y', 'z'),
  resolve: is.function,
}

/** The name of a level that has none of its own: its file's, without folder and ending. */
export function defaultName(file = ''): string {
  const base = file.split(/[\\/]/).at(-1)!
  return base.replace(/\.[^.]*$/, '').normalize() || 'level'
}
