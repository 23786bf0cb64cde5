import { acceptClient, type Link } from '@bitplay/net'
import type { World } from 'bitecs'
import { MESSAGE_TYPE, saysListening } from './messages.ts'
import type { RoomClient } from './room.ts'

/** Colyseus's close code for a parting that was meant, after which a room waits for no reconnection. */
const CONSENTED = 4000

type Ending = 'left' | 'dropped'

/** Ties one client's socket to its link: when either ends, so does the other. */
export class Seat {
  private readonly link: Link
  /** Colyseus drops what a client has no handler for. Net waits for an answer to its greeting, so little is held. */
  private held: Uint8Array[] | undefined = []
  /** How the socket has ended, if it did so before the link. */
  private ending: Ending | undefined = undefined

  constructor(
    world: World,
    player: number,
    private readonly client: RoomClient,
    onEnd: (hasDropped: boolean) => void,
  ) {
    this.link = acceptClient(world, player, (bytes) => this.send(bytes), {
      onClose: () => {
        if (!this.ending) client.leave(CONSENTED)
        onEnd(this.ending === 'dropped')
      },
    })
  }

  receive(message: Uint8Array): void {
    const { held } = this
    if (!held || !saysListening(message)) return this.link.receive(message)
    this.held = undefined
    for (const bytes of held) this.send(bytes)
  }

  /** Colyseus is closing the socket already, with a code of its own. */
  end(ending: Ending): void {
    this.ending = ending
    this.link.close('The connection to the room has ended.')
  }

  private send(bytes: Uint8Array): void {
    if (this.held) this.held.push(bytes)
    else this.client.sendBytes(MESSAGE_TYPE, bytes)
  }
}
