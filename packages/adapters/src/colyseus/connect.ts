import { checkOptions, checkValue, is } from '@bitplay/core/plugin'
import type { Link, LinkOptions } from '@bitplay/net'
import type { World } from 'bitecs'
import { withMethod } from '../checks.ts'
import { RoomLink } from './room-link.ts'
import type { JoinedRoom } from './room.ts'

/**
 * Makes a client's world follow the world of a room that it has joined, up to net's `maxHandshakeTime` ago. Resolves with
 * the link once the present state and the local player are there. If the link ends first, it rejects with an error whose
 * `cause` is the refusal. The link outlasts the SDK's own reconnection, and closing it leaves the room. Once it has ended,
 * join again and call this with the same world.
 */
export async function connectToRoom(world: World, room: JoinedRoom, options: LinkOptions = {}): Promise<Link> {
  checkValue(
    'connectToRoom',
    'the room',
    room,
    withMethod('sendBytes', 'a joined Room of @colyseus/sdk or colyseus.js'),
  )
  checkOptions('connectToRoom', options, { onClose: is.function })
  const link = new RoomLink(world, room, options)
  const opened = await link.opened
  if (!opened.ok) throw new Error(opened.message, { cause: opened })
  return link
}
