import type { ColumnHandle, Handle } from '@bitplay/core/plugin'
import type { HEALTH } from '../components.ts'
import type { Attack, EarlierAttackers } from './earlier-attackers.ts'

/** Most fights have no more attackers than this, and need no rows. */
const SLOTS = [0, 1, 2, 3] as const

/** Where an attacker's id and the time of its last hit lie in an entity's row. */
interface Slot {
  readonly id: number
  readonly time: number
}

/**
 * When each entity was last hit, and the last four players that hurt it, latest first, by the tag ids of their player
 * ids. These are packed fields of `Health`: those of one kind share an array and a stride. The caller announces the writes.
 */
export class HitHistory {
  /** The column of `hitAt`, whose array holds all times. */
  private readonly times: ColumnHandle
  private readonly ids: ColumnHandle
  private readonly slots: readonly Slot[]

  constructor(
    health: Handle<typeof HEALTH>,
    private readonly earlier: EarlierAttackers,
  ) {
    this.times = health.column('hitAt')
    this.ids = health.column('attacker0')
    this.slots = SLOTS.map((slot) => ({
      id: health.column(`attacker${slot}`).offset,
      time: health.column(`attackedAt${slot}`).offset,
    }))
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

  /** Stamps a hit, and puts its player, if not 0, first. Those ahead of its old place move back; the last joins the earlier ones. */
  note(eid: number, playerId: number, now: number): void {
    const times = this.times.values
    const timeRow = eid * this.times.stride
    times[timeRow + this.times.offset] = now
    if (playerId === 0) return
    const { slots } = this
    const ids = this.ids.values
    const idRow = eid * this.ids.stride
    let id = playerId
    let time = now
    for (let i = 0; i < slots.length; i++) {
      const idAt = idRow + slots[i].id
      const timeAt = timeRow + slots[i].time
      const oldId = ids[idAt] as number
      const oldTime = times[timeAt] as number
      ids[idAt] = id
      times[timeAt] = time
      if (oldId === playerId || oldId === 0) return
      id = oldId
      time = oldTime
    }
    this.earlier.keep(eid, id, time, now)
  }

  /** Latest first. */
  attackersOf(eid: number): Attack[] {
    const { times, ids } = this
    const latest = this.slots
      .map(({ id, time }) => ({
        playerId: ids.values[eid * ids.stride + id] as number,
        time: times.values[eid * times.stride + time] as number,
      }))
      .filter(({ playerId }) => playerId !== 0)
    const isStale = (attack: Attack): boolean => latest.some(({ playerId }) => playerId === attack.playerId)
    return latest.concat(this.earlier.list(eid).filter((attack) => !isStale(attack)))
  }

  forgetAttackers(eid: number): void {
    const { times, ids } = this
    this.earlier.forget(eid)
    for (const { id, time } of this.slots) {
      ids.values[eid * ids.stride + id] = 0
      times.values[eid * times.stride + time] = 0
    }
  }
}
