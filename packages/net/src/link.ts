import { bool, defineEvent, entity, text, type Field, type Refusal, type Result } from '@bitplay/core'

/**
 * Hands one message to a transport that delivers all of them, whole and in order. You may keep the bytes, but they are not
 * yours alone: clients that get the same update may be given the same array. Copy it before you change it, and before you
 * transfer its buffer while another link may still hold it.
 */
export type Send = (bytes: Readonly<Uint8Array<ArrayBuffer>>) => void

/** Every reason for which a link ends. */
export const CLOSE_REASONS = [
  'net.closed',
  'net.replaced',
  'net.player-removed',
  'net.mismatch',
  'net.malformed',
  'net.too-large',
  'net.too-frequent',
  'net.too-slow',
  'net.send-failed',
  'net.timeout',
  'net.reset',
] as const

/** Why a link ended. `net.closed` is a call of `close`, at either end. */
export type CloseReason = (typeof CLOSE_REASONS)[number]

/** One end of a connection. */
export interface Link {
  /** Takes one message from the other end. It never throws: a bad message closes the link. */
  receive(bytes: Uint8Array | ArrayBuffer): void
  /** Ends the link, and tells the other end. Call it when your transport has closed, too. */
  close(message?: string): void
  /**
   * Resolves with the link's player once the client has been sent, or has received, the present state; or else with why
   * the link ended before that. It never rejects. The server must step for a link to open.
   */
  readonly opened: Promise<Result<{ player: number }, CloseReason>>
  /** Why it ended, or `undefined` while it lasts. */
  readonly closed: Refusal<CloseReason> | undefined
  /** Whether it is open, and nothing has come from the other end for `silentAfter` seconds. */
  readonly silent: boolean
}

/** The options of `acceptClient` and `connectToServer`. */
export interface LinkOptions {
  /** Runs once, when the link has ended for any reason: close your transport here. */
  onClose?: (why: Refusal<CloseReason>) => void
}

/** A client has been sent, or has received, the present state. Raised at both ends. */
export const LinkOpened = defineEvent('net.link-opened', {
  /** The player at the client's end. */
  player: entity(),
})

/** The other end has said nothing for `silentAfter` seconds, or has spoken again. Raised at the end that noticed. */
export const LinkSilenceChanged = defineEvent('net.link-silence-changed', {
  /** The player at the client's end. */
  player: entity(),
  /** The link's `silent` from now on. */
  silent: bool(),
})

/** A link has ended. The player stays in the world. Raised at both ends. */
export const LinkClosed = defineEvent('net.link-closed', {
  /** The player at the client's end; 0 if it was removed, after a reset, or on a client that has never had one. */
  player: entity(),
  /** Why. It may be the other end's word, like `message`. */
  reason: text() as Field<CloseReason, Readonly<Uint32Array>>,
  /** The same in a sentence. */
  message: text(),
})
