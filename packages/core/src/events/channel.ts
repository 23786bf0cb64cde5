import { matchesTag } from '@bitplay/rules'
import type { CoreState } from '../core-state.ts'
import type { Fields, Values } from '../storage/fields.ts'
import type { PlainRow } from '../storage/values.ts'
import type { GameEvent } from './events.ts'
import type { WaitingEvents } from './waiting.ts'

/** One call of `on`. */
export interface Subscription {
  /** An event's name, or with `below` a tag that covers many, or `''` for all. */
  readonly name: string
  readonly below: boolean
  readonly listener: (payload: PlainRow, name: string) => void
  /** Whether it hears a client's predictions. */
  readonly predicted: boolean
  active: boolean
}

/** One event's listeners in one world. A hot path keeps the channel, and builds a payload only if it is `heard`. */
export class Channel<F extends Fields = Fields> {
  heard = false
  private subscriptions: readonly Subscription[] = []
  readonly entityFields: readonly string[]
  private readonly parts: (Channel<F> | undefined)[] = []

  constructor(
    private readonly core: CoreState,
    readonly event: GameEvent<F>,
    /** If given, it has only the listeners that do, or do not, hear predictions. */
    private readonly predicted?: boolean,
  ) {
    this.entityFields = Object.keys(event.fields).filter((key) => event.fields[key].kind === 'entity')
    this.refresh()
  }

  /** Picks this event's listeners from the world's, in the order they were added. */
  refresh(): void {
    const own = this.event.name
    this.subscriptions = this.core.subscriptions.filter(
      ({ name, below, predicted }) =>
        (below ? name === '' || matchesTag(own, name) : own === name) && predicted === (this.predicted ?? predicted),
    )
    this.heard = this.subscriptions.length > 0
    for (const part of this.parts) part?.refresh()
  }

  /** The same event, for only the listeners that do, or do not, hear predictions. */
  narrowed(predicted: boolean): Channel<F> {
    return (this.parts[+predicted] ??= new Channel(this.core, this.event, predicted))
  }

  /** `emit` without the checks and the copy: the payload must be whole, and is the queue's from now on. */
  publish(values: Values<F>, entitiesExist = false): void {
    if (this.heard) this.core.queue.push(this, values, entitiesExist)
  }

  /** Calls the listeners with the waiting event at `index`. */
  deliver(events: WaitingEvents, index: number): void {
    const { core, subscriptions } = this
    const payload = events.payloads[index]!
    for (let i = 0; i < subscriptions.length; i++) {
      const { active, listener } = subscriptions[i]
      if (!active) continue
      // For each listener, because the one before may have removed an entity.
      events.clearStale(index, core.epochs)
      try {
        listener(payload, this.event.name)
      } catch (error) {
        core.queue.fail(error)
      }
    }
  }
}

/** The channel of an event in a world, made at first use. */
export function channelOf<F extends Fields>(core: CoreState, event: GameEvent<F>): Channel<F> {
  let channel = core.channels.get(event)
  if (!channel) core.channels.set(event, (channel = new Channel<Fields>(core, event)))
  return channel as Channel<F>
}
