import { $internal, type InternalWorld, type World, type WorldContext } from 'bitecs'
import { NO_FLOATS } from './collections/arrays.ts'
import { createGenerator, type Generator } from './determinism/random.ts'
import { Calls } from './engine/calls.ts'
import { Replication } from './engine/replication.ts'
import { SaveState } from './engine/save-state.ts'
import { SetUp } from './engine/set-up.ts'
import { observeEntities } from './entities/lifecycle.ts'
import type { Channel, Subscription } from './events/channel.ts'
import type { GameEvent } from './events/events.ts'
import { Queue } from './events/queue.ts'
import { createPartHandlers } from './exchanges/exchange.ts'
import type { PartHandlers } from './exchanges/parts.ts'
import type { Core, CoreSettings } from './install.ts'
import type { BuiltLevel } from './level/built.ts'
import { Players } from './players/components.ts'
import type { RegisteredRequest } from './requests/requests.ts'
import { Space } from './space/space.ts'
import type { StatAnswer } from './stats/modifiers.ts'
import { PredictionState } from './prediction/state.ts'
import { ScopedHooks } from './stats/scoped-hooks.ts'
import type { StatSource } from './stats/stats.ts'
import type { Column } from './storage/column.ts'
import type { Store } from './storage/store.ts'
import { TextCollector } from './storage/unused-texts.ts'
import { TagTable } from './storage/tags.ts'
import type { PlainRow } from './storage/values.ts'
import { Clock } from './time/clock.ts'
import { Deadlines } from './time/deadlines.ts'
import { Stopwatch } from './time/stopwatch.ts'
import type { SystemEntry } from './time/systems.ts'

/**
 * bitECS's own state, or `undefined` for something that is no world. Two questions need it. Nothing public tells whether
 * ids are versioned, and the only public sign of a `resetWorld` is a copy of the world's whole list of components.
 */
export function contextOf(world: World): WorldContext | undefined {
  return (world as Partial<InternalWorld> | undefined)?.[$internal]
}

/** All that core keeps for one world. */
export class CoreState {
  /** False on a client. `dryRun` sets it for a moment. */
  authority: boolean
  /** Takes debug mode's findings. `undefined` when that mode is off. */
  readonly debug: ((message: string) => void) | undefined
  /** What debug mode has found and not yet reported. */
  readonly findings = new Set<string>()
  /** The names of the installed plugins. */
  readonly installed = new Set(['core'])
  /** By `takeSlot` number: a plugin's state, or a reaction's callbacks. */
  readonly slots: unknown[] = []

  /**
   * By entity id: rises when an entity comes and when it goes, so it is odd while one exists and tells reuses apart.
   * It has a place for 0 from the start, since a resource's rollback compares that one.
   */
  epochs = new Uint32Array(1)
  /** By entity id: see `getSerial`. */
  serials = NO_FLOATS
  lastSerial = 0

  readonly tags: TagTable
  readonly textCollector: TextCollector | undefined
  readonly stores: Store[] = []
  /** Every `entity` column. */
  readonly references: Column[] = []
  /** Those of them that are a `parent`. */
  readonly parents: Column[] = []
  /** By prefab: the values of its components. */
  readonly templates = new Map<number, Map<Store, PlainRow>>()
  /** How to take back the running transaction, oldest change first. `undefined` outside one. */
  journal: (() => void)[] | undefined = undefined
  rollingBack = false
  /** Whether a load or an update from the server is setting state. */
  replacing = false
  /** Whether a transaction or debug mode must hear of announced writes. */
  tracking: boolean

  readonly saves = new SaveState()
  readonly replication = new Replication()
  readonly calls = new Calls()
  readonly prediction = new PredictionState()

  readonly clock = new Clock()
  readonly deadlines = new Deadlines()
  systems: readonly SystemEntry[] = []
  readonly stopwatch = new Stopwatch()

  readonly queue: Queue = new Queue(this)
  subscriptions: readonly Subscription[] = []
  readonly channels = new Map<GameEvent, Channel>()

  readonly parts: PartHandlers = createPartHandlers(this)
  readonly requests = new Map<string, RegisteredRequest>()

  generator: Generator
  readonly setUp: SetUp
  /** Set by `rememberLevel`. */
  level: BuiltLevel | undefined = undefined
  readonly players: Players
  readonly space: Space
  readonly statSources = new ScopedHooks<StatSource<StatAnswer>>()
  /** What `installCore` returns. */
  readonly exposed: Core
  /** `resetWorld` replaces this, and drops our observers with it. */
  private readonly queries: unknown

  constructor(
    readonly world: World,
    readonly settings: CoreSettings,
    /** Never sent to a client. */
    public seed: string,
  ) {
    this.authority = settings.authority
    this.debug = settings.debug === true ? throwFinding : settings.debug || undefined
    this.tracking = this.debug !== undefined
    this.generator = createGenerator(seed)
    this.tags = new TagTable(settings.forgetTexts)
    this.textCollector = settings.forgetTexts ? new TextCollector(this) : undefined
    this.queries = contextOf(world)?.queries
    // First, so that this observer hears of a removal before that of any component.
    observeEntities(this)
    this.setUp = new SetUp(this)
    this.players = new Players(this)
    this.space = new Space(this)
    const { Player, Controller, Character, Owned, StableId } = this.players
    const { Transform } = this.space
    this.exposed = Object.freeze({ Player, Controller, Character, Owned, StableId, Transform, settings })
  }

  /** bitECS tells nobody of a reset, so whoever asks first also ends the links. */
  wasReset(): boolean {
    if (contextOf(this.world)?.queries === this.queries) return false
    // A listener may have reset the world, and these ids would be its new entities.
    this.queue.doomed.clear()
    for (const hook of this.replication.onReset.splice(0)) hook()
    return true
  }

  checkNotReset(): void {
    if (this.wasReset()) throw new Error('This world was reset: call installCore(world) and the other installs again')
  }
}

function throwFinding(message: string): never {
  throw new Error(message)
}
