import { ByteWriter, MalformedBytes, type ByteReader } from '@bitplay/codec'
import {
  batch,
  coreOf,
  emit,
  getLocalPlayer,
  getStableId,
  getTime,
  has,
  refuse,
  setLocalPlayer,
  type Fields,
  type GameInput,
  type GameRequest,
  type Result,
} from '@bitplay/core'
import type { Replacement, Uplink } from '@bitplay/core/engine'
import { handleOf, is } from '@bitplay/core/plugin'
import { Endpoint, LinkFault } from '../endpoint.ts'
import type { LinkOptions, Send } from '../link.ts'
import { historyOf, report, type NetState } from '../state.ts'
import { ACK, HELLO, LEVEL, PROTOCOL_VERSION, REQUEST, UPDATE, VIEWED_REQUEST } from '../wire/messages.ts'
import {
  compareDeclarations,
  describeDeclarations,
  digestOfEntity,
  digestOfId,
  digestOfJson,
  liveRows,
  type Declarations,
  type Protocol,
  type WireTable,
} from '../wire/protocol.ts'
import { writeText } from '../wire/texts.ts'
import { writeSeconds } from '../wire/times.ts'
import { layoutOf, mapAnswerEntities, toRow, writeRow, type NetId, type WireRow } from '../wire/values.ts'
import { ClockFollower } from './clock.ts'
import { InputSender } from './input-sender.ts'
import { parseUpdate, type Update } from './parse.ts'
import { Predictor } from './predictor.ts'
import type { Replica } from './replica.ts'

const DISCONNECTED = Object.freeze(refuse('net.disconnected', 'The link to the server has ended.'))
const NOT_YET_OPEN = Object.freeze(refuse('net.disconnected', 'The link is not open yet: await link.opened first.'))
const BUSY = Object.freeze(refuse('net.busy', 'Too many requests are waiting for the server.'))
/** The most bytes that one entity takes in a message of the level. */
const LEVEL_ENTRY_SIZE = 12

/** A client's end of one link. */
export class Client implements Uplink {
  readonly endpoint: Endpoint
  /** Made once the game is seen to predict something. */
  predictor: Predictor | undefined = undefined
  private readonly inputs: InputSender
  /** The server's time in the latest update. */
  private heardAt = 0
  /** The seconds of steps from listing the level until the first update: the first guess at the round trip. */
  private firstTrip = 0
  private readonly clock = new ClockFollower()
  /** In order: waiting for the server's hello, for its stable ids if they were asked for, for its first update, and running. */
  private phase: 'new' | 'asking' | 'met' | 'open' = 'new'
  /** The length of the last step, which the clock may not show. */
  private lastWait = 0
  /** How many requests the server lets wait for their answers. */
  private maxPending = 0
  /** Until the first update: the digests of the level's stable ids that were not listed, since the server lacks them. */
  private readonly unlisted: number[] = []
  private lastRequest = 0
  private readonly pending = new Map<number, { request: GameRequest; resolve: (result: Result) => void }>()

  constructor(
    private readonly net: NetState,
    readonly protocol: Protocol,
    readonly replica: Replica,
    send: Send,
    options: LinkOptions,
  ) {
    this.endpoint = new Endpoint(net, send, options, {
      player: () => getLocalPlayer(net.world),
      admit: (bytes) => this.admit(bytes),
      handle: (type, reader) => this.handle(type, reader),
      ended: () => this.end(),
    })
    this.inputs = new InputSender((message) => this.endpoint.send(message), net.settings.maxRequestBytes)
  }

  followClock(time: number, dt: number): number {
    this.lastWait = dt
    if (this.phase === 'met') this.firstTrip += dt
    return this.phase === 'open' ? this.clock.next(time, dt) : time
  }

  isFromServer(eid: number): boolean {
    return eid === 0 || this.net.ids.of(eid) !== 0
  }

  predictedTime(): number {
    return this.predictor?.time() ?? getTime(this.net.world)
  }

  viewTime(): number {
    const { world, engine, settings } = this.net
    return engine.prediction.drawsPast ? Math.min(this.heardAt, getTime(world) - settings.viewDelay) : this.heardAt
  }

  input(player: number, input: GameInput, values: Record<string, unknown>): void {
    const { net, protocol } = this
    if (this.endpoint.hasEnded() || this.phase !== 'open' || player !== getLocalPlayer(net.world)) return
    const index = protocol.inputs.findIndex((each) => each.input.name === input.name)
    const { layout } = protocol.inputs[index]
    const row = toRow(layout, values, (eid) => this.nameOf(eid)).map((value, i) =>
      value === layout[i].field.initial ? undefined : value,
    )
    const id = this.lastRequest + 1
    if (!this.inputs.add(id, index, layout, row, this.viewTime()))
      return report(net, new Error(`A sample of ${input.name} does not fit in maxRequestBytes.`))
    this.startPredicting().noteSent((this.lastRequest = id))
    this.predictor!.predict(id, input.fields, values, (present) => net.engine.runInput(player, input.name, present))
  }

