import { createPool, getRows, type Component, type Pool } from '@bitplay/core'
import { handleOf, type ColumnHandle, type PoolHandle } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import type { World } from 'bitecs'
import { EARLIER_ATTACKER } from '../components.ts'

/** A player's last hit on someone, by the tag id of its player id. */
export interface Attack {
  readonly playerId: number
  readonly time: number
}

/** The attackers for which `Health` has no room. One that has hit again since keeps its row, with the older time. */
export class EarlierAttackers {
  private readonly Attackers: Pool<typeof EARLIER_ATTACKER>
  private readonly rows: PoolHandle<typeof EARLIER_ATTACKER>
  private readonly ids: ColumnHandle

  constructor(
    private readonly world: World,
    Health: Component,
    private readonly assistWindow: number,
  ) {
    this.Attackers = createPool(world, 'combat.earlier-attacker', EARLIER_ATTACKER, { partOf: Health, blockSize: 8 })
    this.rows = handleOf(world, this.Attackers)
    this.ids = this.rows.column('playerId')
  }

  /** Most attacks are too old to earn anything by the time that they are pushed out, and cost only this test. */
  keep(eid: number, playerId: number, time: number, now: number): void {
    const since = roundTime(now - this.assistWindow)
    if (time >= since) this.write(eid, playerId, time, since)
  }

  /** Latest first. */
  list(eid: number): Attack[] {
    const { playerId, time } = this.Attackers
    const attacks = getRows(this.world, eid, this.Attackers).map((row) => ({
      playerId: playerId[row],
      time: time[row],
    }))
    return attacks.reverse().sort((a, b) => b.time - a.time)
  }

  forget(eid: number): void {
    while (this.rows.first(eid) !== 0) this.rows.remove(this.rows.first(eid))
  }

  /** Changes the time of each, for a body that comes from another clock. */
  moveStamps(eid: number, move: (stamp: number) => number): void {
    for (const row of getRows(this.world, eid, this.Attackers)) {
      this.rows.edit(row)
      this.Attackers.time[row] = move(this.Attackers.time[row])
    }
  }

  /** Takes over a row that can earn nothing any more, so there are never more than the window holds. */
  private write(eid: number, playerId: number, time: number, since: number): void {
    const { rows } = this
    const { playerId: ids, time: times } = this.Attackers
    let row = rows.first(eid)
    while (row !== 0 && ids[row] !== playerId) row = rows.next(row)
    if (row === 0) for (row = rows.first(eid); row !== 0 && times[row] >= since;) row = rows.next(row)
    if (row === 0) return void rows.add(eid, [playerId, time])
    rows.edit(row)
    if (ids[row] !== playerId) this.ids.set(row, playerId)
    times[row] = time
  }
}
