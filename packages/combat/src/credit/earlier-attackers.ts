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

/** A power of two. */
const GUESSES = 0x1_0000

/** The attackers for which `Health` has no room. One that has hit again since keeps its row, with the older time. */
export class EarlierAttackers {
  private readonly Attackers: Pool<typeof EARLIER_ATTACKER>
  private readonly rows: PoolHandle<typeof EARLIER_ATTACKER>
  private readonly ids: ColumnHandle
  /** By a hash of entity and player: the row that they last had. It spares a boss's hits the walk, which doubled their time. */
  private guesses: Uint32Array | undefined = undefined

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

  private write(eid: number, playerId: number, time: number, since: number): void {
    const { rows, Attackers } = this
    const guesses = (this.guesses ??= new Uint32Array(GUESSES))
    const slot = (Math.imul(eid, 67) + playerId) & (GUESSES - 1)
    let row = guesses[slot]
    const isRight = rows.has(row) && rows.ownerOf(row) === eid && Attackers.playerId[row] === playerId
    if (!isRight) row = guesses[slot] = this.takeRow(eid, playerId, since)
    rows.edit(row)
    Attackers.time[row] = time
  }

  /** The player's own row, or else one that can earn nothing any more, so that there are never more than the window holds. */
  private takeRow(eid: number, playerId: number, since: number): number {
    const { rows } = this
    const { playerId: ids, time: times } = this.Attackers
    let stale = 0
    for (let row = rows.first(eid); row !== 0; row = rows.next(row)) {
      if (ids[row] === playerId) return row
      if (stale === 0 && !(times[row] >= since)) stale = row
    }
    if (stale === 0) return rows.add(eid, [playerId, 0])
    rows.edit(stale)
    this.ids.set(stale, playerId)
    return stale
  }
}
