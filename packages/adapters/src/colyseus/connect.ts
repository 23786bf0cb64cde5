import { checkOptions, checkValue, is } from '@bitplay/core/plugin'
import { connectToServer, type Link, type LinkOptions } from '@bitplay/net'
import type { World } from 'bitecs'
import { withMethod } from '../checks.ts'
import { listening, MESSAGE_TYPE } from './messages.ts'
import type { JoinedRoom } from './room.ts'

/** The WebSocket close code for a message that is too large. */
const TOO_LARGE = 1009

/**
 * Makes a client's world follow the world of a room that it has joined, up to net's `maxHandshakeTime` ago. Resolves with
 * the link once the present state and the local player are there. If the link ends first, it rejects with an error whose
 * `cause` is the refusal. Closing the link leaves the room. To come back, join again and call this with the same world.
 */
export async function connectToRoom(world: World, room: JoinedRoom, options: LinkOptions = {}): Promise<Link> {
  checkValue('connectToRoom', 'the room', room, withMethod('sendBytes', 'a joined Room of colyseus.js'))
  checkOptions('connectToRoom', options, { onClose: is.function })
  const link = openLink(world, room, options)
  if (room.connection.isOpen) room.sendBytes(MESSAGE_TYPE, listening())
  else link.close('The connection to the room has ended.')
  const opened = await link.opened
  if (!opened.ok) throw new Error(opened.message, { cause: opened })
  return link
}

/** Ties a room's socket to a new link: when either ends, so does the other. */
function openLink(world: World, room: JoinedRoom, { onClose }: LinkOptions): Link {
  const link = connectToServer(world, (bytes) => room.connection.isOpen && room.sendBytes(MESSAGE_TYPE, bytes), {
    onClose(why) {
      if (room.connection.isOpen) void room.leave()
      onClose?.(why)
    },
  })
  room.onMessage(MESSAGE_TYPE, (bytes) => link.receive(bytes))
  room.onLeave((code) => link.close(describeClose(code)))
  return link
}

function describeClose(code: number): string {
  return code === TOO_LARGE
    ? "A message was too large for the server: keep net's maxRequestBytes below its transport's maxPayload."
    : `The connection to the room has ended, with code ${code}.`
}
