/** The latest time that may be stored, in seconds. Past it the clock no longer tells microseconds apart. */
export const MAX_TIME = 8e9

/** The order in which tables, fields and events are written, so that the order of declaration changes no byte. */
export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1
}
