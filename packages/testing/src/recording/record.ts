import { ByteWriter } from '@bitplay/codec'
import { coreOf } from '@bitplay/core'
import { engineOf, type Call, type Engine } from '@bitplay/core/engine'
import { checkOptions, is } from '@bitplay/core/plugin'
import { saveWorld } from '@bitplay/save'
import type { World } from 'bitecs'
import { listHeldInputs, toPortable } from './calls.ts'
import { encodeRecording, writeEntry } from './format.ts'
import { Lookout } from './lookout.ts'
import { makePatch } from './patch.ts'
import { collectRewinds } from './rewinds.ts'

/** The options of `record`. */
export interface RecordOptions {
  /** Keeps the state of every so many steps, for a replay to be compared with. Each costs a save. Default 1. */
  checkEvery?: number
}

/** A recording under way. */
export interface Recorder {
  /** Ends the recording, and gives its bytes. Call it between steps. Calling it again gives the same. */
  stop(): Uint8Array<ArrayBuffer>
}

/**
 * Records an authority from now on: its steps, its players' requests and inputs, and as state whatever else the host
 * changes between those. It ends set-up, and throws for a world that cannot be saved.
 */
export function record(world: World, options: RecordOptions = {}): Recorder {
  const engine = engineOf(world)
  checkOptions('record', options, { checkEvery: is.orInfinity(is.integer(1, Number.MAX_SAFE_INTEGER)) })
  if (!coreOf(world).settings.authority) throw new Error('record: this world is a client; record its server')
  if (engine.isBusy) throw new Error('record: call it between steps, outside any listener or batch')
  const recording = new Recording(engine, options.checkEvery ?? 1)
  const stopObserving = engine.calls.observers.add((call) => recording.begin(call))
  let bytes: Uint8Array<ArrayBuffer> | undefined
  return {
    stop() {
      if (bytes) return bytes
      if (engine.isBusy) throw new Error('stop: call it between steps, outside any listener or batch')
      stopObserving()
      return (bytes = recording.finish())
    },
  }
}

class Recording {
  private readonly out = new ByteWriter()
  private readonly lookout: Lookout
  private state: Uint8Array = new Uint8Array(0)
  private steps = 0
  /** Whether the last entry is a state. */
  private isChecked = true
  /** Whether the host has made a state that cannot be saved, from which no replay could go on. */
  private isLost = false

  constructor(
    private readonly engine: Engine,
    private readonly checkEvery: number,
  ) {
    this.lookout = new Lookout(engine)
    this.writeState('load')
    this.lookout.look()
  }

  begin(call: Call): () => void {
    this.noteHostChanges()
    if (this.isLost) return () => {}
    const portable = toPortable(this.engine, call)
    if (call.kind === 'setInput' || call.kind === 'stopInput') return () => writeEntry(this.out, portable)
    const takeRewinds = collectRewinds(this.engine)
    this.isChecked = false
    const isDue = (this.steps + 1) % this.checkEvery === 0
    if ('dt' in call) this.steps++
    return () => {
      const rewinds = takeRewinds()
      if (rewinds.length > 0) writeEntry(this.out, { kind: 'rewinds', rewinds })
      writeEntry(this.out, portable)
      if (isDue) this.check()
      this.lookout.look()
    }
  }

  finish(): Uint8Array<ArrayBuffer> {
    if (!this.engine.wasReset()) this.noteHostChanges()
    if (!this.isChecked && !this.isLost) this.check()
    return encodeRecording(this.out.view())
  }

  private noteHostChanges(): void {
    if (this.isLost || !this.lookout.look()) return
    try {
      this.writeState('load')
    } catch (error) {
      this.isLost = true
      writeEntry(this.out, { kind: 'lost', message: error instanceof Error ? error.message : String(error) })
    }
  }

  private check(): void {
    try {
      this.writeState('check')
    } catch {
      // The calls that led to a state such as NaN are what one wants to replay, so only the comparison is left out.
    }
  }

  private writeState(kind: 'load' | 'check'): void {
    const state = saveWorld(this.engine.world, { exact: true, verify: false })
    writeEntry(this.out, { kind, patch: makePatch(this.state, state) })
    if (kind === 'load') for (const call of listHeldInputs(this.engine)) writeEntry(this.out, call)
    this.state = state
    this.isChecked = true
  }
}
