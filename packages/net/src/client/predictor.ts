import {
  batch,
  distanceBetween,
  getCharacter,
  getLocalPlayer,
  getPosition,
  getTime,
  type Fields,
  type Vec3,
} from '@bitplay/core'
import { createLayers, Layer, toProvisional, type Layers, type Replacement } from '@bitplay/core/engine'
import { getEpoch, inTransaction, isDestroyed } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import { report, teleportDistanceOf, type NetState } from '../state.ts'
import { Aliases } from '../wire/aliases.ts'
import type { NetId } from '../wire/values.ts'
import type { Update } from './parse.ts'
import type { Replica } from './replica.ts'

type Args = Record<string, unknown>

/** How much each answer moves the estimate of the round trip. */
const TRIP_WEIGHT = 0.1
/** Seconds. No prediction runs further ahead of the clock. */
const MAX_LEAD = 1
/** Seconds in which a correction fades to about a third. */
const SMOOTHING_TIME = 0.1
/** A smaller difference, in the host's unit, is rounding and no correction. */
const DUST = 1e-6
/** With more unanswered, the server is not there, and replaying them all would stall the client too. */
const MAX_LAYERS = 512

/** Runs a client's requests and samples ahead of the server, and again on top of each update. */
export class Predictor {
  /** Seconds from when the client's clock shows a time until the server runs what was sent then. */
  roundTrip = 0
  /** How often an update has moved the local character. */
  corrections = 0
  /** The last id that the server's state includes. */
  answered = 0
  readonly layers: Layers
  private readonly aliases = new Aliases()
  /** The commands on their way, oldest first, with the clock as they left. */
  private readonly sent: { id: number; at: number }[] = []
  private latest = 0

  constructor(
    private readonly net: NetState,
    private readonly replica: Replica,
  ) {
    this.layers = createLayers(net.world, (error) => report(net, error))
  }

  /** It never goes back, or what was predicted would have to be taken back. */
  time(): number {
    return (this.latest = Math.max(
      this.latest,
      roundTime(getTime(this.net.world) + Math.min(MAX_LEAD, this.roundTrip)),
    ))
  }

  noteSent(id: number): void {
    if (this.sent.length < MAX_LAYERS) this.sent.push({ id, at: getTime(this.net.world) })
  }

  /** The name of an entity that only a prediction has made so far, or 0. */
  provisionalNameOf(eid: number): NetId {
    for (const { id, entities } of this.layers.list) {
      const index = entities.findIndex((held) => held?.eid === eid && held.epoch === getEpoch(this.net.world, eid))
      if (index >= 0) return toProvisional(id, index)
    }
    return 0
  }

  /** Runs a command now, and again after each update until the server has. */
  predict(id: number, fields: Fields, args: Args, run: (args: Args) => void): void {
    const { layers, net } = this
    if (layers.list.length >= MAX_LAYERS) return
    const present = this.keepEntities(fields, args)
    const layer = new Layer(id, this.time(), () => run(this.aliases.resolve(fields, present())))
    layers.list.push(layer)
    // Inside a transaction it waits for the next replay, since that may be rolled back beneath it.
    if (!inTransaction(net.world)) this.change((replacement) => layers.run(layer, replacement))
  }

  /** Runs the deadlines that a step has brought, and fades the last correction. */
  step(dt: number): void {
    const { drawOffset } = this.net.engine.prediction
    const share = SMOOTHING_TIME / (SMOOTHING_TIME + dt)
    for (let axis = 0; axis < 3; axis++)
      drawOffset[axis] = Math.abs(drawOffset[axis]) > DUST ? drawOffset[axis] * share : 0
    if (this.layers.hasDue(this.time())) this.change((replacement) => this.layers.advance(this.time(), replacement))
  }

  /** Takes the predictions back, lets `apply` set the server's state, and runs those that are unanswered again. */
  reconcile<T>(update: Update, replacement: Replacement, apply: () => T): T {
    const { world } = this.net
    const character = getCharacter(world, getLocalPlayer(world))
    const before = getPosition(world, character)
    this.layers.undo(replacement)
    this.readAnswers(update)
    const result = apply()
    if (update.clockJumped) this.restartClock()
    this.layers.drop(this.answered)
    this.layers.replay(update.time, this.time(), replacement)
    this.smooth(before, getPosition(world, character))
    return result
  }

  /** Leaves the client as the server last had it. */
  clear(): void {
    this.net.engine.prediction.drawOffset.fill(0)
    this.change((replacement) => {
      this.layers.undo(replacement)
      this.layers.drop(Infinity)
      this.layers.replay(0, -Infinity, replacement)
    })
  }

  private change(work: (replacement: Replacement) => void): void {
    const { world, engine } = this.net
    batch(world, () => {
      const firstRaised = engine.waitingEvents
      engine.replace(work)
      this.layers.events.show(firstRaised)
    })
  }

  /** Gives the arguments again, with 0 for each entity that has gone since, or goes with this update. */
  private keepEntities(fields: Fields, args: Args): () => Args {
    const { world } = this.net
    const names = Object.keys(args).filter((name) => fields[name].kind === 'entity' && args[name] !== undefined)
    if (names.length === 0) return () => args
    const epochs = names.map((name) => getEpoch(world, args[name] as number))
    return () => {
      const gone = names.filter(
        (name, i) => getEpoch(world, args[name] as number) !== epochs[i] || isDestroyed(world, args[name] as number),
      )
      return gone.length === 0 ? args : { ...args, ...Object.fromEntries(gone.map((name) => [name, 0])) }
    }
  }

  private readAnswers({ done, made, whole }: Update): void {
    for (const each of made) {
      this.aliases.add(each.id, each)
      const layer = this.layers.list.find(({ id }) => id === each.id)
      if (layer) this.adopt(layer, each.entities, whole)
    }
    if (!done) return
    this.answered = done.id
    while (this.sent.length > 0 && this.sent[0].id <= done.id) {
      const { id, at } = this.sent.shift()!
      if (id === done.id)
        this.roundTrip += (Math.min(MAX_LEAD, Math.max(0, done.ranAt - at)) - this.roundTrip) * TRIP_WEIGHT
    }
  }

  /** The client keeps the entities that it predicted, so that `watch` sees no exit and entry. */
  private adopt({ entities }: Layer, names: readonly NetId[], arriving: Update['whole']): void {
    const { world, ids } = this.net
    names.forEach((name, index) => {
      const held = entities[index]
      const isNew =
        typeof name === 'number' &&
        ids.find(name) === 0 &&
        arriving.some(({ id, tables }) => id === name && tables.length > 0)
      if (!held || !isNew || getEpoch(world, held.eid) !== held.epoch) return
      this.replica.adopt(held.eid, name)
      entities[index] = undefined
    })
  }

  /** After a load, the times of what is on its way mean nothing. */
  private restartClock(): void {
    this.latest = this.sent.length = 0
    for (const layer of this.layers.list) layer.time = 0
  }

  private smooth(before: Vec3 | undefined, after: Vec3 | undefined): void {
    const { engine } = this.net
    const distance = before && after && engine.inputs.size > 0 ? distanceBetween(before, after) : 0
    if (distance <= DUST) return
    this.corrections++
    const { drawOffset } = engine.prediction
    const isJump = distance > teleportDistanceOf(this.net)
    for (let axis = 0; axis < 3; axis++) drawOffset[axis] = isJump ? 0 : drawOffset[axis] + before![axis] - after![axis]
  }
}
