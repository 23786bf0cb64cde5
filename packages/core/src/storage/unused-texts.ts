import type { CoreState } from '../core-state.ts'

const LEAST_NEW_TEXTS = 256

/** Forgets the strings that no `text` column holds any more, such as the ids of players who have left. */
export class TextCollector {
  /** Unused at the last look. They go at the next, by when no queued hit or unsent update can still name them. */
  private unused = new Set<number>()
  private nextLook = LEAST_NEW_TEXTS

  constructor(private readonly core: CoreState) {}

  /** Runs between steps. It looks so seldom that each new string pays for a few reads. */
  collect(): void {
    const { tags, epochs } = this.core
    if (tags.names.length < this.nextLook) return
    const unused = this.findUnused()
    for (const id of this.unused) if (unused.delete(id)) tags.forget(id)
    this.unused = unused
    this.nextLook = tags.names.length + Math.max(LEAST_NEW_TEXTS, epochs.length >> 3)
  }

  private findUnused(): Set<number> {
    const unused = new Set(this.core.tags.forgettable)
    for (const { has, columns } of this.core.stores) {
      for (const column of columns.filter(({ field }) => field.kind === 'text')) {
        unused.delete(column.initial as number)
        for (let row = 0; row < has.length; row++) if (has[row] === 1) unused.delete(column.get(row) as number)
      }
    }
    return unused
  }
}
