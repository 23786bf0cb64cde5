/** Sums of steps such as 1/60 miss a round latency by a rounding error, which must not cost a whole step. */
const SLACK = 1e-9

/** One direction of a link. A message waits for those before it, so late ones make the others bunch up. */
export class Lane {
  /** The bytes that have been sent, whether or not they arrived. */
  bytes = 0
  private readonly queue: { message: Uint8Array; due: number }[] = []
  private isCut = false

  constructor(private readonly receive: (message: Uint8Array) => void) {}

  get length(): number {
    return this.queue.length
  }

  send(message: Uint8Array, due: number): void {
    this.bytes += message.length
    if (!this.isCut) this.queue.push({ message, due })
  }

  /** Delivers what is due by `time`, and says whether that was anything. */
  deliver(time: number): boolean {
    let delivered = false
    for (; this.queue.length > 0 && this.queue[0].due <= time + SLACK; delivered = true)
      this.receive(this.queue.shift()!.message)
    return delivered
  }

  /** Loses what is on its way, and all that follows. */
  cut(): void {
    this.isCut = true
    this.queue.length = 0
  }
}
