import type { ByteWriter } from '@bitplay/codec'
import { getTime } from '@bitplay/core'
import { LinkFault } from '../endpoint.ts'
import type { NetState } from '../state.ts'
import { other, PROBE } from '../wire/messages.ts'
import { Allowance, MAX_STALL, type Stalls } from './allowance.ts'

/** Seconds' worth of messages that may come at once. */
const BURST = 2

/** The most messages of samples a second that a client of ours sends, besides one before each request. */
const INPUT_MESSAGES = 240

/** Seconds between measurements of the round trip, and the share of the last that each leaves standing. */
const TRIP_INTERVAL = 1
const TRIP_MEMORY = 0.9

/** Holds one client to the limits: how often it sends, and how far behind it is in reading. */
export class Throttle {
  /** The requests that may wait for their answers, as they do while the server does not step. */
  readonly maxPending: number
  /** The longest of the latest round trips, in seconds on the world's clock. */
  roundTrip = 0
  private tripStartedAt = 0
  private readonly allowance: Allowance
  private readonly inputAllowance: Allowance
  private sent = 0
  /** How many of the bytes sent are known to have been read. */
  private confirmed = 0
  /** A full state, at joining or after a load, may be larger than the limit by itself. */
  private largest = 0
  private acksOwed = 0
  private probedAt = 0
  /** Whether a sign of life has been asked for, and nothing has come since. */
  private hasAsked = false
  /** The tokens on their way, oldest first. A client cannot guess one, so it cannot confirm what it has not read. */
  private readonly probes: { token: number; sent: number; isTimed?: boolean }[] = []

  constructor(
    private readonly net: NetState,
    stalls: Stalls,
  ) {
    const { maxMessageRate } = net.settings
    this.allowance = new Allowance(net.world, maxMessageRate, BURST, stalls)
    this.inputAllowance = new Allowance(net.world, maxMessageRate + INPUT_MESSAGES, BURST, stalls)
    this.maxPending = Math.min(Math.ceil(MAX_STALL * maxMessageRate), Number.MAX_SAFE_INTEGER)
  }

  /** Notes a sign of life. */
  hear(): void {
    this.hasAsked = false
  }

  /** Whether a message of samples is worth reading. */
  spendOnInput(): boolean {
    return this.inputAllowance.left() >= 1 && this.inputAllowance.spend(1) >= 0
  }

  startTrip(): void {
    this.tripStartedAt = getTime(this.net.world)
  }

  endTrip(): void {
    this.roundTrip = Math.max(this.roundTrip * TRIP_MEMORY, getTime(this.net.world) - this.tripStartedAt)
  }

  /** Now and then has an update ask for an answer at once, to time the link. */
  timeTrip(update: ByteWriter): void {
    if (this.probes.length > 0 || Math.abs(getTime(this.net.world) - this.tripStartedAt) < TRIP_INTERVAL) return
    this.startTrip()
    this.sendToken(update, true)
  }

  /** Counts a message from the client. One that the server asked for is free. */
  spend(isAck: boolean): void {
    this.hear()
    if (isAck && this.acksOwed > 0) {
      this.acksOwed--
      return
    }
    const { maxMessageRate } = this.net.settings
    if (this.allowance.spend(1) < 0)
      throw new LinkFault('net.too-frequent', `The client sent more than ${maxMessageRate} messages a second.`)
  }

  /** A client of ours stops at this limit by itself. */
  checkPending(count: number): void {
    if (count > this.maxPending)
      throw new LinkFault('net.too-frequent', `More than ${this.maxPending} requests wait for their answers.`)
  }

  /** How long the allowance would take to be full again. */
  secondsUsed(): number {
    const { maxMessageRate } = this.net.settings
    return maxMessageRate === Infinity ? 0 : Math.max(0, BURST - this.allowance.left() / maxMessageRate)
  }

  get isBehind(): boolean {
    return this.sent - this.confirmed - this.largest > this.net.settings.maxUnreadBytes
  }

  /** Counts an update that is about to leave, with the bytes that it shares with others, and now and then adds a token. */
  count(update: ByteWriter, sharedSize: number): void {
    const size = update.size + sharedSize
    this.sent += size
    this.largest = Math.max(this.largest, size)
    if (this.sent - this.probedAt >= this.net.settings.maxUnreadBytes / 8) this.sendToken(update, false)
  }

  /** Has an update ask for a sign of life, early enough that a client with nothing to say is not taken for silent. */
  askIfQuiet(update: ByteWriter, quietFor: number): void {
    const { silentAfter, maxSilence } = this.net.settings
    if (this.hasAsked || quietFor < Math.min(silentAfter, maxSilence) / 3) return
    this.hasAsked = true
    this.probe(update, 0)
  }

  /** A token that is not the awaited one, such as a repeat, counts for nothing. */
  confirm(token: number): void {
    if (this.probes.at(0)?.token !== token) return
    const { sent, isTimed } = this.probes.shift()!
    this.confirmed = sent
    if (isTimed) this.endTrip()
  }

  private sendToken(update: ByteWriter, isTimed: boolean): void {
    const [token] = crypto.getRandomValues(new Uint32Array(1))
    this.probes.push({ token, sent: (this.probedAt = this.sent), isTimed })
    this.probe(update, token)
  }

  private probe(update: ByteWriter, token: number): void {
    this.acksOwed++
    update.count(other(PROBE))
    update.count(token)
  }
}
