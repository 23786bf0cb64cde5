import { coreOf, has } from '@bitplay/core'
import { checkOptions, checkValue, exists, inTransaction, is, show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { mirrorHostPositions } from '../host-positions.ts'
import type { Link, LinkOptions, Send } from '../link.ts'
import { netState, type NetState } from '../state.ts'
import { Peer } from './peer.ts'
import { Server } from './server.ts'
import { sendUpdates } from './updates.ts'

/**
 * Opens the authority's end of a link for a player. Whatever comes in through it is that player's doing. Nothing is
 * sent before the next `step`. A player has one link: accepting it again closes the old one, and starts afresh.
 */
export function acceptClient(world: World, player: number, send: Send, options: LinkOptions = {}): Link {
  const net = netState(world)
  const { settings, Player } = coreOf(world)
  checkValue('acceptClient', 'send', send, is.function)
  checkOptions('acceptClient', options, { onClose: is.function })
  net.engine.checkNotReset()
  if (!settings.authority) throw new Error('acceptClient: this world is a client; use connectToServer')
  if (inTransaction(world)) throw new Error('acceptClient: a transaction is running, and a link cannot be taken back')
  if (!exists(world, player) || !has(world, player, Player)) {
    throw new Error(`acceptClient: entity ${show(player)} is no player; call createPlayer or addPlayer first`)
  }
  const server = (net.server ??= startServer(net))
  const old = server.peers.get(player)
  const peer = new Peer(server, player, send, options)
  server.peers.set(player, peer)
  if (old?.isPlayerGone) old.endpoint.close('net.player-removed', 'The player was removed.')
  else old?.endpoint.close('net.replaced', 'The player has connected again.')
  return peer.endpoint.toLink()
}

function startServer(net: NetState): Server {
  mirrorHostPositions(net)
  net.engine.afterStep(() => sendUpdates(net.world))
  return new Server(net)
}
