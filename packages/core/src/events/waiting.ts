import { NO_IDS, withRoom } from '../collections/arrays.ts'
import type { PlainRow } from '../storage/values.ts'
import type { Channel } from './channel.ts'

/** The events that wait for their listeners, oldest first. The arrays keep their room, so only payloads are allocated. */
export class WaitingEvents {
  size = 0
  readonly channels: Channel[] = []
  readonly payloads: (PlainRow | undefined)[] = []
  /** How many events have their epochs noted. The entities of the later ones all exist. */
  private noted = 0
  /** The epoch of each `entity` field of each noted event in turn. */
  private epochs = NO_IDS
  /** By event: where its epochs start. One more than is noted. */
  private starts = new Uint32Array(1)

  push(channel: Channel, payload: PlainRow): void {
    this.channels[this.size] = channel
    this.payloads[this.size++] = payload
  }

  /** Notes the epochs of the events that have none yet. It must run before any entity goes. */
  noteEpochs(current: Uint32Array): void {
    for (; this.noted < this.size; this.noted++) {
      const { entityFields } = this.channels[this.noted]
      const payload = this.payloads[this.noted]!
      let at = this.starts[this.noted]
      this.epochs = withRoom(this.epochs, at + entityFields.length)
      for (const field of entityFields) {
        const epoch = current[payload[field] as number]
        if ((epoch & 1) === 0) payload[field] = 0
        this.epochs[at++] = epoch
      }
      this.starts = withRoom(this.starts, this.noted + 1)
      this.starts[this.noted + 1] = at
    }
  }

  /** Sets each of an event's entities to 0 that has gone since it was emitted. */
  clearStale(index: number, current: Uint32Array): void {
    if (index >= this.noted) return
    const { entityFields } = this.channels[index]
    const payload = this.payloads[index]!
    for (let i = 0, at = this.starts[index]; i < entityFields.length; i++, at++) {
      if (current[payload[entityFields[i]] as number] !== this.epochs[at]) payload[entityFields[i]] = 0
    }
  }

  /** Forgets all but the oldest `size`. */
  truncate(size: number): void {
    while (this.size > size) this.payloads[--this.size] = undefined
    if (this.noted > size) this.noted = size
  }
}
