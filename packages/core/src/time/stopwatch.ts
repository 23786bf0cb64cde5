import { Hooks } from '../collections/hooks.ts'

/** Times the parts of a step, while anyone asks. No state depends on it. */
export class Stopwatch {
  readonly reports = new Hooks<(part: string, milliseconds: number) => void>()
  private startedAt = 0

  /** Ends a part, or without a name only begins the next. */
  lap(part?: string): void {
    const { list } = this.reports
    if (list.length === 0) return
    const milliseconds = performance.now() - this.startedAt
    if (part !== undefined && this.startedAt > 0) for (const report of list) report(part, milliseconds)
    this.startedAt = performance.now()
  }
}
