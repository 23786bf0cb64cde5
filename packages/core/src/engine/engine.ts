import type { Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { CoreState } from '../core-state.ts'
import { childrenOf, wholeOf } from '../entities/children.ts'
import { findBelongings } from '../players/remove.ts'
import type { SaveHooks } from '../plugin/saves.ts'
import type { History } from '../prediction/history.ts'
import { runInput, type GameInput } from '../prediction/inputs.ts'
import type { PredictionState } from '../prediction/state.ts'
import { answerRequest, type RegisteredRequest } from '../requests/requests.ts'
import type { Space } from '../space/space.ts'
import type { Declared } from '../storage/declaration.ts'
import { storeOf } from '../storage/store.ts'
import type { PlainRow } from '../storage/values.ts'
import { coreState } from '../world.ts'
import type { Calls } from './calls.ts'
import { Replacement } from './replacement.ts'
import type { ReplicatedEvent, Uplink } from './replication.ts'
import type { SetUp } from './set-up.ts'
import type { StoredTable } from './tables.ts'
import { takeTimeline, type Timeline } from './timeline.ts'

/** One world as `save` and `net` see it. Its collections are live, and only `replace` changes state. */
export class Engine {
  readonly world: World
  /** In the order they were declared. */
  readonly tables: readonly StoredTable[]
  /** Where each thing with a stable id was first put. */
  readonly Placement: Space['Placement']
  /** What set-up gave each of its entities. */
  readonly SetUpRecord: SetUp['Record']
  /** By `tagId`. */
  readonly tagNames: readonly string[]
  /** The entities that wait for `destroy` to remove them. */
  readonly destroyed: ReadonlySet<number>
  /** The players and the entities with stable ids that set-up made. */
  readonly setUpEntities: ReadonlySet<number>
  /** By player id: the number of the latest export that this world made or took. `save` keeps it. */
  readonly exportNumbers: Map<string, number>
  /** By name. */
  readonly requests: ReadonlyMap<string, RegisteredRequest>
  /** By name. */
  readonly inputs: ReadonlyMap<string, { readonly input: GameInput }>
  readonly prediction: PredictionState

  constructor(private readonly core: CoreState) {
    this.world = core.world
    this.tables = core.stores
    this.Placement = core.space.Placement
    this.SetUpRecord = core.setUp.Record
    this.tagNames = core.tags.names
    this.destroyed = core.queue.doomed
    this.setUpEntities = core.setUp.entities
    this.exportNumbers = core.saves.exportNumbers
    this.requests = core.requests
    this.inputs = core.prediction.inputs
    this.prediction = core.prediction
  }

  /** Every entity id is below this. */
  get idLimit(): number {
    return this.core.epochs.length
  }

  /** `getSerial`, by entity id. Replaced when it grows. */
  get serials(): Readonly<Float64Array> {
    return this.core.serials
  }

  /** What plugins gave `joinSaves`, in order. */
  get saveHooks(): readonly SaveHooks[] {
    return this.core.saves.hooks.list
  }

  get isStepping(): boolean {
    return this.core.queue.stepping
  }

  /** Whether a step, an action, a batch or a listener is running. */
  get isBusy(): boolean {
    return this.core.queue.stepping || this.core.queue.busy
  }

  get isRollingBack(): boolean {
    return this.core.rollingBack
  }

  tableOf(declared: Declared): StoredTable {
    return storeOf(declared)
  }

  /** The entities whose `parent` field names this one, in no useful order. */
  childrenOf(eid: number): readonly number[] {
    return childrenOf(this.core, eid)
  }

  /** The entity at the end of its `parent` fields, or itself. */
  wholeOf(eid: number): number {
    return wholeOf(this.core, eid)
  }

  /** What `removePlayer` takes along with a player, in no useful order. */
  belongingsOf(player: number): number[] {
    return findBelongings(this.core, player)
  }

  /** Throws after bitECS's `resetWorld`. */
  checkNotReset(): void {
    this.core.checkNotReset()
  }

  /** Whether bitECS's `resetWorld` has been called since core was installed. */
  wasReset(): boolean {
    return this.core.wasReset()
  }

  /** Runs `callback` when a reset is first noticed, at the latest as core is installed again. It must not throw. */
  onReset(callback: () => void): void {
    this.core.replication.onReset.push(callback)
  }

  /** What is made from now on belongs to play, as after the first step. */
  endSetUp(): void {
    this.core.setUp.end()
  }

  takeTimeline(): Timeline {
    return takeTimeline(this.core)
  }

  /** Sets state from a save or the server, and then runs `onReplaced` for what differs. Call it inside a `batch`. */
  replace<T>(change: (replacement: Replacement) => T): T {
    const replacement = new Replacement(this.core)
    this.core.replacing = true
    try {
      const result = change(replacement)
      replacement.announce()
      return result
    } finally {
      this.core.replacing = false
    }
  }

  /** Refuses further replicated declarations, since a link is about to compare them. Returns the replicated events. */
  seal(): ReplicatedEvent[] {
    this.core.replication.sealed = true
    return [...this.core.replication.events.values()]
  }

  /** Runs a request that came from a client, with all its checks. */
  answerRequest(player: number, name: string, args: unknown): Result {
    return answerRequest(this.core, player, name, args)
  }

  /** Runs one sample of a player's input, with all its checks. */
  runInput(player: number, name: string, values: PlainRow): void {
    runInput(this.core, player, name, values)
  }

  /** Past positions, once `startHistory` has been called. Its `sample` belongs where updates leave or arrive. */
  get history(): History | undefined {
    return this.core.prediction.history
  }

  /** Has `rewind` go back so many seconds for a player. */
  setViewLag(player: number, seconds: number): void {
    this.history?.lags.set(player, seconds)
  }

  /** How many events wait for their listeners. */
  get waitingEvents(): number {
    return this.core.queue.events.size
  }

  /** Gives a client its link to the server, in place of any earlier one. */
  setUplink(uplink: Uplink): void {
    this.core.replication.uplink = uplink
  }

  /** Runs `callback` at the very end of each `step`, and on a client of each `advanceClock` too. */
  afterStep(callback: () => void): void {
    this.core.replication.afterStep.add(callback)
  }

  /** Tells of each outermost call and each `rewind`. */
  get calls(): Calls {
    return this.core.calls
  }

  /** Runs `callback` for each `refreshAudiences`, with that call's entity. */
  onAudienceDirty(callback: (eid: number | undefined) => void): void {
    this.core.replication.onAudienceDirty.add(callback)
  }
}

/** The private interface of a world. Throws if core is not installed. */
export function engineOf(world: World): Engine {
  return new Engine(coreState(world))
}
