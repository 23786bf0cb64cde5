import type { ColumnHandle, Handle } from '@bitplay/core/plugin'
import type { HEALTH } from '../components.ts'

/** An entity remembers four attackers. */
const SLOTS = [0, 1, 2, 3] as const

/**
 * When each entity was last hit, and the last four players that hurt it, latest first, by the tag ids of their player
 * ids. These are the packed fields of `Health`, so those of one kind share an array. The caller announces the writes.
 */
export class HitHistory {
  private readonly hitAt: ColumnHandle
  private readonly firstId: ColumnHandle
  /** By slot: where its player and its time are in a row. */
  private readonly idOffsets: Int32Array
  private readonly timeOffsets: Int32Array

  constructor(health: Handle<typeof HEALTH>) {
    this.hitAt = health.column('hitAt')
    this.firstId = health.column('attacker0')
    this.idOffsets = Int32Array.from(SLOTS, (slot) => health.column(`attacker${slot}`).offset)
    this.timeOffsets = Int32Array.from(SLOTS, (slot) => health.column(`attackedAt${slot}`).offset)
  }

  lastHitAt(eid: number): number {
    const { values, stride, offset } = this.hitAt
    return values[eid * stride + offset] as number
  }

  /** Reads both ends of an entity's row, which may lie in two cache lines. */
  prefetch(eid: number): number {
    const { values, stride } = this.hitAt
    return (values[eid * stride] as number) + (values[eid * stride + stride - 1] as number)
  }

  /** Stamps a hit, and puts its player, if not 0, first. Those ahead of its old place move back; the last may drop out. */
  note(eid: number, playerId: number, now: number): void {
    const { hitAt, firstId, idOffsets, timeOffsets } = this
    const times = hitAt.values as Float64Array
    const ids = firstId.values as Uint32Array
    const timeRow = eid * hitAt.stride
    const idRow = eid * firstId.stride
    times[timeRow + hitAt.offset] = now
    if (playerId === 0) return
    for (let slot = 0, id = playerId, time = now; slot < SLOTS.length; slot++) {
      const idAt = idRow + idOffsets[slot]
      const timeAt = timeRow + timeOffsets[slot]
      const displacedId = ids[idAt]
      const displacedTime = times[timeAt]
      ids[idAt] = id
      times[timeAt] = time
      if (displacedId === playerId) return
      id = displacedId
      time = displacedTime
    }
  }

  /** Latest first. */
  attackersOf(eid: number): { playerId: number; time: number }[] {
    const { hitAt, firstId } = this
    return SLOTS.map((slot) => ({
      playerId: firstId.values[eid * firstId.stride + this.idOffsets[slot]] as number,
      time: hitAt.values[eid * hitAt.stride + this.timeOffsets[slot]] as number,
    })).filter(({ playerId }) => playerId !== 0)
  }

  forgetAttackers(eid: number): void {
    const { hitAt, firstId } = this
    for (const slot of SLOTS) {
      firstId.values[eid * firstId.stride + this.idOffsets[slot]] = 0
      hitAt.values[eid * hitAt.stride + this.timeOffsets[slot]] = 0
    }
  }
}
