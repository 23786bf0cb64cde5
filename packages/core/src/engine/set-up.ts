import type { Json } from '../checks/json.ts'
import type { CoreState } from '../core-state.ts'
import { controlledBy } from '../players/lookups.ts'
import { attach, declareComponent } from '../storage/components.ts'
import type { Component } from '../storage/declaration.ts'
import { checked, data, setup } from '../storage/fields.ts'
import { isRecord } from '../checks/values.ts'
import { onRollbackFor } from '../transactions/journal.ts'
import { COMPONENTS } from './save-state.ts'

/** By key: each value that set-up noted for one entity, in order. */
export type SetUpNotes = Readonly<Record<string, readonly Json[]>>

const NOTES = {
  expected: 'an object of lists',
  test: (value: unknown) => isRecord(value) && Object.values(value).every(Array.isArray),
}

/** Of one entity and key. A world that is never stepped, saved or loaded stays in set-up, and must not grow for that. */
const MAX_NOTES = 256

const RECORD = { notes: setup(checked(data<SetUpNotes>({}), NOTES)) }

/** What set-up made. A load compares it with what the saving game's made, and so tells an update from play. */
export class SetUp {
  /** Whether the world has been stepped, saved or loaded. */
  isOver = false
  /** The players and the entities with stable ids that it made. They stay when a save does not know them. */
  readonly entities = new Set<number>()
  /** On those entities and their characters, once it is over. */
  readonly Record: Component<typeof RECORD>
  /** Those of `entities` that have no record yet. */
  private readonly pending: number[] = []
  /** By entity, while it lasts. */
  private readonly notes = new Map<number, SetUpNotes>()

  constructor(private readonly core: CoreState) {
    this.Record = declareComponent(core, 'core.set-up', RECORD, { copy: false })
  }

  add(eid: number): void {
    if (this.entities.has(eid)) return
    this.entities.add(eid)
    this.pending.push(eid)
    onRollbackFor(this.core, eid, () => this.entities.delete(eid))
  }

  forget(eid: number): void {
    this.entities.delete(eid)
    if (!this.isOver) this.notes.delete(eid)
  }

  note(eid: number, key: string, value: Json): void {
    if (this.isOver) return
    const before = this.notes.get(eid) ?? {}
    const values = Object.hasOwn(before, key) ? before[key] : []
    if (key === COMPONENTS && values.includes(value)) return
    this.notes.set(eid, { ...before, [key]: [...values.slice(0, MAX_NOTES - 1), value] })
    onRollbackFor(this.core, eid, () => this.notes.set(eid, before))
  }

  copyNotes(model: number, copy: number): void {
    if (this.notes.has(model)) this.notes.set(copy, this.notes.get(model)!)
  }

  /** What is made from now on belongs to play, unless `add` says otherwise. */
  end(): void {
    if (this.isOver && this.pending.length === 0) return
    this.isOver = true
    const made = this.pending.splice(0).filter((eid) => this.entities.has(eid))
    const all = new Set(made.flatMap((each) => [each, controlledBy(this.core, each) || each]))
    // As one action, since the end of the first could remove some of the others.
    this.core.queue.batch(() => {
      for (const eid of all) this.record(eid)
      const { level, settings } = this.core
      if (level?.isRecorded) level.recordMore(made)
      else if (settings.authority) level?.recordAll()
    })
    this.notes.clear()
  }

  private record(eid: number): void {
    const notes = this.notes.get(eid)
    const held = this.core.stores.filter((store) => store.kind === 'component' && store.hasRows(eid))
    const names = new Set([...((notes?.[COMPONENTS] ?? []) as string[]), ...held.map(({ name }) => name)])
    const sorted = [...names].sort((a, b) => (a < b ? -1 : 1))
    attach(this.core.world, eid, this.Record, { notes: { ...notes, [COMPONENTS]: sorted } })
  }
}
