import { ByteReader, ByteWriter, MalformedBytes, toBytes } from '@bitplay/codec'
import { emit, type Refusal } from '@bitplay/core'
import { exists } from '@bitplay/core/plugin'
import {
  CLOSE_REASONS,
  LinkClosed,
  LinkOpened,
  LinkSilenceChanged,
  type CloseReason,
  type Link,
  type LinkOptions,
  type Send,
} from './link.ts'
import { report, type NetState } from './state.ts'
import { CLOSE } from './wire/messages.ts'
import { readText, writeText } from './wire/texts.ts'

/** Thrown while a message is read, to close its link. */
export class LinkFault extends Error {
  constructor(
    readonly reason: CloseReason,
    message: string,
  ) {
    super(message)
  }
}

/** Short enough that a closing message fits the smallest `maxRequestBytes` in common use. */
const MAX_CLOSE_TEXT = 600

/** Seconds. One step counts for no more of a wait, since no message could travel in the time that it skips. */
const MAX_WAIT_IN_A_STEP = 1

/** What a link does with the messages that it lets through. */
export interface LinkOwner {
  /** The player at the client's end, or 0. */
  player(): number
  /** Throws a `LinkFault` for a message that is not even to be kept. */
  admit(bytes: Uint8Array): void
  handle(type: number, reader: ByteReader): void
  ended(): void
}

/** What both ends share: messages wait while the world is busy, and nothing that they cause is thrown to the transport. */
export class Endpoint {
  closed: Refusal<CloseReason> | undefined = undefined
  /** Seconds since the last message, or until the link opens since it was made. */
  waited = 0
  bytesReceived = 0
  bytesSent = 0
  private isOpen = false
  private silent = false
  /** While one message is handled, those that a synchronous transport brings meanwhile wait their turn. */
  private paused = false
  private inbox: Uint8Array[] = []
  private settleOpened: (result: Awaited<Link['opened']>) => void = () => undefined
  private readonly opened: Link['opened'] = new Promise((resolve) => (this.settleOpened = resolve))

  constructor(
    private readonly net: NetState,
    private readonly transport: Send,
    private readonly options: LinkOptions,
    private readonly owner: LinkOwner,
  ) {}

  /** The part that the host holds. */
  toLink(): Link {
    const closed = (): Link['closed'] => this.closed
    const silent = (): boolean => this.silent && !this.closed
    return {
      receive: (bytes) => this.contain(() => this.receive(bytes)),
      close: (message) => {
        if (!this.hasEnded()) this.close('net.closed', typeof message === 'string' ? message : 'The link was closed.')
      },
      opened: this.opened,
      get closed() {
        return closed()
      },
      get silent() {
        return silent()
      },
    }
  }

  /** Tells the host that the present state has been sent, or has come. */
  announceOpen(): void {
    const player = this.owner.player()
    this.isOpen = true
    this.waited = 0
    this.settleOpened({ ok: true, player })
    emit(this.net.world, LinkOpened, { player })
  }

  send(message: ByteWriter): void {
    this.sendBytes(message.view().slice())
  }

  /** For bytes that nothing will overwrite. */
  sendBytes(bytes: Uint8Array<ArrayBuffer>): void {
    if (this.closed) return
    this.bytesSent += bytes.length
    try {
      this.transport(bytes)
    } catch (error) {
      this.end('net.send-failed', `Sending failed: ${error instanceof Error ? error.message : 'the transport threw'}`)
    }
  }

  isConnected(): boolean {
    return this.isOpen && !this.silent && !this.hasEnded()
  }

  /** `closed`, once a reset of the world that nobody had noticed has had its say. */
  hasEnded(): boolean {
    this.net.engine.wasReset()
    return this.closed !== undefined
  }

  close(reason: CloseReason, message: string): void {
    if (this.closed) return
    const closing = new ByteWriter()
    closing.byte(CLOSE)
    writeText(closing, reason)
    writeText(closing, message.slice(0, MAX_CLOSE_TEXT))
    this.end(reason, message, closing)
  }

  /** Counts a step towards the limits on a handshake and on silence. */
  wait(seconds: number): void {
    const { maxHandshakeTime, silentAfter, maxSilence } = this.net.settings
    this.waited += Math.min(Math.max(seconds, 0), MAX_WAIT_IN_A_STEP)
    if (this.isOpen && this.waited > silentAfter) this.setSilent(true)
    const limit = this.isOpen ? maxSilence : maxHandshakeTime
    if (this.waited <= limit) return
    this.close('net.timeout', `The link ${this.isOpen ? 'was silent for' : 'did not open within'} ${limit} s.`)
  }

  /** Handles the messages that have waited. */
  drain(): void {
    if (this.paused || this.inbox.length === 0) return
    this.paused = true
    for (let i = 0; i < this.inbox.length && !this.hasEnded(); i++)
      this.contain(() => this.handle(new ByteReader(this.inbox[i])))
    this.inbox = []
    this.paused = false
  }

  private setSilent(silent: boolean): void {
    if (silent === this.silent || this.closed) return
    this.silent = silent
    this.contain(() => emit(this.net.world, LinkSilenceChanged, { player: this.owner.player(), silent }))
  }

  private receive(given: unknown): void {
    if (this.hasEnded()) return
    const bytes = toBytes(given)
    if (!bytes) throw new LinkFault('net.malformed', 'A message must be a Uint8Array or an ArrayBuffer.')
    this.owner.admit(bytes)
    this.bytesReceived += bytes.length
    const mustWait = this.paused || this.net.engine.isBusy
    // The transport may reuse its buffer.
    this.inbox.push(mustWait ? bytes.slice() : bytes)
    if (!mustWait) this.drain()
  }

  private handle(reader: ByteReader): void {
    const type = reader.byte()
    if (type === CLOSE) return this.readClose(reader)
    if (this.isOpen) this.waited = 0
    this.setSilent(false)
    // A listener may just have closed the link.
    if (!this.hasEnded()) this.owner.handle(type, reader)
  }

  private readClose(reader: ByteReader): void {
    const [given, message] = [readText(reader), readText(reader)]
    this.end(CLOSE_REASONS.find((reason) => reason === given) ?? 'net.closed', message.slice(0, MAX_CLOSE_TEXT))
  }

  private contain(work: () => void): void {
    try {
      work()
    } catch (error) {
      if (error instanceof LinkFault) this.close(error.reason, error.message)
      else if (error instanceof MalformedBytes) this.close('net.malformed', `A message is malformed: ${error.message}.`)
      else report(this.net, error)
    }
  }

  private end(reason: CloseReason, message: string, closing?: ByteWriter): void {
    if (this.closed) return
    const { world, engine } = this.net
    const closed = (this.closed = Object.freeze({ ok: false, reason, message }))
    this.settleOpened(closed)
    try {
      if (closing) this.transport(closing.view().slice())
    } catch {
      // A transport that has gone needs no closing message.
    }
    const player = this.owner.player()
    this.contain(() => this.owner.ended())
    this.contain(() => this.options.onClose?.(closed))
    // After a reset, which may be the doing of `onClose`, the player's id means another entity.
    const isKnown = !engine.wasReset() && exists(world, player)
    this.contain(() => emit(world, LinkClosed, { player: isKnown ? player : 0, reason, message }))
  }
}
