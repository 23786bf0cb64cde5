// The ways to play. Each gives an arena that has, or will get, a local player.

import { connectToRoom } from '@bitplay/adapters/colyseus'
import { setLocalPlayer } from '@bitplay/gameplay'
import type { Level } from '@bitplay/levels'
import { acceptClient, connectToServer, type Link } from '@bitplay/net'
import type { Arena } from '../game/arena.ts'
import { addBot, joinMatch, leaveMatch } from '../game/fighters.ts'
import { createArena } from '../game/match.ts'
import type { Mode } from '../game/modes.ts'

/** A message between two pages. Without bytes it is a guest's request to join. */
interface Letter {
  readonly guest: string
  readonly to: 'host' | 'guest'
  readonly bytes?: Uint8Array
}

/** Shows what has gone wrong with the link. */
type Report = (message: string) => void

export function playAlone(level: Level, seed: string, bots: number, mode: Mode): Arena {
  // Guests are other tabs of the same browser, so everyone may cheat.
  const arena = createArena(level, { seed, mode, mayCheat: () => true })
  setLocalPlayer(arena.world, joinMatch(arena, 'you'))
  // The person is the first of red, so the bots begin with blue.
  for (let index = 1; index <= bots; index++) addBot(arena, index)
  return arena
}

/** Lets other pages of this browser join a match, with no server. */
export function hostPages(arena: Arena, name: string): void {
  const channel = new BroadcastChannel(`arena ${name}`)
  const links = new Map<string, Link>()
  const admit = (guest: string): Link => {
    const player = joinMatch(arena, `guest-${links.size + 1}`)
    const send = (bytes: Uint8Array): void => channel.postMessage({ guest, to: 'guest', bytes } satisfies Letter)
    return acceptClient(arena.world, player, send, { onClose: () => leaveMatch(arena, player) })
  }
  channel.addEventListener('message', ({ data: { guest, to, bytes } }: MessageEvent<Letter>) => {
    if (to !== 'host') return
    if (bytes) links.get(guest)?.receive(bytes)
    else if (!links.has(guest)) links.set(guest, admit(guest))
  })
  addEventListener('pagehide', () => links.forEach((link) => link.close('The hosting page has gone.')))
}

export function joinPage(level: Level, name: string, report: Report): Arena {
  const arena = createArena(level, { seed: '', authority: false })
  const channel = new BroadcastChannel(`arena ${name}`)
  const guest = crypto.randomUUID()
  const post = (bytes?: Uint8Array): void => channel.postMessage({ guest, to: 'host', bytes } satisfies Letter)
  const link = connectToServer(arena.world, post, { onClose: ({ message }) => report(message) })
  const knocking = setInterval(post, 250)
  channel.addEventListener('message', ({ data }: MessageEvent<Letter>) => {
    if (data.to !== 'guest' || data.guest !== guest || !data.bytes) return
    clearInterval(knocking)
    link.receive(data.bytes)
  })
  addEventListener('pagehide', () => link.close())
  return arena
}

export async function joinServer(level: Level, address: string, report: Report): Promise<Arena> {
  const arena = createArena(level, { seed: '', authority: false })
  // Kept for the tab, so that reloading it returns to the same player.
  const token = sessionStorage.getItem('arena-token') ?? crypto.randomUUID()
  sessionStorage.setItem('arena-token', token)
  const { Client } = await import('colyseus.js')
  const room = await new Client(address).joinOrCreate('arena', { token }).catch((cause: unknown) => {
    throw new Error(`There is no arena at ${address}. Is npm run serve running?`, { cause })
  })
  await connectToRoom(arena.world, room, { onClose: ({ message }) => report(`${message} Reload to join again.`) })
  return arena
}
