/**
 * Leaves out ever smaller stretches of `items`, for as long as the rest still fails. `attempt` gives the part of a list
 * that it needed to fail, or `undefined` if it passed.
 */
export async function shrink<Item>(
  items: readonly Item[],
  attempts: number,
  attempt: (items: readonly Item[]) => Promise<readonly Item[] | undefined>,
): Promise<void> {
  let [least, left] = [items, attempts]
  for (let size = Math.ceil(least.length / 2); size >= 1 && left > 0;) {
    const before = least.length
    for (let at = 0; at < least.length && left > 0; left--) {
      const smaller = await attempt(least.toSpliced(at, size))
      if (smaller) least = smaller
      else at += size
    }
    if (size === 1 && least.length === before) return
    size = Math.ceil(Math.min(size, least.length) / 2)
  }
}
