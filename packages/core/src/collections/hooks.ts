const NONE: readonly never[] = []

/** Callbacks that stack, in the order they were added. */
export class Hooks<Hook> {
  /** Replaced on every change, so a hook may add or remove hooks while a loop runs over the old list. */
  list: readonly Hook[] = NONE
  /** Boxed, so that removing one of two equal hooks takes out the right one. */
  private entries: readonly { hook: Hook }[] = NONE

  /** Returns the function that removes the hook again. */
  add(hook: Hook): () => void {
    const entry = { hook }
    this.replace(this.entries.concat(entry))
    return () => this.replace(this.entries.filter((other) => other !== entry))
  }

  private replace(entries: { hook: Hook }[]): void {
    this.entries = entries
    this.list = entries.map(({ hook }) => hook)
  }
}
