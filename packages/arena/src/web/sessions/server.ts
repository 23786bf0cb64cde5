import { connectToRoom } from '@bitplay/adapters/colyseus'
import type { Link } from '@bitplay/net'
import type { World } from 'bitecs'
import { parseAddress } from './address.ts'
import { keepPlaying, tokenFor } from './client.ts'
import { showNotice } from './notice.ts'

/** Plays on `npm run serve`. */
export function joinServer(world: World, typed: string): void {
  const address = parseAddress(typed, location.href)
  if (!address) return showNotice(`"${typed}" is no address of a server. One looks like ?server=127.0.0.1:2567.`)
  keepPlaying(world, () => connect(world, address), {
    connecting: `Connecting to ${address}…`,
    absent: `No arena answers at ${address}. Is npm run serve running?`,
    silent: 'The server is not answering.',
    lost: 'The connection to the server is lost.',
  })
}

async function connect(world: World, address: string): Promise<Link> {
  const { Client } = await import('colyseus.js')
  const client = new Client(address)
  const options = { token: tokenFor(address) }
  // A player lives in one room, and a server may have several.
  const key = `arena-room ${address}`
  const last = sessionStorage.getItem(key)
  const joinAny = (): ReturnType<typeof client.joinOrCreate> => client.joinOrCreate('arena', options)
  const room = await (last === null ? joinAny() : client.joinById(last, options).catch(joinAny))
  sessionStorage.setItem(key, room.roomId)
  return connectToRoom(world, room)
}
