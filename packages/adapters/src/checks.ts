import { is, type Check } from '@bitplay/core/plugin'

/** Tells an engine's objects apart, such as Colyseus's two rooms, by a method that each has. */
export function withMethod(method: string, expected: string): Check {
  return { expected, test: (value) => is.object.test(value) && typeof value[method] === 'function' }
}
