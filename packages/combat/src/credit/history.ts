import type { ColumnHandle, Handle } from '@bitplay/core/plugin'
import type { HEALTH } from '../components.ts'

/** An entity remembers four attackers. */
const SLOTS = [0, 1, 2, 3] as const

/**
 * When each entity was last hit, and the last four players that hurt it, latest first, by the tag ids of their player
 * ids. These are the packed fields of `Health`: those of one kind share an array, and follow each other in the order
 * they were declared. The caller announces the writes.
 */
export class HitHistory {
  /** `hitAt`, which the attackers' times follow. */
  private readonly times: ColumnHandle
  private readonly ids: ColumnHandle

  constructor(health: Handle<typeof HEALTH>) {
    this.times = health.column('hitAt')
    this.ids = health.column('attacker0')
  }

  lastHitAt(eid: number): number {
    const { values, stride, offset } = this.times
    return values[eid * stride + offset] as number
  }

  /** Reads both ends of an entity's row, which may lie in two cache lines. */
  prefetch(eid: number): number {
    const { values, stride } = this.times
    return (values[eid * stride] as number) + (values[eid * stride + stride - 1] as number)
  }

  /** Stamps a hit, and puts its player, if not 0, first. Those ahead of its old place move back; the last may drop out. */
  note(eid: number, playerId: number, now: number): void {
    const times = this.times.values
    const time = eid * this.times.stride + this.times.offset + 1
    times[time - 1] = now
    if (playerId === 0) return
    const ids = this.ids.values
    const id = eid * this.ids.stride + this.ids.offset
    if (ids[id] !== playerId) {
      if (ids[id + 1] !== playerId) {
        if (ids[id + 2] !== playerId) {
          ids[id + 3] = ids[id + 2]
          times[time + 3] = times[time + 2]
        }
        ids[id + 2] = ids[id + 1]
        times[time + 2] = times[time + 1]
      }
      ids[id + 1] = ids[id]
      times[time + 1] = times[time]
      ids[id] = playerId
    }
    times[time] = now
  }

  /** Latest first. */
  attackersOf(eid: number): { playerId: number; time: number }[] {
    const { times, ids } = this
    return SLOTS.map((slot) => ({
      playerId: ids.values[eid * ids.stride + ids.offset + slot] as number,
      time: times.values[eid * times.stride + times.offset + 1 + slot] as number,
    })).filter(({ playerId }) => playerId !== 0)
  }

  forgetAttackers(eid: number): void {
    const { times, ids } = this
    for (const slot of SLOTS) {
      ids.values[eid * ids.stride + ids.offset + slot] = 0
      times.values[eid * times.stride + times.offset + 1 + slot] = 0
    }
  }
}
