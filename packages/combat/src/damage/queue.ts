import { NO_FLOATS, withRoom } from '@bitplay/core/internal'
import type { Vec3 } from '@bitplay/rules'
import { BitSet } from '../bit-set.ts'
import type { Hit } from './hit.ts'

/** The whole numbers of one hit, and where each is among them. */
export const STRIDE = 6
export const TARGET = 0
const TYPE = 1
const SOURCE = 2
export const ATTACKER = 3
export const TEAM = 4
export const PLAYER_ID = 5

/** The hits that wait for `damageSystem`, oldest first. */
export class HitBuffer {
  size = 0
  /** True while `damageSystem` runs, so that a rule which calls it cannot deal a hit twice. */
  draining = false
  /** Replaced when they grow, as are `amounts`. */
  ids = new Int32Array(0)
  amounts = NO_FLOATS
  /** By index, and shorter than the rest if the latest hits have none. */
  private directions: (Readonly<Vec3> | undefined)[] = []
  /** By entity: how many hits were waiting when it was removed. In those, its id means the old entity. */
  private readonly removed = new Map<number, number>()
  /** By entity: how many hits were waiting when its last life began. Those were meant for an earlier one. */
  private readonly reborn = new Map<number, number>()
  /** Everyone in `removed` or `reborn`, and some who were: quicker to ask than those. */
  readonly noted = new BitSet()

  push(hit: Hit): void {
    if (hit.direction !== undefined) this.directions[this.size] = hit.direction
    this.add(hit.target, hit.amount, hit.type, hit.source, hit.attacker, hit.team, hit.playerId)
  }

  /** `push` for a hit without a direction. */
  add(
    target: number,
    amount: number,
    type: number,
    source: number,
    attacker: number,
    team: number,
    playerId: number,
  ): void {
    const index = this.size++
    if (index === this.amounts.length) this.grow()
    const { ids } = this
    const at = index * STRIDE
    ids[at + TARGET] = target
    ids[at + TYPE] = type
    ids[at + SOURCE] = source
    ids[at + ATTACKER] = attacker
    ids[at + TEAM] = team
    ids[at + PLAYER_ID] = playerId
    this.amounts[index] = amount
  }

  /** Fills `hit`, with 0 for each entity that is no longer the one that was meant. */
  read(index: number, hit: Hit): void {
    const { ids } = this
    const at = index * STRIDE
    hit.target = ids[at + TARGET]
    hit.type = ids[at + TYPE]
    hit.source = ids[at + SOURCE]
    hit.attacker = ids[at + ATTACKER]
    hit.team = ids[at + TEAM]
    hit.playerId = ids[at + PLAYER_ID]
    hit.amount = this.amounts[index]
    hit.direction = index < this.directions.length ? this.directions[index] : undefined
    if (this.noted.size > 0) this.clearStale(index, hit)
  }

  noteRemoval(eid: number): void {
    this.note(this.removed, eid, this.size)
  }

  /** Returns the function that takes the note back. */
  noteRevival(eid: number): () => void {
    const before = this.reborn.get(eid) ?? 0
    this.note(this.reborn, eid, this.size)
    return () => this.note(this.reborn, eid, before)
  }

  /** Takes back the newest hit. */
  pop(): void {
    this.size--
    this.directions.splice(this.size)
    this.adjustNotes((waiting) => Math.min(waiting, this.size))
  }

  /** Forgets the oldest hits. */
  shift(count: number): void {
    this.ids.copyWithin(0, count * STRIDE, this.size * STRIDE)
    this.amounts.copyWithin(0, count, this.size)
    this.size -= count
    if (this.directions.length > 0) this.directions.splice(0, count)
    if (this.noted.size > 0) this.ageNotes(count)
  }

  /** Copies the buffer. The function returned puts it back, less the entities for which `isSame` no longer holds. */
  snapshot(): (isSame: (eid: number) => boolean) => void {
    const { size } = this
    const ids = this.ids.slice(0, size * STRIDE)
    const amounts = this.amounts.slice(0, size)
    const directions = this.directions.slice()
    const removed = new Map(this.removed)
    const reborn = new Map(this.reborn)
    return (isSame) => {
      this.size = size
      this.ids.set(ids)
      this.amounts.set(amounts)
      this.directions = directions
      this.adjustNotes(() => 0)
      removed.forEach((waiting, eid) => this.note(this.removed, eid, waiting))
      reborn.forEach((waiting, eid) => this.note(this.reborn, eid, waiting))
      for (let at = 0; at < ids.length; at += STRIDE) {
        for (const eid of [ids[at + TARGET], ids[at + SOURCE], ids[at + ATTACKER]])
          if (!isSame(eid)) this.noteRemoval(eid)
      }
    }
  }

  private note(notes: Map<number, number>, eid: number, waiting: number): void {
    if (waiting === 0) return void notes.delete(eid)
    notes.set(eid, waiting)
    this.noted.add(eid)
  }

  private clearStale(index: number, hit: Hit): void {
    const { removed, reborn } = this
    if (this.precedes(index, removed, hit.target) || this.precedes(index, reborn, hit.target)) hit.target = 0
    if (this.precedes(index, removed, hit.source)) hit.source = 0
    if (this.precedes(index, removed, hit.attacker)) hit.attacker = 0
  }

  private precedes(index: number, notes: Map<number, number>, eid: number): boolean {
    return this.noted.has(eid) && index < (notes.get(eid) ?? 0)
  }

  /** Apart from `shift`, which would otherwise allocate for these closures on every call. */
  private ageNotes(count: number): void {
    this.adjustNotes((waiting) => waiting - count)
    this.noted.retain(this, (buffer, eid) => buffer.removed.has(eid) || buffer.reborn.has(eid))
  }

  private adjustNotes(adjust: (waiting: number) => number): void {
    for (const notes of [this.removed, this.reborn]) {
      for (const [eid, waiting] of notes) {
        if (adjust(waiting) > 0) notes.set(eid, adjust(waiting))
        else notes.delete(eid)
      }
    }
  }

  private grow(): void {
    this.amounts = withRoom(this.amounts, this.size)
    this.ids = withRoom(this.ids, this.amounts.length * STRIDE - 1)
  }
}