  endStep(): void {
    if (!this.endpoint.closed) this.predictor?.step(this.lastWait)
    this.inputs.flush()
    this.endpoint.drain()
    this.endpoint.wait(this.lastWait)
  }

  request(player: number, request: GameRequest, args: Record<string, unknown>): Promise<Result> | Result {
    const { world, engine, settings } = this.net
    if (this.endpoint.hasEnded()) return DISCONNECTED
    if (this.phase !== 'open') return NOT_YET_OPEN
    if (player === 0 || player !== getLocalPlayer(world))
      return refuse('net.not-local-player', 'A client can ask only for its own player.')
    if (this.pending.size >= this.maxPending) return BUSY
    // First, so that the server has walked the player up to what it asks for.
    this.inputs.flush()
    const id = ++this.lastRequest
    const out = this.writeRequest(id, request, args)
    if (out.size > settings.maxRequestBytes) {
      return refuse('net.too-large', `The request has ${out.size} bytes, and the limit is ${settings.maxRequestBytes}.`)
    }
    const isPredicted = engine.prediction.predicts(engine.requests.get(request.name)?.predict)
    const answer = new Promise<Result>((resolve) => this.pending.set(id, { request, resolve }))
    if (isPredicted) this.startPredicting()
    this.predictor?.noteSent(id)
    this.endpoint.send(out)
    // A transport may answer, or end the link, before `send` returns.
    if (isPredicted && this.pending.has(id))
      this.predictor!.predict(id, request.fields, copyData(request.fields, args), (present) =>
        engine.answerRequest(player, request.name, present),
      )
    return answer
  }

  private writeRequest(id: number, request: GameRequest, args: Record<string, unknown>): ByteWriter {
    const layout = layoutOf(request.fields)
    const { usesHistory } = this.net.engine.prediction
    const out = new ByteWriter()
    out.byte(usesHistory ? VIEWED_REQUEST : REQUEST)
    if (usesHistory) writeSeconds(out, this.viewTime())
    out.count(id)
    writeText(out, request.name)
    writeRow(
      out,
      layout,
      toRow(layout, args, (eid) => this.nameOf(eid)),
    )
    return out
  }

  private nameOf(eid: number): NetId {
    return this.net.ids.of(eid) || (this.predictor?.provisionalNameOf(eid) ?? 0)
  }

  private startPredicting(): Predictor {
    if (this.predictor) return this.predictor
    this.predictor = new Predictor(this.net, this.replica)
    this.predictor.roundTrip = this.firstTrip
    return this.predictor
  }

  private admit(bytes: Uint8Array): void {
    const { maxUpdateBytes } = this.net.settings
    if (bytes.length > maxUpdateBytes)
      throw new LinkFault('net.too-large', `An update has ${bytes.length} bytes, and the limit is ${maxUpdateBytes}.`)
  }

  private handle(type: number, reader: ByteReader): void {
    if (type === HELLO && this.phase === 'new') this.readHello(reader)
    else if (type === LEVEL && this.phase === 'asking') this.sendLevel(this.keepKnown(reader))
    else if (type === UPDATE && (this.phase === 'met' || this.phase === 'open'))
      this.update(parseUpdate(reader, this.protocol))
    else throw new MalformedBytes(`a message of type ${type} is not expected now`)
  }

  private readHello(reader: ByteReader): void {
    const version = reader.count()
    if (version !== PROTOCOL_VERSION) {
      throw new LinkFault('net.mismatch', `The server speaks protocol ${version}, and the client ${PROTOCOL_VERSION}.`)
    }
    const ours = describeDeclarations(this.net.engine, this.protocol)
    const differences = compareDeclarations(readDeclarations(reader), ours)
    if (differences.length > 0) throw new LinkFault('net.mismatch', differences.slice(0, 20).join(' '))
    const maxListed = reader.count()
    this.maxPending = reader.count()
    const level = this.listLevel()
    const isTooLarge = level.length > maxListed
    const out = new ByteWriter()
    out.byte(HELLO)
    out.count(PROTOCOL_VERSION)
    out.count(digestOfJson(ours))
    out.byte(isTooLarge ? 1 : 0)
    this.endpoint.send(out)
    if (isTooLarge) this.phase = 'asking'
    else this.sendLevel(level)
  }

  private listLevel(): number[] {
    const { world } = this.net
    return handleOf(world, coreOf(world).StableId)
      .list()
      .filter((eid) => !this.replica.made.has(eid))
  }

  /** The level's entities whose stable ids are among the server's. */
  private keepKnown(reader: ByteReader): number[] {
    const known = new Set<number>()
    while (reader.left > 0) known.add(reader.count())
    return this.listLevel().filter((eid) => {
      const digest = digestOfId(getStableId(this.net.world, eid))
      if (!known.has(digest)) this.unlisted.push(digest)
      return known.has(digest)
    })
  }

