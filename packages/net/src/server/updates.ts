import { exists, NO_BYTES, scanEntities, storeOf } from '@bitplay/core/internal'
import type { ByteWriter } from '@bitplay/save/internal'
import type { World } from 'bitecs'
import { findNet, report } from '../state.ts'
import type { Rename } from '../wire/ids.ts'
import { GONE, JUMP, other, RENAME, STRANGER, UPDATE, WELCOME } from '../wire/messages.ts'
import { digestOfEntity, digestOfId } from '../wire/protocol.ts'
import { writeId, type NetId } from '../wire/values.ts'
import { Packer } from './packer.ts'
import type { Peer } from './peer.ts'
import type { Server } from './server.ts'

/** Seconds between updates that hold nothing but the clock. */
const HEARTBEAT = 0.25

/** What all the clients' updates of one step are made from. */
interface Round {
  readonly server: Server
  /** The changes that end the update of every open link. */
  readonly shared: Uint8Array
  readonly removals: Server['removals']
  readonly renames: readonly Rename[]
  /** The entities that each client must be asked about. */
  readonly reviewed: readonly number[]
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
  if (!server || server.sending) return
  const { queue, journal, clock } = server.net.core
  if (journal) throw new Error('sendUpdates: a transaction is running, and might yet be taken back')
  server.sending = true
  const elapsed = clock.time - server.sentAt
  server.sentAt = clock.time
  try {
    // A copy, since an `onClose` may accept its player again.
    for (const peer of Array.from(server.peers.values())) prepare(peer, elapsed)
    queue.batch(() => sendRound(server))
  } finally {
    server.sending = false
    server.records.clear()
    for (const fault of server.faults.splice(0)) report(server.net, fault)
  }
}

function prepare(peer: Peer, elapsed: number): void {
  const wasGreeted = peer.phase !== 'new'
  if (peer.phase === 'new' && !peer.orphaned) peer.greet()
  peer.endpoint.drain()
  if (wasGreeted && (peer.phase === 'greeted' || peer.phase === 'listing')) peer.endpoint.awaitHandshake(elapsed)
}

/** All updates are made before any is sent: a transport may call back in, and the world must not change in between. */
function sendRound(server: Server): void {
  const { removals, clockJumped } = server
  const renames = server.takeRenames()
  server.records.collect()
  const shared = server.records.shared.view()
  const round: Round = { server, shared, removals, renames, clockJumped, reviewed: listReviewed(server) }
  server.removals = []
  server.clockJumped = false
  const updates = [...server.peers.values()].map((peer) => ({ peer, update: makeUpdate(round, peer) }))
  const packer = new Packer()
  for (const { peer, update } of updates) {
    if (peer.orphaned) peer.endpoint.close('net.player-removed', 'The player was removed.')
    else if (peer.throttle.isBehind)
      peer.endpoint.close('net.too-slow', 'The client does not keep up with its updates.')
    else if (update) {
      peer.throttle.count(update.own, update.shared.length)
      peer.endpoint.sendBytes(packer.pack(update.own.view(), update.shared))
    }
  }
}

function listReviewed(server: Server): number[] {
  const { core, relevance, settings } = server.net
  const { doubt, records } = server
  const entities = server.takeDoubtful()
  server.doubt = 'none'
  for (const eid of records.changed.keys()) entities.add(eid)
  const doubted = server.mirrors.filter(
    ({ table }) => doubt === 'all' || (doubt === 'predicates' && typeof table.store.options.replicate === 'function'),
  )
  for (const mirror of doubted)
    for (let eid = 0; eid < core.epochs.length; eid++) if (mirror.has(eid)) entities.add(eid)
  // A viewer's own move changes what is near it, without any of that having changed.
  let checks = relevance.list.length > 0 ? settings.relevanceChecks : 0
  for (let left = core.epochs.length; left > 0 && checks > 0; left--) {
    server.cursor = (server.cursor + 1) % core.epochs.length
    if (!exists(core, server.cursor)) continue
    entities.add(server.cursor)
    checks--
  }
  return [...entities]
}

