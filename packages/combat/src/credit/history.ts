import type { Store } from '@bitplay/core/internal'
import { roundTime } from '@bitplay/rules'

type Column = ReturnType<Store['column']>

/** How many attackers an entity remembers. */
const SLOTS = 4

// A row as core packs it, widest fields first: `hitAt` and the four attackers' times at 8 bytes, then their ids at 4.
const TIMES_PER_ROW = 7
const IDS_PER_ROW = 14
const FIRST_ID = 10

/**
 * When each entity was last hit, and the last four players that hurt it, latest first, by the tag ids of their player
 * ids. These are the packed fields of `Health`. The caller announces the writes.
 */
export class HitHistory {
  private readonly hitAt: Column
  private readonly firstId: Column
  private readonly ids: readonly Column[]
  private readonly stamps: readonly Column[]

  constructor(private readonly store: Store) {
    this.hitAt = store.column('hitAt')
    this.ids = Array.from({ length: SLOTS }, (_, slot) => store.column(`attacker${slot}`))
    this.stamps = Array.from({ length: SLOTS }, (_, slot) => store.column(`attackedAt${slot}`))
    this.firstId = this.ids[0]
  }

  /** The rows, for a loop that calls the functions below. Replaced when they grow. */
  get times(): Float64Array {
    return this.hitAt.values as Float64Array
  }

  /** The same bytes as `times`. */
  get playerIds(): Uint32Array {
    return this.firstId.values as Uint32Array
  }

  /** `noteHit`, now. */
  note(eid: number, playerId: number): void {
    const { clock, debug } = this.store.core
    noteHit(this.times, this.playerIds, eid, playerId, clock.time)
    if (debug !== undefined) this.confirmIds(eid)
  }

  /** Those that hit within the last `seconds`, latest first. */
  attackersWithin(eid: number, seconds: number): number[] {
    const since = roundTime(this.store.core.clock.time - seconds)
    return this.ids
      .map((column) => column.get(eid) as number)
      .filter((id, slot) => id !== 0 && (this.stamps[slot].get(eid) as number) >= since)
  }

  forgetAttackers(eid: number): void {
    for (const column of [...this.ids, ...this.stamps]) column.set(eid, 0)
  }

  /** Debug mode undoes a direct write to a text field. */
  confirmIds(eid: number): void {
    for (const column of this.ids) column.set(eid, column.get(eid))
  }
}

export function lastHitAt(times: Float64Array, eid: number): number {
  return times[eid * TIMES_PER_ROW]
}

/** Reads both ends of an entity's row, which may lie in two cache lines. */
export function readEnds(times: Float64Array, eid: number): number {
  return times[eid * TIMES_PER_ROW] + times[eid * TIMES_PER_ROW + TIMES_PER_ROW - 1]
}

/**
 * Stamps a hit, and puts its player, if not 0, first. Those ahead of its old place move back; the last may drop out.
 * Written out, since the compiler unrolls no loop.
 */
export function noteHit(times: Float64Array, ids: Uint32Array, eid: number, playerId: number, now: number): void {
  const row = eid * TIMES_PER_ROW
  const id = eid * IDS_PER_ROW + FIRST_ID
  times[row] = now
  if (playerId === 0) return
  const first = ids[id]
  if (first !== playerId) {
    const second = ids[id + 1]
    if (second !== playerId) {
      const third = ids[id + 2]
      if (third !== playerId) {
        ids[id + 3] = third
        times[row + 4] = times[row + 3]
      }
      ids[id + 2] = second
      times[row + 3] = times[row + 2]
    }
    ids[id + 1] = first
    times[row + 2] = times[row + 1]
    ids[id] = playerId
  }
  times[row + 1] = now
}