  /** Tells the server what the client has built itself, so that it need not be sent what is the same there. */
  private sendLevel(entities: readonly number[]): void {
    const { world, ids, settings } = this.net
    const tables = this.protocol.tables.filter(({ store }) => store.kind !== 'resource')
    this.phase = 'met'
    // Entities from an earlier link are about to be removed, so a reference to one must not match the server's.
    for (const eid of this.replica.made) ids.forget(eid)
    const perMessage = Math.floor((settings.maxRequestBytes - 2) / LEVEL_ENTRY_SIZE)
    for (let first = 0; first === 0 || first < entities.length; first += perMessage) {
      const out = new ByteWriter()
      out.byte(LEVEL)
      out.byte(first + perMessage >= entities.length ? 1 : 0)
      for (const eid of entities.slice(first, first + perMessage)) {
        const id = getStableId(world, eid)
        out.count(digestOfId(id))
        out.count(digestOfEntity(id, tables, (table) => this.listRows(table, eid)))
      }
      this.endpoint.send(out)
    }
  }

  /** If the server has the same rows it sends none, and its first change to them may be a splice. */
  private listRows(table: WireTable, eid: number): WireRow[] {
    const rows = liveRows(this.net.ids, table, eid)
    this.replica.noteRows(table, eid, rows)
    return rows
  }

  private update(update: Update): void {
    const { world, ids } = this.net
    const isFirst = this.phase === 'met'
    if (isFirst !== (update.player !== undefined)) throw new MalformedBytes('only the first update names the player')
    batch(world, () => {
      this.apply(update)
      if (update.player !== undefined) {
        const player = ids.find(update.player)
        setLocalPlayer(world, has(world, player, coreOf(world).Player) ? player : 0)
        this.endpoint.announceOpen()
      }
      for (const { id, result } of update.answers) this.settle(id, result)
      for (const token of update.tokens.slice(0, 1)) this.acknowledge(token)
    })
  }

  /** The caller holds the queue open, so that listeners and `watch` see the whole update or none of it. */
  private apply(update: Update): void {
    const { net, replica, predictor } = this
    const firstRaised = net.engine.waitingEvents
    const leaving = net.engine.replace((replacement) => {
      const setState = (): Map<NetId, number> => this.setState(update, replacement)
      return predictor ? predictor.reconcile(update, replacement, setState) : setState()
    })
    for (const [event, payload] of replica.eventsOf(update, leaving)) {
      if (predictor) predictor.layers.events.hear(event, payload, predictor.answered)
      else emit(net.world, event, payload)
    }
    predictor?.layers.events.show(firstRaised)
    predictor?.layers.events.expire(predictor.answered, update.time)
  }

  private setState(update: Update, replacement: Replacement): Map<NetId, number> {
    const { net, replica } = this
    const isFirst = this.phase === 'met'
    replica.expandSplices(update)
    replica.check(update)
    if (isFirst) for (const digest of this.unlisted.splice(0)) update.unknownIds.add(digest)
    this.phase = 'open'
    this.clock.hear(update.time, isFirst || update.clockJumped)
    const history = historyOf(net)
    const leaving = replica.setState(update, replacement)
    net.hostPositions?.copyToHost()
    if (isFirst || update.clockJumped) history?.forget()
    history?.sample(update.time, update.since ?? this.heardAt)
    this.heardAt = update.time
    return leaving
  }

  private settle(id: number, result: Result): void {
    const waiting = this.pending.get(id)
    this.pending.delete(id)
    waiting?.resolve(mapAnswerEntities(waiting.request, result, (target) => this.net.ids.find(target as NetId)))
  }

  private acknowledge(token: number): void {
    const out = new ByteWriter()
    out.byte(ACK)
    out.count(token)
    this.endpoint.send(out)
  }

  private end(): void {
    for (const id of this.pending.keys()) this.settle(id, DISCONNECTED)
    // Last, since its listeners may throw.
    if (!this.net.engine.wasReset()) this.predictor?.clear()
  }
}

/** The caller may change an object of its own while replays still read it. */
function copyData(fields: Fields, args: Record<string, unknown>): Record<string, unknown> {
  const copy = { ...args }
  for (const name in copy)
    if (fields[name].kind === 'data' && copy[name] !== undefined) copy[name] = JSON.parse(JSON.stringify(copy[name]))
  return copy
}

function readDeclarations(reader: ByteReader): Declarations {
  const given = reader.json()
  const isDescribed = (parts: unknown): boolean =>
    is.object.test(parts) && Object.values(parts).every((word) => typeof word === 'string')
  if (!is.object.test(given) || !Object.values(given).every(isDescribed))
    throw new MalformedBytes('the declarations are not such')
  return given as Declarations
}
