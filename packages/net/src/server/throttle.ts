import type { ByteWriter } from '@bitplay/codec'
import { getTime } from '@bitplay/core'
import { LinkFault } from '../endpoint.ts'
import type { NetState } from '../state.ts'
import { other, PROBE } from '../wire/messages.ts'

/** Holds one client to the limits: how often it sends, and how far behind it is in reading. */
export class Throttle {
  private allowance: number
  private refilledAt: number
  private sent = 0
  /** How many of the bytes sent are known to have been read. */
  private confirmed = 0
  /** A full state, at joining or after a load, may be larger than the limit by itself. */
  private largest = 0
  private acksOwed = 0
  private probedAt = 0
  /** The tokens on their way, oldest first. A client cannot guess one, so it cannot confirm what it has not read. */
  private readonly probes: { token: number; sent: number }[] = []

  constructor(private readonly net: NetState) {
    this.allowance = 2 * net.settings.maxMessageRate
    this.refilledAt = getTime(net.world)
  }

  /** Counts a message from the client. One that the server asked for is free. */
  spend(isAck: boolean): void {
    if (isAck && this.acksOwed > 0) {
      this.acksOwed--
      return
    }
    const { maxMessageRate } = this.net.settings
    const time = getTime(this.net.world)
    const earned = time > this.refilledAt ? (time - this.refilledAt) * maxMessageRate : 0
    this.allowance = Math.min(2 * maxMessageRate, this.allowance + earned) - 1
    this.refilledAt = time
    if (this.allowance < 0)
      throw new LinkFault('net.too-frequent', `The client sent more than ${maxMessageRate} messages a second.`)
  }

  get isBehind(): boolean {
    return this.sent - this.confirmed - this.largest > this.net.settings.maxUnreadBytes
  }

  /** Counts an update that is about to leave, with the bytes that it shares with others, and now and then adds a token. */
  count(update: ByteWriter, sharedSize: number): void {
    const size = update.size + sharedSize
    this.sent += size
    this.largest = Math.max(this.largest, size)
    if (this.sent - this.probedAt < this.net.settings.maxUnreadBytes / 8) return
    const [token] = crypto.getRandomValues(new Uint32Array(1))
    this.probes.push({ token, sent: (this.probedAt = this.sent) })
    this.acksOwed++
    update.count(other(PROBE))
    update.count(token)
  }

  /** A token that is not the awaited one, such as a repeat, counts for nothing. */
  confirm(token: number): void {
    if (this.probes.at(0)?.token === token) this.confirmed = this.probes.shift()!.sent
  }
}
