import { ByteWriter, MalformedBytes, type ByteReader } from '@bitplay/codec'
import { coreOf, getStableId } from '@bitplay/core'
import { handleOf } from '@bitplay/core/plugin'
import { Endpoint, LinkFault } from '../endpoint.ts'
import type { LinkOptions, Send } from '../link.ts'
import { ACK, HELLO, INPUT, LEVEL, PROTOCOL_VERSION, REQUEST, VIEWED_REQUEST } from '../wire/messages.ts'
import { describeDeclarations, digestOfId, digestOfJson } from '../wire/protocol.ts'
import { ClientView } from './client-view.ts'
import { Commands } from './commands.ts'
import type { Server } from './server.ts'
import { Throttle } from './throttle.ts'

/** A message of the level that holds fewer entities than this must be the last, so their number is bounded. */
const MIN_LEVEL_PART = 16

/** How many entities a client may list beyond twice the server's own. One with more asks which are worth listing. */
const LEVEL_SLACK = 1000

/** Bytes. A writer that has held more, as after a load, is not kept for the next update. */
const MAX_KEPT_UPDATE = 0x1_0000

/** The server's end of one link. */
export class Peer {
  /** In order: nothing sent, waiting for the hello, reading the level, ready for its first update, and running. */
  phase: 'new' | 'greeted' | 'listing' | 'ready' | 'open' = 'new'
  readonly endpoint: Endpoint
  readonly view: ClientView
  readonly throttle: Throttle
  readonly commands: Commands
  /** The events and answers for the next update. They are written after the state that they refer to. */
  readonly outbox = new ByteWriter()
  /** Digests of the stable ids in the client's own level, and until its first update of those entities' state. */
  readonly levelIds = new Set<number>()
  readonly levelStates = new Set<number>()
  /** The entities that its requests since the last update have named, or changed under `maxRate`. They wait for nothing. */
  readonly touched = new Set<number>()
  /** Whether one of those requests has refreshed all audiences, so that no entity waits its turn. */
  needsFullReview = false
  /** The time of its last update, and the rounds since then in which the clock stood still. */
  updatedAt = 0
  pausedRounds = 0
  /** Its player has been removed, inside a bitECS observer where nothing may be sent, so the next update closes it. */
  isPlayerGone = false
  private update = new ByteWriter()
  private declarations = 0
  private listed = 0
  private maxListed = 0

  constructor(
    private readonly server: Server,
    readonly player: number,
    send: Send,
    options: LinkOptions,
  ) {
    const { net } = server
    this.view = new ClientView(server, player)
    this.throttle = new Throttle(net, server.stalls)
    this.commands = new Commands(server, this)
    this.endpoint = new Endpoint(net, send, options, {
      player: () => (this.isPlayerGone ? 0 : player),
      admit: (bytes) => this.admit(bytes),
      handle: (type, reader) => this.handle(type, reader),
      ended: () => this.leave(),
    })
  }

  /** An empty writer for the next update. It is used again, since making one costs more than a small update does. */
  startUpdate(): ByteWriter {
    // A first update is likely as large as the last client's, and growing to that would copy it many times.
    if (this.phase === 'ready') return new ByteWriter(Math.ceil(1.1 * this.server.welcomeSize))
    if (this.update.size > MAX_KEPT_UPDATE) this.update = new ByteWriter()
    this.update.size = 0
    return this.update
  }

  /** Moves the events and answers to the end of an update. */
  emptyOutbox(update: ByteWriter): void {
    const { outbox, touched } = this
    if (outbox.size > 0) update.array(outbox.view())
    this.commands.writeDone(update)
    outbox.size = this.commands.answers = 0
    if (touched.size > 0) touched.clear()
    this.needsFullReview = false
  }

  /** Opens the handshake, unless the player has been connecting too often. */
  greet(): void {
    const { net, protocol } = this.server
    const connections = this.server.connectionsOf(this.player)
    if (connections.left() <= 0) return
    connections.spend(costOfJoining(net.engine.idLimit))
    const declarations = describeDeclarations(net.engine, protocol)
    const maxListed = 2 * this.listStableIds().length + LEVEL_SLACK
    this.maxListed = Math.min(maxListed, net.settings.maxEntities)
    const out = new ByteWriter()
    out.byte(HELLO)
    out.count(PROTOCOL_VERSION)
    out.json(declarations)
    out.count(maxListed)
    out.count(this.throttle.maxPending)
    this.declarations = digestOfJson(declarations)
    this.phase = 'greeted'
    this.throttle.startTrip()
    this.endpoint.send(out)
  }

