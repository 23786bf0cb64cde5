import { coreOf } from '@bitplay/core'
import { checkOptions, checkValue, is } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { mirrorHostPositions } from '../host-positions.ts'
import type { Link, LinkOptions, Send } from '../link.ts'
import { netState } from '../state.ts'
import { sealProtocol } from '../wire/protocol.ts'
import { Client } from './client.ts'
import { Replica } from './replica.ts'

/**
 * Opens a client's end of a link. Install the packages and build the level first, as on the server. The server speaks
 * first; `await link.opened` waits until its state and the local player are there. Connecting again closes the old link.
 */
export function connectToServer(world: World, send: Send, options: LinkOptions = {}): Link {
  const net = netState(world)
  const { engine, client: old } = net
  checkValue('connectToServer', 'send', send, is.function)
  checkOptions('connectToServer', options, { onClose: is.function })
  engine.checkNotReset()
  if (coreOf(world).settings.authority)
    throw new Error('connectToServer: this world is an authority; install core with { authority: false }')
  if (!old) mirrorHostPositions(net)
  const protocol = old?.protocol ?? sealProtocol(engine)
  const client = new Client(net, protocol, old?.replica ?? new Replica(net, protocol), send, options)
  net.client = client
  engine.setUplink(client)
  if (!old) engine.afterStep(() => net.client?.endStep())
  old?.endpoint.close('net.replaced', 'The client has connected again.')
  return client.endpoint.toLink()
}
