/** Where a command writes, a line at a time. Control characters are shown, never obeyed. */
export interface Terminal {
  /** To standard output. */
  out(this: void, line: string): void
  /** To standard error. */
  err(this: void, line: string): void
}

/** One of the words that may follow `bitplay`. */
export interface Command {
  /** The lines of its `--help`. */
  readonly help: readonly string[]
  /** Takes the arguments after its name. The message of what it throws is all that the user sees. */
  run(args: string[], terminal: Terminal): Promise<void>
}
