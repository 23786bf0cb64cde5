import type { Vec3 } from '@bitplay/rules'
import type { CoreState } from '../core-state.ts'
import { sortBySerial } from '../determinism/serials.ts'
import { childrenOf, wholeOf } from '../entities/children.ts'
import { controlledBy } from '../players/lookups.ts'
import { getStableId } from '../players/players.ts'
import { readPosition } from '../space/positions.ts'
import { attach, declareComponent, scanEntities } from '../storage/components.ts'
import { data } from '../storage/fields.ts'
import { storeOf, type Store } from '../storage/store.ts'
import type { PlainRow } from '../storage/values.ts'

/** What an `entity` field named: a part of the level by its key, or else that very entity while it lasts. */
export interface Reference {
  readonly key: string | undefined
  readonly eid: number
  readonly epoch: number
}

/** One entity of the level, as it was built. */
export interface BuiltEntity {
  /** The same in every world that builds this level. */
  readonly key: string
  /** The key of the entity that it is a part of, or its own. */
  readonly whole: string
  readonly stableId: string
  readonly isSetUp: boolean
  /** The clock then. */
  readonly time: number
  /** An `entity` field holds a `Reference`. */
  readonly rows: ReadonlyMap<Store, readonly PlainRow[]>
  /** Where the host had it. */
  readonly position: Vec3 | undefined
}

/**
 * The level as this world built it. Only the keys are saved: each process builds the level itself, so a reset gives
 * today's level also after an older save.
 */
export class BuiltLevel {
  readonly entities = new Map<string, BuiltEntity>()
  readonly Mark
  /** False until set-up has ended, and on a client. */
  isRecorded = false

  constructor(private readonly core: CoreState) {
    this.Mark = declareComponent(core, 'core.level', { key: data('') }, { copy: false })
  }

  /** Takes all that is there now for the level. */
  recordAll(): void {
    const players = findPlayersWithParts(this.core)
    this.entities.clear()
    this.isRecorded = true
    this.record(listStateful(this.core).filter((eid) => !players.has(eid)))
  }

  /** Adds what set-up has made since, with its parts. */
  recordMore(made: readonly number[]): void {
    const players = findPlayersWithParts(this.core)
    const added = [...withParts(this.core, made)].filter((eid) => !players.has(eid))
    this.record(sortBySerial(this.core, added))
  }

  private record(all: readonly number[]): void {
    const { core, Mark } = this
    const staying = all.filter((eid) => !core.queue.doomed.has(eid))
    const keys = new Map(staying.map((eid, i) => [eid, this.keyOf(eid, this.entities.size + i)]))
    const stores = levelStores(core).filter((store) => store !== storeOf(Mark))
    for (const [eid, key] of keys) {
      const held = stores.filter((store) => store.hasRows(eid))
      const position: Vec3 = [0, 0, 0]
      this.entities.set(key, {
        key,
        whole: keys.get(wholeOf(core, eid)) ?? key,
        stableId: getStableId(core.world, eid),
        isSetUp: core.setUp.entities.has(eid),
        time: core.clock.time,
        rows: new Map(held.map((store) => [store, store.rowsOf(eid).map((row) => this.copyRow(store, row, keys))])),
        position: !core.space.store.hasRows(eid) && readPosition(core, eid, position) ? position : undefined,
      })
    }
    core.queue.batch(() => keys.forEach((key, eid) => attach(core.world, eid, Mark, { key })))
  }

  private keyOf(eid: number, index: number): string {
    const id = getStableId(this.core.world, eid)
    return id === '' ? `#${index}` : `=${id}`
  }

  private copyRow(store: Store, row: number, keys: ReadonlyMap<number, string>): PlainRow {
    const values = store.read(row)
    for (const { name, links } of store.columns) {
      if (!links) continue
      const eid = values[name] as number
      values[name] = { key: keys.get(eid), eid, epoch: this.core.epochs[eid] } satisfies Reference
    }
    return values
  }
}

/** The components and pools that a save holds. Others are the machine's own, and differ after a load. */
export function levelStores({ stores }: CoreState): Store[] {
  const unsaved = stores.filter(({ options }) => options.save === false).flatMap((store) => [store, ...store.pools])
  return stores.filter((store) => store.kind !== 'resource' && !unsaved.includes(store))
}

/** The entities that have rows in those, oldest first. */
export function listStateful(core: CoreState): number[] {
  const owners = levelStores(core).flatMap((store) => scanEntities(store).map((row) => store.ownerOf(row)))
  return sortBySerial(core, [...new Set(owners)])
}

/** These entities, the characters that they control, and the parts of both. */
export function withParts(core: CoreState, entities: Iterable<number>): Set<number> {
  const found = new Set(entities)
  // Iterating a set also visits what is added meanwhile.
  for (const eid of found)
    for (const part of [controlledBy(core, eid) || eid, ...childrenOf(core, eid)]) found.add(part)
  return found
}

function findPlayersWithParts(core: CoreState): Set<number> {
  return withParts(core, core.players.all.toArray())
}
