import { connectToServer, type Link, type LinkOptions } from '@bitplay/net'
import type { World } from 'bitecs'
import { listening, MESSAGE_TYPE } from './messages.ts'
import type { JoinedRoom } from './room.ts'

/** The WebSocket close code for a message that is too large. */
const TOO_LARGE = 1009

/**
 * A link that lasts as long as the client is in its room: when either ends, so does the other. Messages are lost when a
 * socket drops, so each socket has a link of net's own, which begins with the present state.
 */
export class RoomLink implements Link {
  closed: Link['closed'] = undefined
  private settle: (result: Awaited<Link['opened']>) => void = () => undefined
  readonly opened: Link['opened'] = new Promise((resolve) => (this.settle = resolve))
  /** `undefined` while a dropped link's listeners run. */
  private current: Link | undefined = undefined
  /** `dropped` until the next socket is there, and then `catching-up` until its link opens. */
  private phase: 'steady' | 'dropped' | 'catching-up' = 'steady'

  constructor(
    private readonly world: World,
    private readonly room: JoinedRoom,
    private readonly options: LinkOptions,
  ) {
    this.connect()
    room.onMessage(MESSAGE_TYPE, this.receive)
    room.onLeave((code) => this.close(describeClose(code)))
    // If the SDK is not going to try again, `onLeave` follows at once.
    room.onDrop?.(() => queueMicrotask(() => this.drop()))
    room.onReconnect?.(() => this.resume())
    if (room.connection.isOpen) this.send(listening())
    else this.close('The connection to the room has ended.')
  }

  get silent(): boolean {
    return !this.closed && (this.phase !== 'steady' || this.current?.silent === true)
  }

  readonly receive: Link['receive'] = (bytes) => this.current?.receive(bytes)

  readonly close: Link['close'] = (message) => {
    if (this.current) this.current.close(message)
    else this.end({ ok: false, reason: 'net.closed', message: message ?? 'The link was closed.' })
  }

  private connect(): void {
    const link: Link = connectToServer(this.world, (bytes) => this.send(bytes), {
      onClose: (why) => this.current === link && this.end(why),
    })
    this.current = link
    void link.opened.then((result) => {
      if (!result.ok) return
      if (this.current === link) this.phase = 'steady'
      this.settle(result)
    })
  }

  /** The SDK would keep what is sent without a socket, and hand it to the next link. */
  private send(bytes: Uint8Array): void {
    if (this.phase !== 'dropped' && this.room.connection.isOpen) this.room.sendBytes(MESSAGE_TYPE, bytes)
  }

  /** The next link is made at once, so that a reset of the world, or its connection to another room, ends the wait. */
  private drop(): void {
    if (this.closed || this.phase === 'dropped') return
    const dropped = this.current
    this.phase = 'dropped'
    this.current = undefined
    dropped?.close('The connection to the room has dropped. Reconnecting.')
    try {
      if (!this.closed) this.connect()
    } catch (error) {
      // The world was reset, perhaps by a listener just now.
      this.close((error as Error).message)
    }
  }

  private resume(): void {
    this.phase = 'catching-up'
    // The SDK's attempts cannot be called off, so a link that has ended meanwhile leaves now.
    if (this.closed) void this.room.leave()
    else this.send(listening())
  }

  private end(why: NonNullable<Link['closed']>): void {
    if (this.closed) return
    this.closed = why
    this.settle(why)
    if (this.phase !== 'dropped' && this.room.connection.isOpen) void this.room.leave()
    this.options.onClose?.(why)
  }
}

function describeClose(code: number): string {
  return code === TOO_LARGE
    ? "A message was too large for the server: keep net's maxRequestBytes below its transport's maxPayload."
    : `The connection to the room has ended, with code ${code}.`
}
