import { coreOf, type Vec3 } from '@bitplay/core'
import type { Engine, StoredTable } from '@bitplay/core/engine'
import { readPosition } from '@bitplay/core/plugin'
import { savedStores, whileSaving } from '@bitplay/save/engine'

/** Tells whether a world's saved state has changed, announced or not, in a fraction of the time that a save takes. */
export class Lookout {
  private readonly seen: unknown[] = []
  private count = 0
  private changed = false
  private declared = 0
  private stores: readonly StoredTable[] = []

  constructor(private readonly engine: Engine) {}

  /** Whether anything differs from the last look. */
  look(): boolean {
    const { engine } = this
    if (this.declared !== engine.tables.length) this.stores = savedStores(engine)
    this.declared = engine.tables.length
    this.count = 0
    this.changed = false
    // Some plugins put their state into tables only for a save.
    whileSaving(engine, this.stores, { exact: true, isExport: false }, () => this.noteWorld())
    const changed = this.changed || this.count !== this.seen.length
    this.seen.length = this.count
    return changed
  }

  private noteWorld(): void {
    const { engine } = this
    const { time, random, lastSerial, retired } = engine.takeTimeline()
    for (const value of [time, ...random, lastSerial, retired.length, engine.destroyed.size]) this.note(value)
    for (const store of this.stores) this.noteTable(store)
    if (!coreOf(engine.world).settings.positions) return
    const at: Vec3 = [0, 0, 0]
    engine.serials.forEach((serial, eid) => {
      if (serial > 0 && readPosition(engine.world, eid, at)) for (const value of [eid, ...at]) this.note(value)
    })
  }

  private noteTable(store: StoredTable): void {
    const { has, columns, lists } = store
    for (let row = has.indexOf(1); row >= 0; row = has.indexOf(1, row + 1)) {
      this.note(store.ownerOf(row))
      if (lists) this.note(lists.next[row])
      for (const column of columns) if (!column.field.local) this.note(column.get(row))
    }
    this.note(store)
  }

  private note(value: unknown): void {
    const at = this.count++
    if (Object.is(this.seen[at], value)) return
    this.seen[at] = value
    this.changed = true
  }
}
