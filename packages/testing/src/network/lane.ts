/** Sums of steps such as 1/60 miss a round latency by a rounding error, which must not cost a whole step. */
const SLACK = 1e-9

/** One direction of a link. A message waits for those before it, so late ones make the others bunch up. */
export class Lane {
  /** The bytes that have been sent, whether or not they arrived. */
  bytes = 0
  private readonly queue: { deliver: () => void; due: number }[] = []
  private isCut = false

  get length(): number {
    return this.queue.length
  }

  send(size: number, due: number, deliver: () => void): void {
    this.bytes += size
    if (!this.isCut) this.queue.push({ deliver, due })
  }

  /** Delivers what is due by `time`, and says whether that was anything. */
  deliver(time: number): boolean {
    let delivered = false
    for (; this.queue.length > 0 && this.queue[0].due <= time + SLACK; delivered = true) this.queue.shift()!.deliver()
    return delivered
  }

  /** Loses what is on its way, and all that follows. */
  cut(): void {
    this.isCut = true
    this.queue.length = 0
  }
}
