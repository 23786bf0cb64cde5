import { withRoom } from '@bitplay/core/plugin'
import type { Vec3 } from '@bitplay/rules'
import type { Removals } from '../removals.ts'
import type { Hit } from './hit.ts'

/** The ids of one hit, and where each is among them. */
const IDS = 6
const TARGET = 0
const TYPE = 1
const SOURCE = 2
const ATTACKER = 3
const TEAM = 4
const PLAYER_ID = 5

/** The hits that wait for `damageSystem`, oldest first. */
export class HitQueue {
  size = 0
  /** True while `damageSystem` runs, so that a rule which calls it cannot deal a hit twice. */
  draining = false
  private ids = new Int32Array(0)
  private amounts = new Float64Array(0)
  /** When each hit was queued, as `Removals` counts. */
  private marks = new Float64Array(0)
  /** Shorter than the rest if the latest hits have none. */
  private directions: (Readonly<Vec3> | undefined)[] = []

  constructor(private readonly removals: Removals) {}

  push(hit: Hit): void {
    const index = this.size++
    if (index === this.amounts.length) this.grow()
    const { ids } = this
    const at = index * IDS
    ids[at + TARGET] = hit.target
    ids[at + TYPE] = hit.type
    ids[at + SOURCE] = hit.source
    ids[at + ATTACKER] = hit.attacker
    ids[at + TEAM] = hit.team
    ids[at + PLAYER_ID] = hit.playerId
    this.amounts[index] = hit.amount
    this.marks[index] = this.removals.mark()
    if (hit.direction !== undefined) this.directions[index] = hit.direction
  }

  /** Fills `hit`, with 0 for each entity that is no longer the one that was meant. */
  read(index: number, hit: Hit): void {
    const { ids, removals, directions } = this
    const at = index * IDS
    hit.target = ids[at + TARGET]
    hit.type = ids[at + TYPE]
    hit.source = ids[at + SOURCE]
    hit.attacker = ids[at + ATTACKER]
    hit.team = ids[at + TEAM]
    hit.playerId = ids[at + PLAYER_ID]
    hit.amount = this.amounts[index]
    hit.direction = index < directions.length ? directions[index] : undefined
    if (removals.anySince(this.marks[index])) this.clearStale(hit, this.marks[index])
  }

  /** A hit's target as it was queued. */
  targetAt(index: number): number {
    return this.ids[index * IDS + TARGET]
  }

  /** Takes back the newest hit. */
  readonly pop = (): void => void this.directions.splice(--this.size)

  /** Forgets the oldest hits. */
  shift(count: number): void {
    this.ids.copyWithin(0, count * IDS, this.size * IDS)
    this.amounts.copyWithin(0, count, this.size)
    this.marks.copyWithin(0, count, this.size)
    this.size -= count
    if (this.directions.length > 0) this.directions.splice(0, count)
  }

  /** Copies the queue, and returns the function that puts it back. */
  snapshot(): () => void {
    const { size } = this
    const ids = this.ids.slice(0, size * IDS)
    const amounts = this.amounts.slice(0, size)
    const marks = this.marks.slice(0, size)
    const directions = this.directions.slice()
    return () => void Object.assign(this, { size, ids, amounts, marks, directions })
  }

  private clearStale(hit: Hit, mark: number): void {
    const { removals } = this
    hit.target = removals.wasRevived(hit.target, mark) ? 0 : removals.unlessRemoved(hit.target, mark)
    hit.source = removals.unlessRemoved(hit.source, mark)
    hit.attacker = removals.unlessRemoved(hit.attacker, mark)
  }

  private grow(): void {
    this.amounts = withRoom(this.amounts, this.size)
    this.marks = withRoom(this.marks, this.size)
    this.ids = withRoom(this.ids, this.amounts.length * IDS - 1)
  }
}
