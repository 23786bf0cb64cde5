import type { ByteWriter } from '@bitplay/codec'
import { batch, coreOf, getTime } from '@bitplay/core'
import { exists, handleOf, inTransaction } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { findNet, historyOf, report } from '../state.ts'
import type { Rename } from '../wire/ids.ts'
import { GONE, JUMP, other, RENAME, SINCE, UNKNOWN_ID, UPDATE, WELCOME } from '../wire/messages.ts'
import { digestOfEntity, digestOfId } from '../wire/protocol.ts'
import { writeSeconds } from '../wire/times.ts'
import { writeId, type NetId } from '../wire/values.ts'
import { Packer } from './packer.ts'
import type { Peer } from './peer.ts'
import type { Server } from './server.ts'

/** Seconds between updates that hold nothing but the clock. */
const HEARTBEAT = 0.25

/** While the clock stands still: the rounds between them, so that a paused world does not seem silent. */
const HEARTBEAT_ROUNDS = 10

const NO_BYTES = new Uint8Array(0)

/** What all the clients' updates of one step are made from. */
interface Round {
  readonly server: Server
  readonly time: number
  /** Whether the clock is where it was in the last round. */
  readonly isPaused: boolean
  /** The changes that end the update of every open link. */
  readonly shared: Uint8Array
  readonly removals: Server['removals']
  readonly renames: readonly Rename[]
  readonly clockJumped: boolean
}

/** One client's update: the part that is its own, then the one that it shares with others. */
interface Update {
  readonly own: ByteWriter
  readonly shared: Uint8Array
}

/** Sends each client what has changed. `step` ends with this; call it yourself if you use `advanceClock`. */
export function sendUpdates(world: World): void {
  const server = findNet(world)?.server
  if (!server || server.sending || server.net.engine.wasReset()) return
  if (inTransaction(world)) throw new Error('sendUpdates: a transaction is running, and might yet be taken back')
  server.sending = true
  const elapsed = getTime(world) - server.sentAt
  server.sentBefore = server.sentAt
  server.sentAt = getTime(world)
  server.stalls.noteRound()
  try {
    // A copy, since an `onClose` may accept its player again.
    Array.from(server.peers.values()).forEach((peer) => prepare(peer, elapsed))
    // A request's handler or listener may have reset the world.
    if (!server.net.engine.wasReset()) batch(world, () => sendRound(server, elapsed === 0))
  } finally {
    server.sending = false
    server.records.clear()
    server.forgetUnusedSets()
    if (server.faults.length > 0) for (const fault of server.faults.splice(0)) report(server.net, fault)
  }
}

function prepare(peer: Peer, elapsed: number): void {
  const wasGreeted = peer.phase !== 'new'
  if (peer.phase === 'new' && !peer.isPlayerGone) peer.greet()
  peer.endpoint.drain()
  if (wasGreeted && peer.phase !== 'ready' && !peer.isPlayerGone) peer.endpoint.wait(elapsed)
}

/** All updates are made before any is sent: a transport may call back in, and the world must not change in between. */
function sendRound(server: Server, isPaused: boolean): void {
  const { removals, clockJumped } = server
  server.net.hostPositions?.copyFromHost()
  historyOf(server.net)?.sample()
  const renames = server.takeRenames()
  server.records.collect(renames)
  server.reviews.collect()
  const shared = server.records.shared.view()
  const time = getTime(server.net.world)
  const round: Round = { server, time, isPaused, shared, removals, renames, clockJumped }
  server.removals = []
  server.clockJumped = false
  const peers = Array.from(server.peers.values())
  const updates = peers.map((peer) => makeUpdate(round, peer))
  const packer = new Packer()
  for (let i = 0; i < peers.length; i++) send(peers[i], updates[i], packer)
}

function send(peer: Peer, update: Update | undefined, packer: Packer): void {
  const { endpoint, throttle } = peer
  if (peer.isPlayerGone) return endpoint.close('net.player-removed', 'The player was removed.')
  if (throttle.isBehind) return endpoint.close('net.too-slow', 'The client does not keep up with its updates.')
  if (!update) return
  throttle.count(update.own, update.shared.length)
  if (peer.commands.hasView) throttle.timeTrip(update.own)
  throttle.askIfQuiet(update.own, endpoint.waited)
  endpoint.sendBytes(packer.pack(update.own, update.shared))
}

