import { toBytes } from '@bitplay/codec'
import { refuse, type Refusal, type Result } from '@bitplay/core'
import { engineOf, type Engine } from '@bitplay/core/engine'
import { checkOptions, is, mustBe, show } from '@bitplay/core/plugin'
import { checkLoadWorld, loadWorld, type LoadReason, type WorldDifference } from '@bitplay/save'
import { diffWithSave } from '@bitplay/save/engine'
import type { World } from 'bitecs'
import { describeCall, fieldsOf, perform, releaseInputs, type PortableCall } from './calls.ts'
import { damaged, decodeRecording, type Entry, type ReplayReason } from './format.ts'
import { applyPatch } from './patch.ts'
import { withRewinds, type Rewind } from './rewinds.ts'

/** The options of `replay`. */
export interface ReplayOptions {
  /** Stops after so many steps. Default: at the end. */
  steps?: number
  /** Runs after each step, with its number from 1. It must change nothing. */
  afterStep?: (step: number) => void
}

/** What a replay did. */
export interface ReplayOutcome {
  /** How many steps it made. */
  readonly steps: number
  /** How often it took the state from the recording, since the host had changed that directly. The start is not counted. */
  readonly hostChanges: number
  /** What the game's systems, handlers and listeners threw on the way. */
  readonly errors: readonly unknown[]
}

/** Where a replay went another way than the recording. The world stays as it was there. */
export interface Divergence
  extends Refusal<'replay.diverged'>, Pick<WorldDifference, 'component' | 'field' | 'values'> {
  /** The step's number, from 1. A request belongs to the step after it. `values` has the replay's, then the recorded. */
  readonly step: number
  /** The entity in this world; 0 where there is none, as for a resource or the random state. */
  readonly entity: number
}

type Refused = Refusal<ReplayReason> | Divergence

/**
 * Loads a recording's first state, makes its calls again, and compares the state on the way. Install the packages and
 * build the level first, as for a load. A file that is damaged, or of another game, leaves the world as it was.
 */
export function replay(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  options: ReplayOptions = {},
): Result<ReplayOutcome, ReplayReason> | Divergence {
  const engine = engineOf(world)
  checkOptions('replay', options, { steps: is.integer(0, Number.MAX_SAFE_INTEGER), afterStep: is.function })
  const given = toBytes(bytes)
  if (!given) return refuse('core.bad-argument', mustBe('bytes', 'a Uint8Array or an ArrayBuffer', bytes))
  const recording = decodeRecording(given)
  if (!recording.ok) return recording
  return checkFit(engine, recording.entries) ?? new Replay(engine, options).play(recording.entries)
}

const mismatch = (cause: string): Refusal<ReplayReason> =>
  refuse('replay.mismatch', `The recording is not of this game: ${cause}`)

function refuseState({ reason, message }: Refusal<LoadReason>): Refusal<ReplayReason> {
  if (reason === 'core.not-authority' || reason === 'save.busy') return refuse(reason, message)
  if (reason === 'save.newer') return refuse('replay.newer', message)
  const isReadable = reason === 'save.migration' || reason === 'save.impossible'
  return isReadable ? mismatch(message) : damaged(`a state in it is refused with ${reason}`)
}

function checkFit(engine: Engine, entries: readonly Entry[]): Refusal<ReplayReason> | undefined {
  const [first] = entries
  const start = checkLoadWorld(engine.world, 'patch' in first ? applyPatch(NOTHING, first.patch) : NOTHING)
  if (!start.ok) return refuseState(start)
  const table = start.unknown.find(({ kind }) => ['component', 'pool', 'resource'].includes(kind))
  if (table) return mismatch(`this world has no ${table.kind} ${show(table.name)}.`)
  for (const entry of entries)
    if ('name' in entry && !fieldsOf(engine, entry))
      return mismatch(`this world has not registered ${show(entry.name)}.`)
  return undefined
}

const NOTHING: Uint8Array = new Uint8Array(0)

class Replay {
  private steps = 0
  private loads = 0
  private readonly errors: unknown[] = []
  private state = NOTHING
  private rewinds: readonly Rewind[] = []
  /** The calls since the last state, of which the last alone is kept. */
  private unchecked = 0
  private last: PortableCall | undefined

  constructor(
    private readonly engine: Engine,
    private readonly options: ReplayOptions,
  ) {}

  play(entries: readonly Entry[]): Result<ReplayOutcome, never> | Refused {
    for (const entry of entries) {
      if (this.steps === this.options.steps && this.loads > 0 && entry.kind !== 'check') break
      const refused = this.follow(entry)
      if (refused) return refused
    }
    return { ok: true, steps: this.steps, hostChanges: this.loads - 1, errors: this.errors }
  }

  private follow(entry: Entry): Refused | undefined {
    if ('message' in entry) {
      const cause = `the host made a state that could not be saved. ${entry.message}`
      return refuse('replay.incomplete', `The recording ends after step ${this.steps}, where ${cause}`)
    }
    if ('patch' in entry) return this.takeState(entry.kind, entry.patch)
    if ('rewinds' in entry) this.rewinds = entry.rewinds
    else this.call(entry)
    return undefined
  }

  private takeState(kind: 'load' | 'check', patch: Uint8Array): Refused | undefined {
    this.state = applyPatch(this.state, patch)
    const refused = kind === 'load' ? this.load() : this.compare()
    this.unchecked = 0
    return refused
  }

  private call(call: PortableCall): void {
    this.last = call
    if (call.kind !== 'setInput' && call.kind !== 'stopInput') this.unchecked++
    this.collectErrors(() => withRewinds(this.engine, this.rewinds, () => perform(this.engine, call)))
    this.rewinds = []
    if (!('dt' in call)) return
    this.steps++
    this.options.afterStep?.(this.steps)
  }

  private collectErrors<T>(run: () => T): T | undefined {
    try {
      return run()
    } catch (error) {
      return void this.errors.push(error)
    }
  }

  private load(): Refused | undefined {
    this.loads++
    releaseInputs(this.engine)
    const loaded = this.collectErrors(() => loadWorld(this.engine.world, this.state))
    return loaded?.ok === false ? refuseState(loaded) : undefined
  }

  private compare(): Refused | undefined {
    const difference = diffWithSave(this.engine.world, this.state, ['the replay', 'the recording'])
    if (!difference || 'ok' in difference) return difference && refuseState(difference)
    const { entities, component, field, values } = difference
    const { last, unchecked } = this
    const step = this.steps + (last && !('dt' in last) ? 1 : 0)
    const cause = last && 'name' in last ? `, with ${describeCall(last)}` : ''
    const where = unchecked > 1 ? `by step ${step}, within the last ${unchecked} calls` : `at step ${step}${cause}`
    const message = `The replay went its own way ${where}. ${difference.message}`
    return { ...refuse('replay.diverged', message), step, entity: entities[0], component, field, values }
  }
}
