// What a client does on either transport.

import { installNet, stayConnected, type ConnectionStatus, type Link } from '@bitplay/net'
import type { World } from 'bitecs'
import { hideNotice, showNotice } from './notice.ts'

/** Seconds. A crashed tab or a broken network closes nothing, so only silence tells of it. */
export const MAX_SILENCE = 10

/** What to say of the other end. */
interface Words {
  readonly connecting: string
  /** It has not answered yet, or cannot be reached. */
  readonly absent: string
  readonly silent: string
  readonly lost: string
}

/** The secret by which a host knows this tab again. Each host gets another, so that none can pose as the tab elsewhere. */
export function tokenFor(host: string): string {
  const key = `arena-token ${host}`
  const token = sessionStorage.getItem(key) ?? crypto.randomUUID()
  sessionStorage.setItem(key, token)
  return token
}

/** Keeps a world connected, with a notice for as long as it is not. */
export function keepPlaying(world: World, connect: () => Link | Promise<Link>, words: Words): void {
  let hasPlayed = false
  installNet(world, { maxSilence: MAX_SILENCE })
  const onChange = (status: ConnectionStatus): void => {
    hasPlayed ||= status.state === 'connected'
    if (status.state === 'connected') hideNotice()
    else if (status.state === 'connecting') showNotice(words.connecting)
    else if (status.state === 'ended') showNotice(explainEnd(status.why), { 'Play here': location.search })
    else if (!hasPlayed) showNotice(`${words.absent} Trying again…`)
    else showNotice(status.state === 'silent' ? `${words.silent} Waiting…` : `${words.lost} Trying again…`)
  }
  stayConnected(world, connect, { onChange })
}

function explainEnd({ reason, message }: { reason: string; message: string }): string {
  if (reason === 'net.replaced') return 'Your player has moved to another tab.'
  if (reason === 'net.mismatch') return 'The host plays another version of the arena than this page.'
  return `You are out of the match. ${message}`
}
