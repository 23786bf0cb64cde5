import { MalformedBytes, type ByteReader, type ByteWriter } from '@bitplay/codec'
import { batch, getTime, refuse, type Result } from '@bitplay/core'
import { INPUT_BUDGET, type Made } from '@bitplay/core/engine'
import { deferError, exists, guard, show } from '@bitplay/core/plugin'
import { Aliases } from '../wire/aliases.ts'
import { ANSWER, DONE, MADE, other } from '../wire/messages.ts'
import { readText } from '../wire/texts.ts'
import { readSeconds, writeSeconds } from '../wire/times.ts'
import { fromRow, layoutOf, mapAnswerEntities, readRow, writeId, type NetId } from '../wire/values.ts'
import { InputBudget } from './input-budget.ts'
import type { Peer } from './peer.ts'
import type { Server } from './server.ts'

/** Leaves the cause out, since that may hold the server's secrets. */
const FAILED = Object.freeze(refuse('net.failed', 'The server could not carry out the request.'))

/** Seconds that a message may take beyond the measured round trip, before its view time counts as a lie. */
const JITTER_ALLOWANCE = INPUT_BUDGET / 2

/** One client's requests and input samples. They share their ids, and run in order as they come. */
export class Commands {
  /** The answers in the outbox. */
  answers = 0
  /** Whether the client has sent a view time, and so predicts or draws the past. */
  hasView = false
  private lastId = 0
  private lastDone = 0
  private ranAt = 0
  private readonly aliases = new Aliases()

  constructor(
    private readonly server: Server,
    private readonly peer: Peer,
  ) {}

  /** Reads the time at which the client saw the others. It gains nothing by claiming more than its link explains. */
  readView(reader: ByteReader): void {
    const { world, engine, settings } = this.server.net
    const claimed = getTime(world) - readSeconds(reader)
    const explained = this.peer.throttle.roundTrip + settings.viewDelay + JITTER_ALLOWANCE
    this.hasView = true
    if (!this.peer.isPlayerGone)
      engine.setViewLag(this.peer.player, Math.max(0, Math.min(claimed, explained, settings.maxRewind)))
  }

  readRequest(reader: ByteReader): void {
    const { engine, ids } = this.server.net
    const id = reader.count()
    const name = readText(reader)
    const request = engine.requests.get(name)?.request
    const layout = layoutOf(request?.fields ?? {})
    const row = readRow(reader, layout)
    if (request && reader.left > 0) throw new MalformedBytes(`${reader.left} bytes follow the request ${show(name)}`)
    if (!this.isNew(id)) return
    this.peer.throttle.checkPending(++this.answers)
    const given = fromRow(layout, row, (target) => this.touch(this.find(target)))
    const args = this.aliases.resolve(request?.fields ?? {}, given)
    this.serve(id, () => {
      const result = this.run(name, args)
      const idOf = (eid: unknown): NetId => ids.of(this.touch(eid as number))
      this.answer(id, request ? mapAnswerEntities(request, result, idOf) : result)
    })
  }

  /** Samples beyond what the clock allows are shed, so that neither a flood nor a stall makes anyone faster. */
  readInputs(reader: ByteReader): void {
    const { net, protocol, budgets } = this.server
    const { player } = this.peer
    // One step of a client takes no more than this, and more would only cost the time to read them.
    const most = protocol.inputs.reduce((sum, { input }) => sum + Math.ceil(input.rate * INPUT_BUDGET) + 1, 0)
    const first = reader.count()
    const count = reader.count()
    if (count > most) throw new MalformedBytes(`there are more than ${most} samples`)
    // Even unread they count as answered, or the client would go on predicting them.
    if (!this.peer.throttle.spendOnInput()) return void this.isNew(first + count - 1)
    for (let i = 0; i < count; i++) {
      const id = first + i
      const declared = protocol.inputs.at(reader.count())
      if (!declared) throw new MalformedBytes('there is no such input')
      const { input, layout } = declared
      const row = readRow(reader, layout)
      if (!this.isNew(id)) continue
      // By player, so that connecting again earns nothing.
      if (!budgets.has(player)) budgets.set(player, new InputBudget(net.world))
      if (!budgets.get(player)!.take(input)) continue
      const values = this.aliases.resolve(
        input.fields,
        fromRow(layout, row, (target) => this.find(target)),
      )
      this.serve(id, () => guard(net.world, () => net.engine.runInput(player, input.name, values)))
    }
    if (reader.left > 0) throw new MalformedBytes(`${reader.left} bytes follow the samples`)
  }

  /** Tells a client that predicts how far the state in this update has come. */
  writeDone(update: ByteWriter): void {
    if (!this.hasView || this.lastDone === this.lastId) return
    update.count(other(DONE))
    update.count((this.lastDone = this.lastId))
    writeSeconds(update, getTime(this.server.net.world) - this.ranAt)
  }

  /** Ids only rise, so a repeat has been answered already. */
  private isNew(id: number): boolean {
    if (id <= this.lastId || this.peer.isPlayerGone || !Number.isSafeInteger(id)) return false
    this.lastId = id
    this.ranAt = getTime(this.server.net.world)
    return true
  }

  /** Runs a command and its listeners as this client's doing. */
  private serve(id: number, work: () => void): void {
    const { server } = this
    const { world, engine } = server.net
    server.asker = this.peer
    try {
      batch(world, () => {
        const made: Made | undefined = this.hasView ? { entities: [], ids: [] } : undefined
        engine.prediction.made = made
        work()
        engine.prediction.made = undefined
        if (made && made.entities.length + made.ids.length > 0) this.writeMade(id, made)
      })
    } finally {
      server.asker = engine.prediction.made = undefined
    }
  }

  private writeMade(id: number, made: Made): void {
    const { world, ids } = this.server.net
    const { outbox } = this.peer
    const entities = made.entities.map((eid) => (exists(world, eid) ? ids.of(this.touch(eid)) : 0))
    this.aliases.add(id, { ids: made.ids, entities })
    outbox.count(other(MADE))
    outbox.count(id)
    outbox.count(made.ids.length)
    for (const each of made.ids) outbox.float(each)
    outbox.count(entities.length)
    for (const each of entities) writeId(outbox, each)
  }

  private touch(eid: number): number {
    if (eid !== 0) this.peer.touched.add(eid)
    return eid
  }

  /** Numbers can be guessed, so one counts only if the client was told of its entity, or made it. */
  private find(id: NetId): number {
    const { ids } = this.server.net
    const own = this.aliases.entityFor(id)
    if (own !== undefined) return ids.find(own)
    return typeof id === 'string' || this.peer.view.sees(ids.find(id)) ? ids.find(id) : 0
  }

  private run(name: string, args: Record<string, unknown>): Result {
    const { world, engine } = this.server.net
    try {
      return engine.answerRequest(this.peer.player, name, args)
    } catch (error) {
      deferError(world, error)
      return FAILED
    }
  }

  private answer(id: number, result: object): void {
    const { outbox } = this.peer
    outbox.count(other(ANSWER))
    outbox.count(id)
    try {
      outbox.json(result)
    } catch (error) {
      outbox.json(FAILED)
      deferError(this.server.net.world, error)
    }
  }
}
