// One tab hosts others of the same browser, with no server.

import { acceptClient, connectToServer, installNet, type Link } from '@bitplay/net'
import type { World } from 'bitecs'
import type { Arena } from '../../game/arena.ts'
import { joinMatch } from '../../game/fighters.ts'
import { dismissLeavers } from '../../game/leaving.ts'
import { keepPlaying, MAX_SILENCE, tokenFor } from './client.ts'
import { hideNotice, showNotice } from './notice.ts'

/** A guest's request for a link, or a message on one. Each link has an id of its own, so no old message reaches a new one. */
type Letter = { readonly link: string } & (
  | { readonly to: 'door'; readonly token: string }
  | { readonly to: 'host' | 'guest'; readonly bytes: Uint8Array }
)

const KNOCK_MILLISECONDS = 250

const channelOf = (name: string): string => `arena ${name}`
const queryFor = (role: 'host' | 'join', name: string): string => `?${role}${name && `=${encodeURIComponent(name)}`}`

/** Resolves once no other tab hosts under this name. The browser frees the lock when the tab goes, even by a crash. */
export async function becomeHost(name: string): Promise<void> {
  const { held = [] } = await navigator.locks.query()
  const tell = (): void =>
    showNotice('Another tab is hosting this match. This one takes over if that one closes.', {
      'Join it': queryFor('join', name),
    })
  // Two tabs that open at once both find the lock free.
  const timer = setTimeout(tell, held.some((lock) => lock.name === channelOf(name)) ? 0 : 1000)
  await new Promise<void>(
    (resolve) => void navigator.locks.request(channelOf(name), () => new Promise(() => resolve())),
  )
  clearTimeout(timer)
  hideNotice()
}

export function hostTabs(arena: Arena, name: string): void {
  const { world } = arena
  const channel = new BroadcastChannel(channelOf(name))
  const links = new Map<string, Link>()
  const playerIds = new Map<string, string>()
  installNet(world, { maxSilence: MAX_SILENCE })
  dismissLeavers(arena)
  const admit = (link: string, token: string): void => {
    const id = playerIds.get(token) ?? `guest-${playerIds.size + 1}`
    const send = (bytes: Uint8Array): void => channel.postMessage({ link, to: 'guest', bytes } satisfies Letter)
    playerIds.set(token, id)
    links.set(link, acceptClient(world, joinMatch(arena, id), send))
  }
  channel.addEventListener('message', ({ data }: MessageEvent<Letter>) => {
    if (data.to === 'host') links.get(data.link)?.receive(data.bytes)
    else if (data.to === 'door' && !links.has(data.link)) admit(data.link, data.token)
  })
  addEventListener('pagehide', () => links.forEach((link) => link.close()))
}

export function joinTab(world: World, name: string): void {
  const advice = `Open ${location.origin}${location.pathname}${queryFor('host', name)} in another tab of this browser.`
  keepPlaying(world, () => knock(world, name), {
    connecting: 'Looking for the hosting tab…',
    absent: `No tab is hosting this match. ${advice}`,
    silent: 'The hosting tab is not answering. Bring it to the front.',
    lost: `The hosting tab has gone. ${advice}`,
  })
}

/** Asks for a link until a host answers. */
function knock(world: World, name: string): Link {
  const channel = new BroadcastChannel(channelOf(name))
  const [id, token] = [crypto.randomUUID(), tokenFor(channelOf(name))]
  const post = (letter: Letter): void => channel.postMessage(letter)
  const knocking = setInterval(() => post({ link: id, to: 'door', token }), KNOCK_MILLISECONDS)
  const leave = (): void => link.close()
  const link = connectToServer(world, (bytes) => post({ link: id, to: 'host', bytes }), {
    onClose() {
      clearInterval(knocking)
      removeEventListener('pagehide', leave)
      channel.close()
    },
  })
  channel.addEventListener('message', ({ data }: MessageEvent<Letter>) => {
    if (data.to !== 'guest' || data.link !== id) return
    clearInterval(knocking)
    link.receive(data.bytes)
  })
  addEventListener('pagehide', leave)
  return link
}
