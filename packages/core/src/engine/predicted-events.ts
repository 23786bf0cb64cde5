// A listener that opts in hears a predicted event once: not again at each replay, nor when the server confirms it.

import type { CoreState } from '../core-state.ts'
import { channelOf, type Channel } from '../events/channel.ts'
import type { GameEvent } from '../events/events.ts'
import { completeValues, type PlainRow } from '../storage/values.ts'

/** Seconds for which a deadline's event may yet come, once replays no longer foresee it. */
const GRACE = 0.25

/** These may differ between a prediction and the server's event, as stamps and positions do. */
const LOOSE_KINDS = new Set(['f32', 'f64', 'deadline', 'data'])

interface Predicted {
  readonly channel: Channel
  readonly payload: PlainRow
  readonly key: string
  readonly layer: number
  readonly time: number
}

/** An event that listeners have heard, and the server has not confirmed. */
interface Shown {
  readonly key: string
  layer: number
  /** When the server should emit it. */
  time: number
  readonly isReplicated: boolean
  /** Whether the present layers have emitted it. */
  isForeseen: boolean
  /** The server's time at the first replay that did not, or `Infinity`. */
  doubtedAt: number
}

export class PredictedEvents {
  private readonly emitted: Predicted[] = []
  private shown: Shown[] = []

  constructor(private readonly core: CoreState) {}

  /** Takes the events from `first` on out of the queue. */
  take(first: number, layer: number, time: number): void {
    const { events } = this.core.queue
    for (let i = first; i < events.size; i++) {
      const [channel, payload] = [events.channels[i], events.payloads[i]!]
      if (channel.narrowed(true).heard)
        this.emitted.push({ channel, payload, key: keyOf(channel.event, payload), layer, time })
    }
    events.truncate(first)
  }

  beginReplay(serverTime: number): void {
    // Only the clock confirms a deadline's event that is not sent, which must not stand for the next of its kind.
    this.shown = this.shown.filter(({ layer, time, isReplicated }) => layer > 0 || isReplicated || time > serverTime)
    for (const shown of this.shown) shown.isForeseen = false
  }

  /** Queues an event from an update, which has answered the layers up to `answered`. */
  hear(event: GameEvent, values: PlainRow, answered: number): void {
    const channel = channelOf(this.core, event)
    if (!channel.heard) return
    const payload = completeValues(this.core, event.fields, values)
    const key = this.shown.length > 0 ? keyOf(event, payload) : ''
    const index = this.shown.findIndex((shown) => shown.key === key && shown.layer <= answered)
    if (index >= 0) this.shown.splice(index, 1)
    ;(index >= 0 ? channel.narrowed(false) : channel).publish(payload)
  }

  /** After a replay's `show`: forgets what the server should have confirmed by now. */
  expire(answered: number, serverTime: number): void {
    for (const shown of this.shown) if (!shown.isForeseen) shown.doubtedAt = Math.min(shown.doubtedAt, serverTime)
    this.shown = this.shown.filter(({ layer, doubtedAt }) =>
      layer === 0 ? doubtedAt + GRACE >= serverTime : layer > answered,
    )
  }

  /** Queues the events that no earlier run has shown. Those in the queue from `firstRaised` on are from `onReplaced`. */
  show(firstRaised: number): void {
    if (this.emitted.length === 0) return
    // Each in its own layer first, or an answered request's event would stand for the next one's.
    // But a shot may fall to its request in one replay, and to a deadline in the next.
    const strays = this.emitted.splice(0).filter((event) => !this.recognise(event, event.layer))
    const fresh = strays.filter((event) => !this.recognise(event))
    for (const { channel, key, layer, time } of fresh) {
      const isReplicated = this.isReplicated(channel)
      this.shown.push({ key, layer, time, isReplicated, isForeseen: true, doubtedAt: Infinity })
    }
    const { queue } = this.core
    // After the tasks of `onReplaced`. An event that tells of the net change makes the handler's own needless.
    queue.beforeEvents(() => {
      const raised = new Set(queue.events.channels.slice(firstRaised, queue.events.size))
      for (const { channel, payload } of fresh) {
        if (!raised.has(channel) || this.isReplicated(channel)) channel.narrowed(true).publish(payload)
      }
    })
  }

  private isReplicated({ event }: Channel): boolean {
    return this.core.replication.events.has(event.name)
  }

  /** Whether an earlier run has shown it, `within` that layer if one is given. */
  private recognise({ key, layer, time }: Predicted, within?: number): boolean {
    const known = this.shown.find(
      (shown) => shown.key === key && !shown.isForeseen && (within ?? shown.layer) === shown.layer,
    )
    if (known) Object.assign(known, { layer, time, isForeseen: true, doubtedAt: Infinity })
    return known !== undefined
  }
}

function keyOf({ name, fields }: GameEvent, payload: PlainRow): string {
  return JSON.stringify([
    name,
    ...Object.keys(fields).map((key) => (LOOSE_KINDS.has(fields[key].kind) ? 0 : payload[key])),
  ])
}
