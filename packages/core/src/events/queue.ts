import { removeEntity } from 'bitecs'
import type { CoreState } from '../core-state.ts'
import type { Call } from '../engine/calls.ts'
import type { PlainRow } from '../storage/values.ts'
import type { Channel } from './channel.ts'
import { WaitingEvents } from './waiting.ts'

/** Holds users' code back until the outermost action has ended: first `watch`, then events, then `destroy`. */
export class Queue {
  readonly events = new WaitingEvents()
  /** What `destroy` will remove. */
  readonly doomed = new Set<number>()
  /** While a step runs, errors wait for its end. */
  stepping = false
  private readonly tasks: (() => void)[] = []
  private errors: unknown[] = []
  private depth = 0
  private pending = false

  constructor(private readonly core: CoreState) {}

  /** Whether an action, a batch or a listener is running. */
  get busy(): boolean {
    return this.depth > 0
  }

  /** Opens an action. Pair it with `end` in a `finally`, or use `batch`. */
  begin(): void {
    this.depth++
  }

  /** Closes an action. If it was the outermost, listeners run now, and what they threw is rethrown. */
  end(): void {
    if (--this.depth === 0 && this.pending) this.flush()
  }

  batch<T>(action: () => T): T {
    this.begin()
    let result: T
    try {
      result = action()
    } catch (error) {
      this.abort(error)
    }
    this.end()
    return result
  }

  /** Tells the observers of calls what the running action is, unless it is a part of a step or of another action. */
  noteCall(call: Call): void {
    if (this.stepping || this.depth !== 1 || this.core.calls.isOpen) return
    this.core.calls.begin(call)
    this.pending = true
  }

  /** Closes an action that threw. What the listeners then throw must not hide that error. */
  private abort(error: unknown): never {
    if (this.depth === 1 && !this.stepping) {
      this.errors.unshift(error)
      this.pending = true
    }
    this.end()
    throw error
  }

  /** Runs bookkeeping inside a bitECS observer, where neither users' code nor a throw is safe. */
  hold(bookkeeping: () => void): void {
    this.depth++
    this.guard(bookkeeping)
    this.depth--
  }

  /** Runs a callback whose error must not stop the caller. It is rethrown when the outermost action has ended. */
  guard(callback: () => void): void {
    try {
      callback()
    } catch (error) {
      this.fail(error)
    }
  }

  /** `guard` for a callback that catches errors itself, and so must not be thrown those that were collected before it. */
  guardApart(callback: () => void): void {
    if (this.errors.length === 0) return this.guard(callback)
    const earlier = this.errors.splice(0)
    this.guard(callback)
    this.errors = earlier.concat(this.errors)
  }

  fail(error: unknown): void {
    this.errors.push(error)
    this.pending = true
  }

  /** Queues an event. Outside an action, its listeners run now. */
  push(channel: Channel, payload: PlainRow, entitiesExist: boolean): void {
    this.events.push(channel, payload)
    if (!entitiesExist) this.events.noteEpochs(this.core.epochs)
    this.pending = true
    if (this.depth === 0) this.flush()
  }

  /** Queues work that no rollback takes back, ahead of the events that have not been delivered. */
  beforeEvents(task: () => void): void {
    this.tasks.push(task)
    this.pending = true
  }

  doom(eid: number): void {
    this.doomed.add(eid)
    this.pending = true
  }

  /** Throws what was collected, unless an action or a step is still under way. */
  rethrow(): void {
    if (this.errors.length === 0 || this.stepping || this.depth > 0) return
    const { errors } = this
    this.errors = []
    if (errors.length === 1) throw errors[0]
    const first = errors[0] instanceof Error ? `; the first: ${errors[0].message}` : ''
    throw new AggregateError(errors, `${errors.length} callbacks threw${first}`)
  }

  private flush(): void {
    this.depth = 1
    this.deliver()
    if (this.doomed.size > 0) this.removeDoomed()
    this.depth = 0
    this.pending = false
    if (this.core.calls.isOpen && !this.stepping) this.guardApart(this.core.calls.end)
    this.rethrow()
  }

  private removeDoomed(): void {
    // Iterating a set also visits what is added meanwhile.
    for (const eid of this.doomed) {
      this.doomed.delete(eid)
      this.guard(() => removeEntity(this.core.world, eid))
      this.deliver()
    }
  }

  private deliver(): void {
    const { events } = this
    this.runTasks()
    for (let i = 0; i < events.size; i++) {
      events.channels[i].deliver(events, i)
      this.runTasks()
    }
    events.truncate(0)
  }

  private runTasks(): void {
    const { tasks } = this
    if (tasks.length === 0) return
    for (let i = 0; i < tasks.length; i++) this.guard(tasks[i])
    tasks.length = 0
  }
}
