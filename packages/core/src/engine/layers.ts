// Prediction is the journal, kept: a handler runs as in a transaction that stays open until the server's next update.

import { addEntity, removeComponent, removeEntity } from 'bitecs'
import type { Vec3 } from '@bitplay/rules'
import type { CoreState } from '../core-state.ts'
import { childrenOf } from '../entities/children.ts'
import { destroy } from '../entities/destroy.ts'
import { characterOf } from '../players/lookups.ts'
import { getLocalPlayer } from '../players/players.ts'
import type { RunningLayer } from '../prediction/state.ts'
import { movePosition, readPosition } from '../space/positions.ts'
import type { Column } from '../storage/column.ts'
import { removeRowsOf } from '../storage/pools.ts'
import { storeOf, type Store } from '../storage/store.ts'
import { attempt, onRollbackFor, remember, rollBack, setJournal } from '../transactions/journal.ts'
import { PredictedEvents } from './predicted-events.ts'
import type { Replacement } from './replacement.ts'

/** Provisional ids begin here, beyond any that a counter reaches, with so many for each request or sample. */
const FIRST_PROVISIONAL = 0x10_0000_0000_0000
const IDS_IN_A_LAYER = 0x1000

/** The id that stands for what the request or sample `layer` made at this index. */
export function toProvisional(layer: number, index: number): number {
  return FIRST_PROVISIONAL + (layer + 1) * IDS_IN_A_LAYER + index
}

/** The reverse, or `undefined` for any other value. */
export function fromProvisional(id: unknown): { layer: number; index: number } | undefined {
  if (typeof id !== 'number' || id < toProvisional(0, 0) || !Number.isSafeInteger(id)) return undefined
  return { layer: Math.floor((id - FIRST_PROVISIONAL) / IDS_IN_A_LAYER) - 1, index: id % IDS_IN_A_LAYER }
}

/** One request or sample that the server has not answered yet. Layer 0 has what deadlines do. */
export class Layer {
  /** What `createEntity` has given it, which it keeps from one replay to the next. */
  readonly entities: ({ eid: number; epoch: number } | undefined)[] = []
  isAbandoned = false
  /** For the replay under way: how many entities it has taken, and the ids that it has asked about. */
  taken = 0
  ids: number[] = []

  constructor(
    readonly id: number,
    /** When the server is expected to run it. A replay must not start anew what it began. */
    public time: number,
    readonly run: () => void,
  ) {}
}

/** A client's predictions. Call its methods inside `Engine.replace`, which tells `onReplaced` of their net change. */
export class Layers implements RunningLayer {
  /** Oldest first. */
  list: Layer[] = []
  readonly events: PredictedEvents
  isAbandoned = false
  private readonly timers = new Layer(0, 0, () => {})
  /** The layer whose handler is running. */
  private current = this.timers
  private replacement: Replacement | undefined = undefined
  private readonly journal: (() => void)[] = []
  /** By table: the entities whose rows the journal would change. */
  private readonly touched = new Map<Store, Set<number>>()
  private readonly deadlines: readonly Column[]
  /** The deadlines that have met something hidden, by column and stamp. They are left to the server. */
  private readonly passedOver = new Set<string>()
  private isTaking = false
  /** How far the predicted state has come. */
  private time = 0

  constructor(
    private readonly core: CoreState,
    private readonly onError: (error: unknown) => void,
  ) {
    core.prediction.hasLayers = true
    this.events = new PredictedEvents(core)
    this.deadlines = core.stores.flatMap(({ columns }) =>
      columns.filter(({ field }) => core.prediction.predicts(field.predict)),
    )
  }

  hasDue(time: number): boolean {
    return this.findDue(time) !== undefined
  }

  /** Runs a layer on top of all others. */
  run(layer: Layer, replacement: Replacement): void {
    this.advance(layer.time, replacement)
    layer.taken = 0
    layer.ids = []
    layer.isAbandoned ||= !this.predict(layer, replacement, layer.run)
  }

  /** Runs the local player's predicted deadlines up to `time`. */
  advance(time: number, replacement: Replacement): void {
    for (let due = this.findDue(time); due; due = this.findDue(time)) {
      const { column, row, stamp } = due
      this.time = Math.max(this.time, stamp)
      const isKept = this.predict(this.timers, replacement, () => this.runDeadline(column, row))
      // One that arms itself for the present would never end.
      if (!isKept || (column.store.has[row] === 1 && (column.get(row) as number) <= stamp))
        this.passedOver.add(`${column.path} ${isKept ? (column.get(row) as number) : stamp}`)
    }
    this.time = Math.max(this.time, time)
  }

  /** Takes all back, which leaves what the server last sent. */
  undo(replacement: Replacement): void {
    const { core, touched } = this
    for (const [store, entities] of touched) for (const eid of entities) replacement.note(store, eid)
    touched.clear()
    core.prediction.isUndoing = true
    rollBack(core, this.journal.splice(0))
    core.prediction.isUndoing = false
  }