function makeUpdate(round: Round, peer: Peer): Update | undefined {
  if (peer.orphaned || (peer.phase !== 'open' && peer.phase !== 'ready')) return undefined
  const { time } = round.server.net.core.clock
  const out = peer.startUpdate()
  out.byte(UPDATE)
  out.float(time)
  const emptySize = out.size
  const shared = peer.phase === 'open' ? round.shared : NO_BYTES
  if (peer.phase === 'ready') writeWelcome(out, round.server, peer)
  else writeChanges(out, round, peer)
  if (peer.news.size > 0) out.array(peer.news.view())
  peer.news.size = 0
  if (out.size + shared.length === emptySize && time - peer.updatedAt < HEARTBEAT) return undefined
  peer.updatedAt = time
  return { own: out, shared }
}

function writeChanges(out: ByteWriter, { removals, renames, reviewed, clockJumped }: Round, peer: Peer): void {
  if (clockJumped) out.count(other(JUMP))
  for (const { eid, id } of removals) peer.sight.remove(out, eid, id, isInLevelOf(peer, id))
  for (const rename of renames) writeRename(out, rename, peer)
  for (const eid of reviewed) peer.sight.review(out, eid)
}

function writeRename(out: ByteWriter, { eid, from, to }: Rename, peer: Peer): void {
  const isInLevel = isInLevelOf(peer, from)
  if (!isInLevel && !peer.sight.sees(eid)) return
  if (isInLevel && typeof to === 'string') peer.levelIds.add(digestOfId(to))
  out.count(other(RENAME))
  writeId(out, from)
  writeId(out, to)
}

/** All that the client may see, less what its own level holds already. */
function writeWelcome(out: ByteWriter, server: Server, peer: Peer): void {
  const { core, ids } = server.net
  out.count(other(WELCOME))
  writeId(out, ids.of(peer.player))
  writeMissing(out, server, peer)
  // The resources.
  peer.sight.review(out, 0)
  for (let eid = 1; eid < core.epochs.length; eid++) if (exists(core, eid)) writeFirstSight(out, server, peer, eid)
  server.welcomeSize = out.size
  peer.levelStates.clear()
  peer.phase = 'open'
  peer.endpoint.announceOpen()
}

/** What the client's level has and the server lacks: by name if it was removed, and else by the client's own digest. */
function writeMissing(out: ByteWriter, { net: { core, ids } }: Server, peer: Peer): void {
  const strangers = new Set(peer.levelIds)
  for (const id of core.saves.retired) {
    if (ids.find(id) !== 0 || !isInLevelOf(peer, id)) continue
    strangers.delete(digestOfId(id))
    out.count(other(GONE))
    writeId(out, id)
  }
  for (const eid of scanEntities(storeOf(core.players.StableId))) {
    const id = ids.of(eid)
    if (typeof id === 'string') strangers.delete(digestOfId(id))
  }
  for (const digest of strangers) {
    out.count(other(STRANGER))
    out.count(digest)
  }
}

function writeFirstSight(out: ByteWriter, server: Server, peer: Peer, eid: number): void {
  const { sight } = peer
  const allowed = sight.allowed(eid)
  const id = server.net.ids.of(eid)
  if (!isInLevelOf(peer, id)) return allowed.isEmpty ? undefined : sight.introduce(out, eid, allowed)
  const digest = digestOfEntity(id, allowed.tables, ({ index }) => server.mirrors[index].rowsOf(eid))
  if (peer.levelStates.has(digest)) sight.assume(eid, allowed)
  else sight.introduce(out, eid, allowed)
}

function isInLevelOf({ levelIds }: Peer, id: NetId): id is string {
  return typeof id === 'string' && levelIds.size > 0 && levelIds.has(digestOfId(id))
}