function makeUpdate(round: Round, peer: Peer): Update | undefined {
  if (peer.isPlayerGone || (peer.phase !== 'open' && peer.phase !== 'ready')) return undefined
  const { time } = round
  const out = peer.startUpdate()
  out.byte(UPDATE)
  out.float(time)
  const emptySize = out.size
  const shared = peer.phase === 'open' ? round.shared : NO_BYTES
  round.server.net.distance?.lookAround(peer)
  if (peer.phase === 'ready') writeWelcome(out, round.server, peer)
  else writeChanges(out, round, peer)
  peer.emptyOutbox(out)
  if (round.isPaused) peer.pausedRounds++
  const isDue = time - peer.updatedAt >= HEARTBEAT || peer.pausedRounds >= HEARTBEAT_ROUNDS
  if (out.size + shared.length === emptySize && !isDue) return undefined
  const { sentBefore, net } = round.server
  if (net.engine.prediction.usesHistory && peer.updatedAt < sentBefore) {
    out.count(other(SINCE))
    writeSeconds(out, time - sentBefore)
  }
  peer.updatedAt = time
  peer.pausedRounds = 0
  return { own: out, shared }
}

function writeChanges(out: ByteWriter, { server, removals, renames, clockJumped }: Round, peer: Peer): void {
  if (clockJumped) out.count(other(JUMP))
  removals.forEach(({ eid, id }) => peer.view.remove(out, eid, id, isInLevelOf(peer, id)))
  renames.forEach((rename) => writeRename(out, rename, peer))
  server.reviews.listFor(peer).forEach((eid) => peer.view.review(out, eid))
  if (peer.touched.size > 0) for (const eid of peer.touched) peer.view.writeEarly(out, eid)
}

function writeRename(out: ByteWriter, { eid, from, to }: Rename, peer: Peer): void {
  const isInLevel = isInLevelOf(peer, from)
  if (!isInLevel && !peer.view.sees(eid)) return
  if (isInLevel && typeof to === 'string') peer.levelIds.add(digestOfId(to))
  out.count(other(RENAME))
  writeId(out, from)
  writeId(out, to)
}

/** All that the client may see, less what its own level holds already. */
function writeWelcome(out: ByteWriter, server: Server, peer: Peer): void {
  const { world, engine, ids } = server.net
  out.count(other(WELCOME))
  writeId(out, ids.of(peer.player))
  writeMissing(out, server, peer)
  // The resources.
  peer.view.review(out, 0)
  for (let eid = 1; eid < engine.idLimit; eid++) if (exists(world, eid)) writeEntity(out, server, peer, eid)
  server.welcomeSize = out.size
  peer.levelStates.clear()
  peer.phase = 'open'
  peer.endpoint.announceOpen()
}

/** What the client's level has and the server lacks: by name if it was removed, and else by the client's own digest. */
function writeMissing(out: ByteWriter, { net: { world, engine, ids } }: Server, peer: Peer): void {
  const unknownIds = new Set(peer.levelIds)
  for (const id of engine.takeTimeline().retired) {
    if (ids.find(id) !== 0 || !isInLevelOf(peer, id)) continue
    unknownIds.delete(digestOfId(id))
    out.count(other(GONE))
    writeId(out, id)
  }
  for (const eid of handleOf(world, coreOf(world).StableId).list()) {
    const id = ids.of(eid)
    if (typeof id === 'string') unknownIds.delete(digestOfId(id))
  }
  for (const digest of unknownIds) {
    out.count(other(UNKNOWN_ID))
    out.count(digest)
  }
}

function writeEntity(out: ByteWriter, server: Server, peer: Peer, eid: number): void {
  const { view } = peer
  const allowed = view.allowed(eid)
  const id = server.net.ids.of(eid)
  if (!isInLevelOf(peer, id)) return allowed.isEmpty ? undefined : view.writeWhole(out, eid, allowed)
  const digest = digestOfEntity(id, allowed.tables, ({ index }) => server.mirrors[index].rowsOf(eid))
  if (peer.levelStates.has(digest)) view.setHeld(eid, allowed)
  else view.writeWhole(out, eid, allowed)
}

function isInLevelOf({ levelIds }: Peer, id: NetId): id is string {
  return typeof id === 'string' && levelIds.size > 0 && levelIds.has(digestOfId(id))
}