  /** After `undo`: forgets the layers up to `id`, and removes the entities that they still hold. */
  drop(id: number): void {
    while (this.list.length > 0 && this.list[0].id <= id) this.release(this.list.shift()!)
  }

  /** After `undo`: runs the layers again on the server's state at `serverTime`, and the deadlines up to `time`. */
  replay(serverTime: number, time: number, replacement: Replacement): void {
    this.time = serverTime
    this.timers.taken = 0
    this.timers.ids = []
    this.passedOver.clear()
    this.events.beginReplay(serverTime)
    for (const layer of this.list) this.run(layer, replacement)
    this.advance(time, replacement)
    this.release(this.timers, this.timers.taken)
  }

  note(store: Store, eid: number): void {
    this.replacement!.note(store, eid)
    if (store.onReplaced.list.length > 0)
      this.touched.set(store, (this.touched.get(store) ?? new Set<number>()).add(eid))
  }

  takeEntity(): number {
    const { core, current } = this
    const index = current.taken++
    core.journal!.push(() => core.prediction.isUndoing || current.taken--)
    const held = current.entities[index]
    if (held && core.epochs[held.eid] === held.epoch) return held.eid
    this.isTaking = true
    const eid = addEntity(core.world)
    this.isTaking = false
    current.entities[index] = { eid, epoch: core.epochs[eid] }
    return eid
  }

  /** An entity from a plain `addEntity` would otherwise stay behind at each replay. */
  noteEntity(eid: number): void {
    if (!this.isTaking) onRollbackFor(this.core, eid, () => removeEntity(this.core.world, eid))
  }

  provisionalId(id: number): number {
    const { ids } = this.current
    const index = ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1
    if (index >= IDS_IN_A_LAYER) this.isAbandoned = true
    return toProvisional(this.current.id, index)
  }

  /** Runs `change` as the authority would, at the predicted time. Returns whether it stands. */
  private predict(layer: Layer, replacement: Replacement, change: () => void): boolean {
    const { core } = this
    const { prediction, clock, queue } = core
    const [time, firstEvent, doomedBefore] = [clock.time, queue.events.size, queue.doomed.size]
    this.current = layer
    this.replacement = replacement
    this.isAbandoned = false
    prediction.layer = this
    core.authority = true
    core.replacing = false
    clock.time = this.time
    setJournal(core, this.journal)
    try {
      attempt(
        core,
        () => this.change(change, doomedBefore),
        () => !this.isAbandoned,
      )
    } catch (error) {
      this.isAbandoned = true
      this.onError(error)
    }
    setJournal(core, undefined)
    clock.time = time
    core.replacing = true
    core.authority = false
    prediction.layer = undefined
    this.events.take(firstEvent, layer.id, this.time)
    return !this.isAbandoned
  }

  private change(change: () => void, doomedBefore: number): void {
    const { core } = this
    const { doomed } = core.queue
    const at: Vec3 = [0, 0, 0]
    // A handler may write the host's columns directly, and this puts the old place in the journal.
    const character = core.space.host ? characterOf(core, getLocalPlayer(core.world)) : 0
    if (character !== 0 && readPosition(core, character, at)) movePosition(core, character, at)
    change()
    if (doomed.size > doomedBefore) for (const eid of [...doomed].slice(doomedBefore)) this.hide(eid)
  }

  /** A removal could not be taken back, so what is destroyed only loses its state. */
  private hide(eid: number): void {
    const { core } = this
    core.queue.doomed.delete(eid)
    const children = childrenOf(core, eid)
    for (const store of core.stores) {
      if (!store.hasRows(eid) || store === storeOf(core.players.StableId)) continue
      if (store.lists) removeRowsOf(store, eid)
      else removeComponent(core.world, eid, store.table)
    }
    for (const child of children) this.hide(child)
  }

  private findDue(time: number): { column: Column; row: number; stamp: number } | undefined {
    const { core } = this
    const player = getLocalPlayer(core.world)
    const owners = player === 0 ? [] : [player, characterOf(core, player) || player]
    let due: ReturnType<Layers['findDue']>
    for (const column of this.deadlines) {
      for (const eid of owners) {
        if (!column.store.hasRows(eid)) continue
        for (const row of column.store.rowsOf(eid)) {
          const stamp = column.get(row) as number
          const isFirst = due ? stamp < due.stamp : stamp <= time
          if (isFirst && !this.passedOver.has(`${column.path} ${stamp}`)) due = { column, row, stamp }
        }
      }
    }
    return due
  }

  private runDeadline(column: Column, row: number): void {
    remember(column.store, row)
    column.set(row, Infinity)
    column.store.reindex(row)
    column.field.onDue!(this.core.world, row)
  }

  private release({ entities }: Layer, from = 0): void {
    const { core } = this
    for (const held of entities.splice(from))
      if (held && core.epochs[held.eid] === held.epoch) destroy(core.world, held.eid)
  }
}
