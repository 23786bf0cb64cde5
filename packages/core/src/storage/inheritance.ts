import type { Store } from './store.ts'
import type { PlainRow } from './values.ts'

/**
 * bitECS does not say when `IsA` copies a component from a live entity. Observers see only a bare add to the heir, a
 * get from the base, and a set of the heir to what that answered.
 */
export class InheritanceDetector {
  private heir = 0
  private base = 0

  constructor(private readonly store: Store) {}

  noteAdd(eid: number): void {
    this.heir = eid
    this.base = 0
  }

  noteGet(eid: number): void {
    this.base = eid
  }

  /** Whether this set is the last of those three. */
  endsWithSet(eid: number, values: PlainRow): boolean {
    const { store, heir, base } = this
    this.heir = 0
    if (eid !== heir || base === heir || !store.hasRows(base)) return false
    return Object.entries(store.read(base)).every(([name, value]) => Object.is(values[name], value))
  }
}
