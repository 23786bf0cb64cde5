import { refuse, type Refusal } from '@bitplay/core'
import { checkOptions, checkValue, is } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { CLOSE_REASONS, type CloseReason, type Link } from '../link.ts'
import { netState, report, type NetState } from '../state.ts'

/** Where a client's connection stands. */
export type ConnectionStatus =
  | {
      /** `silent` when the link, or the first attempt, has had no answer for `silentAfter` seconds. */
      readonly state: 'connecting' | 'connected' | 'silent'
    }
  | {
      /** `retrying` until an attempt succeeds, and `ended` if no other would help. */
      readonly state: 'retrying' | 'ended'
      /** How the last link or attempt ended: `net.disconnected`, with the error's message, if `connect` threw. */
      readonly why: Refusal<CloseReason | 'net.disconnected'>
    }

/** The options of `stayConnected`. */
export interface StayConnectedOptions {
  /** Runs at once, and whenever the status changes. Default: none. */
  onChange?: (status: ConnectionStatus) => void
  /** Seconds of real time between a failure and the next attempt. Default 1. */
  retryAfter?: number
}

type Failure = Refusal<CloseReason | 'net.disconnected'>

/** Any other ending would repeat, or undo what was meant: two pages would take one player from each other for ever. */
const PASSING: readonly Failure['reason'][] = [
  'net.closed',
  'net.disconnected',
  'net.reset',
  'net.send-failed',
  'net.timeout',
  'net.too-slow',
]
/** A transport's own link may change without an event, so it is read this often. */
const POLL_SECONDS = 0.1
const MAX_TIMER_SECONDS = 2_000_000

/**
 * Calls `connect`, which opens a link for this world, and again whenever that fails or the link ends. Returns the
 * function that stops it and closes the link.
 */
export function stayConnected(
  world: World,
  connect: () => Link | Promise<Link>,
  options: StayConnectedOptions = {},
): () => void {
  checkValue('stayConnected', 'connect', connect, is.function)
  checkOptions('stayConnected', options, { onChange: is.function, retryAfter: is.between(0.01, 3600) })
  const connection = new Connection(netState(world), connect, options)
  void connection.run()
  return () => connection.stop()
}

class Connection {
  private link: Link | undefined = undefined
  private isStopped = false
  private status: ConnectionStatus | undefined = undefined

  constructor(
    private readonly net: NetState,
    private readonly connect: () => Link | Promise<Link>,
    private readonly options: StayConnectedOptions,
  ) {}

  /** Attempts never overlap, since a late one would take the player from the one that has succeeded. */
  async run(): Promise<void> {
    this.show({ state: 'connecting' })
    while (!this.isStopped) {
      const why = await this.attempt().catch(toFailure)
      if (this.net.engine.wasReset() || !PASSING.includes(why.reason)) return this.show({ state: 'ended', why })
      this.show({ state: 'retrying', why })
      if (!this.isStopped) await sleep(this.options.retryAfter ?? 1)
    }
  }

  stop(): void {
    this.isStopped = true
    this.link?.close()
  }

  private async attempt(): Promise<Failure> {
    const patience = Math.min(this.net.settings.silentAfter, MAX_TIMER_SECONDS)
    const timer = setTimeout(
      () => this.status?.state === 'connecting' && this.show({ state: 'silent' }),
      patience * 1000,
    )
    const link = await this.open().finally(() => clearTimeout(timer))
    while (!link.closed) {
      this.show({ state: link.silent ? 'silent' : 'connected' })
      await sleep(POLL_SECONDS)
    }
    return link.closed
  }

  private async open(): Promise<Link> {
    const link = await this.connect()
    if (!link?.opened) throw new Error('stayConnected: connect must return a link')
    this.link = link
    if (this.isStopped) link.close()
    await link.opened
    return link
  }

  private show(status: ConnectionStatus): void {
    if (this.isStopped || JSON.stringify(status) === JSON.stringify(this.status)) return
    this.status = status
    try {
      this.options.onChange?.(status)
    } catch (error) {
      report(this.net, error)
    }
  }
}

/** `connectToRoom` gives the reason for which its link ended as the error's cause. */
function toFailure(error: unknown): Failure {
  const { message, cause } = error instanceof Error ? error : new Error('The server cannot be reached.')
  const reason = CLOSE_REASONS.find((known) => known === (cause as Partial<Refusal> | undefined)?.reason)
  return refuse(reason ?? 'net.disconnected', message)
}

function sleep(seconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000))
}
