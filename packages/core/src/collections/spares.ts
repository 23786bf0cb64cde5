/**
 * Reusable buffers for work that runs users' callbacks. One that is taken is the caller's alone, so a check inside
 * such a callback gets another. One that a throw loses is simply replaced.
 */
export class Spares<Buffer> {
  private readonly idle: Buffer[] = []

  constructor(private readonly create: () => Buffer) {}

  /** The one that was last given back, or else a new one. */
  take(): Buffer {
    return this.idle.pop() ?? this.create()
  }

  /** Call it when you have done with one. */
  giveBack(buffer: Buffer): void {
    this.idle.push(buffer)
  }
}