  private leave(): void {
    const { server, player } = this
    if (server.peers.get(player) === this) server.peers.delete(player)
    if (!this.isPlayerGone && this.commands.hasView) server.net.engine.setViewLag(player, 0)
    // The next link starts with a full allowance of messages, so connecting again must not be a way to get more.
    if (!this.isPlayerGone) server.connectionsOf(player).spend(this.throttle.secondsUsed())
  }

  /** Those that the world has, and those that it has had. */
  private listStableIds(): string[] {
    const { world, engine } = this.server.net
    const entities = handleOf(world, coreOf(world).StableId).list()
    return entities.map((eid) => getStableId(world, eid)).concat(engine.takeTimeline().retired)
  }

  private admit(bytes: Uint8Array): void {
    const { maxRequestBytes } = this.server.net.settings
    if (bytes.length > maxRequestBytes) {
      throw new LinkFault('net.too-large', `A message has ${bytes.length} bytes, and the limit is ${maxRequestBytes}.`)
    }
    // A large level comes in many messages at once, so those count against the entities instead.
    const isLevel = bytes[0] === LEVEL && (this.phase === 'greeted' || this.phase === 'listing')
    // Too many samples are shed, which costs little, so a quick client or a stall never closes a link.
    if (bytes[0] === INPUT && this.phase === 'open') return this.throttle.hear()
    if (!isLevel) return this.throttle.spend(bytes[0] === ACK)
    this.listed += Math.max(MIN_LEVEL_PART, Math.floor(bytes.length / 12))
    this.checkListed(this.listed - 2 * MIN_LEVEL_PART)
  }

  private checkListed(count: number): void {
    if (count > this.maxListed)
      throw new LinkFault('net.too-large', `The client lists more than ${this.maxListed} entities of its level.`)
  }

  private handle(type: number, reader: ByteReader): void {
    const isReady = this.phase === 'ready' || this.phase === 'open'
    if (type === HELLO && this.phase === 'greeted') this.readHello(reader)
    else if (type === LEVEL && this.phase === 'listing') this.readLevel(reader)
    else if (type === REQUEST && isReady) this.commands.readRequest(reader)
    else if ((type === VIEWED_REQUEST || type === INPUT) && this.phase === 'open') this.readViewed(type, reader)
    else if (type === ACK && isReady) this.throttle.confirm(reader.count())
    else throw new MalformedBytes(`a message of type ${type} is not expected now`)
  }

  private readViewed(type: number, reader: ByteReader): void {
    const { commands } = this
    commands.readView(reader)
    if (type === INPUT) commands.readInputs(reader)
    else commands.readRequest(reader)
  }

  private readHello(reader: ByteReader): void {
    const version = reader.count()
    if (version !== PROTOCOL_VERSION) {
      throw new LinkFault('net.mismatch', `The server speaks protocol ${PROTOCOL_VERSION}, and the client ${version}.`)
    }
    if (reader.count() !== this.declarations) throw new LinkFault('net.mismatch', 'The client has other declarations.')
    this.phase = 'listing'
    this.throttle.endTrip()
    if (reader.byte() === 1) this.sendStableIds()
  }

  private sendStableIds(): void {
    const out = new ByteWriter()
    out.byte(LEVEL)
    for (const id of this.listStableIds()) out.count(digestOfId(id))
    this.endpoint.send(out)
  }

  private readLevel(reader: ByteReader): void {
    const isLast = reader.byte() === 1
    while (reader.left > 0) {
      this.levelIds.add(reader.count())
      this.levelStates.add(reader.count())
    }
    this.checkListed(Math.max(this.levelIds.size, this.levelStates.size))
    if (isLast) this.phase = 'ready'
  }
}

/** Seconds of a player's allowance: a tenth for each 1,000 entities that a first update goes through, up to one. */
function costOfJoining(entities: number): number {
  return Math.min(1, Math.floor(entities / 1000) / 10)
}
