import { onRollback } from '@bitplay/core'
import type { Engine } from '@bitplay/core/engine'
import { inTransaction, withRoom } from '@bitplay/core/plugin'
import type { NetIds } from '../wire/ids.ts'

const CLEAN = 0
/** Marked inside a transaction, which may yet take the mark back. */
const TENTATIVE = 1
const DIRTY = 2

/** Keeps a sort key below 2^53. Numbers that wrap around cost a few bytes, and no more. */
const NUMBER_MASK = 0x3ff_ffff

/** Where short lists are sorted, since a new typed array costs more than sorting them does. */
const KEYS = new Float64Array(1024)

/** The entities whose rows in one table may have changed. */
export class DirtyList {
  private marks = new Uint8Array(0)
  private entities = new Uint32Array(0)
  private size = 0

  constructor(
    private readonly engine: Engine,
    private readonly ids: NetIds,
  ) {}

  get isEmpty(): boolean {
    return this.size === 0
  }

  has(eid: number): boolean {
    return eid < this.marks.length && this.marks[eid] !== CLEAN
  }

  /** A rollback takes the mark back, so that checks and prompts, which are dry runs, cost no comparison. */
  mark(eid: number): void {
    if ((eid < this.marks.length && this.marks[eid] === DIRTY) || this.engine.isRollingBack) return
    const isTentative = inTransaction(this.engine.world)
    if (eid >= this.marks.length) this.marks = withRoom(this.marks, eid)
    if (this.marks[eid] === CLEAN) {
      if (this.size === this.entities.length) this.entities = withRoom(this.entities, this.size)
      this.entities[this.size++] = eid
      if (isTentative) this.markTentatively(eid)
    }
    if (!isTentative) this.marks[eid] = DIRTY
  }

  /** Empties the list. The entities are sorted by net id, because small differences take fewer bytes. */
  take(): number[] {
    const { marks, entities, size } = this
    const keys = size <= KEYS.length ? KEYS : new Float64Array(size)
    let count = 0
    for (let place = 0; place < size; place++) {
      const eid = entities[place]
      if (marks[eid] === CLEAN) continue
      marks[eid] = CLEAN
      keys[count++] = (this.ids.numberOf(eid) & NUMBER_MASK) * size + place
    }
    this.size = 0
    const sorted = keys.subarray(0, count).sort()
    const taken: number[] = []
    for (let i = 0; i < count; i++) taken.push(entities[sorted[i] - Math.floor(sorted[i] / size) * size])
    return taken
  }

  private markTentatively(eid: number): void {
    this.marks[eid] = TENTATIVE
    onRollback(this.engine.world, () => {
      if (this.marks[eid] !== TENTATIVE) return
      this.marks[eid] = CLEAN
      if (this.entities[this.size - 1] === eid) this.size--
    })
  }
}
