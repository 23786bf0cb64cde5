import { matchesTag } from '@bitplay/rules'
import type { CoreState } from '../core-state.ts'
import { exists } from '../entities/existence.ts'
import type { Fields, Values } from '../storage/fields.ts'
import type { PlainRow } from '../storage/values.ts'
import type { GameEvent } from './events.ts'

/** One call of `on`. */
export interface Subscription {
  /** An event's name, or with `below` a tag that covers many. */
  readonly name: string
  readonly below: boolean
  readonly listener: (payload: PlainRow, name: string) => void
  active: boolean
}

/** One event's listeners in one world. A hot path keeps the channel, and builds a payload only if it is `heard`. */
export class Channel<F extends Fields = Fields> {
  heard = false
  private subscriptions: readonly Subscription[] = []
  private readonly entityFields: readonly string[]

  constructor(
    private readonly core: CoreState,
    readonly event: GameEvent<F>,
  ) {
    this.entityFields = Object.keys(event.fields).filter((key) => event.fields[key].kind === 'entity')
    this.refresh()
  }

  /** Picks this event's listeners from the world's, in the order they were added. */
  refresh(): void {
    const own = this.event.name
    this.subscriptions = this.core.subscriptions.filter(({ name, below }) =>
      below ? matchesTag(own, name) : own === name,
    )
    this.heard = this.subscriptions.length > 0
  }

  /** `emit` without the checks and the copy: the payload must be whole, and is the queue's from now on. */
  publish(values: Values<F>): void {
    if (!this.heard) return
    const { core } = this
    const payload: PlainRow = values
    const epochs = this.entityFields.map((key) => {
      const eid = payload[key] as number
      return exists(core, eid) ? core.epochs[eid] : -1
    })
    core.queue.begin()
    core.queue.push({ channel: this, payload, epochs })
    core.queue.end()
  }

  deliver(payload: PlainRow, epochs: readonly number[]): void {
    const { core, entityFields } = this
    for (const { active, listener } of this.subscriptions) {
      if (!active) continue
      // Checked for each listener, because the one before may have removed an entity.
      for (let i = 0; i < entityFields.length; i++) {
        if (core.epochs[payload[entityFields[i]] as number] !== epochs[i]) payload[entityFields[i]] = 0
      }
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
