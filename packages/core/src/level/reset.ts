import { OK, type Result } from '@bitplay/rules'
import { removeComponent, type World } from 'bitecs'
import { is } from '../checks/checks.ts'
import { NOT_AUTHORITY, refuseOptions, type CoreReason } from '../checks/refusals.ts'
import type { CoreState } from '../core-state.ts'
import { ensureSerial } from '../determinism/serials.ts'
import { Replacement } from '../engine/replacement.ts'
import { createEntity } from '../entities/create.ts'
import { destroy } from '../entities/destroy.ts'
import { defineReaction, runReactions } from '../events/reactions.ts'
import { findByStableId } from '../players/players.ts'
import { movePosition } from '../space/positions.ts'
import { attach, scanEntities } from '../storage/components.ts'
import { storeOf, type Store } from '../storage/store.ts'
import type { PlainRow } from '../storage/values.ts'
import { onRollbackFor } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import { announceArrival } from './arrival.ts'
import { BuiltLevel, levelStores, listStateful, withParts, type BuiltEntity, type Reference } from './built.ts'

/** Runs inside `resetLevel`, once the level is back: the place to reset a resource, or what players have. */
export const onLevelReset = defineReaction('onLevelReset')

/** The options of `resetLevel`. */
export interface ResetLevelOptions {
  /** Whether an entity stays as it is, with its character and its parts. Default: only players do. */
  keep?: (eid: number) => boolean
}

/**
 * Remembers the level for `resetLevel`: every entity with saved state, but for the players. During set-up it waits
 * for the end of that. Later it takes the level as it stands, as after a change of map. Call it on every machine.
 */
export function rememberLevel(world: World): void {
  const core = coreState(world)
  core.level ??= new BuiltLevel(core)
  if (core.setUp.isOver && core.settings.authority) core.level.recordAll()
}

/**
 * Puts the level back as `rememberLevel` found it, makes anew what was removed, and destroys what play has added.
 * Players, their characters and resources stay. Only `watch` and state-changed events tell of it, as of a load.
 */
export function resetLevel(world: World, options: ResetLevelOptions = {}): Result<object, CoreReason> {
  const core = coreState(world)
  const { level } = core
  if (!level) throw new Error('resetLevel: call rememberLevel first')
  if (!core.authority) return NOT_AUTHORITY
  const refusal = refuseOptions(options, { keep: is.function })
  if (refusal) return refusal
  core.queue.batch(() => {
    if (level.isRecorded) putBack(core, level, options)
    runReactions(world, onLevelReset)
  })
  return OK
}

function putBack(core: CoreState, level: BuiltLevel, { keep }: ResetLevelOptions): void {
  const { Mark } = level
  const all = listStateful(core)
  // A save may bring a level that this world never built. Nothing could put that back.
  const isForeign = (eid: number): boolean => storeOf(Mark).hasRows(eid) && !level.entities.has(Mark.key[eid])
  const kept = withParts(
    core,
    all.filter((eid) => core.players.all.has(eid) || isForeign(eid) || keep?.(eid)),
  )
  const places = findPlaces(core, level, kept)
  const restored = [...level.entities.values()].filter(({ key }) => places.has(key) && !kept.has(places.get(key)!))
  const staying = new Set([...kept, ...places.values()])
  for (const eid of all) if (!staying.has(eid)) destroy(core.world, eid)

  const replacement = new Replacement(core)
  const stores = levelStores(core).filter((store) => store !== storeOf(Mark))
  for (const built of restored) restore(core, replacement, stores, built, places)
  // An index may read several tables.
  for (const { key, rows } of restored)
    for (const store of rows.keys()) for (const row of store.rowsOf(places.get(key)!)) store.reindex(row)
  for (const time of new Set(restored.map((built) => built.time))) {
    const arrivals = restored.filter((built) => built.time === time).map(({ key }) => places.get(key)!)
    announceArrival(core, replacement, arrivals, time)
  }
  replacement.announce()
}

/** By key: the entity that stands for each of the level's, which is a new one where that is gone or was carried off. */
function findPlaces(core: CoreState, level: BuiltLevel, kept: ReadonlySet<number>): Map<string, number> {
  const { world } = core
  const { Mark } = level
  const marked = new Map(scanEntities(storeOf(Mark)).map((eid) => [Mark.key[eid], eid]))
  const find = ({ key, stableId }: BuiltEntity): number => findByStableId(world, stableId) || (marked.get(key) ?? 0)
  const places = new Map<string, number>()
  const taken = new Set<number>()
  for (const built of level.entities.values()) {
    const isWholeKept = kept.has(find(level.entities.get(built.whole)!))
    let eid = find(built)
    if (isWholeKept && !kept.has(eid)) continue
    const isCarriedOff = kept.has(eid) && !isWholeKept && built.stableId === ''
    if (isCarriedOff) removeComponent(world, eid, Mark)
    if (eid === 0 || taken.has(eid) || isCarriedOff) {
      ensureSerial(core, (eid = createEntity(world)))
      if (built.isSetUp) core.setUp.entities.add(eid)
    }
    places.set(built.key, eid)
    taken.add(eid)
  }
  for (const [key, eid] of places) attach(world, eid, Mark, { key })
  return places
}

function restore(
  core: CoreState,
  replacement: Replacement,
  stores: readonly Store[],
  built: BuiltEntity,
  places: ReadonlyMap<string, number>,
): void {
  const eid = places.get(built.key)!
  if (core.queue.doomed.delete(eid)) onRollbackFor(core, eid, () => core.queue.doom(eid))
  const touched = stores.filter((store) => store.hasRows(eid) || built.rows.has(store))
  for (const store of touched) replacement.note(store, eid)
  for (const store of touched) {
    if (store.lists) replacement.removeRows(store, eid)
    else if (!built.rows.has(store)) removeComponent(core.world, eid, store.table)
    for (const row of built.rows.get(store) ?? [])
      replacement.putRow(store, eid, store.encodeRow(bringUpToDate(store, row, core.clock.time - built.time, places)))
  }
  if (built.position) movePosition(core, eid, built.position)
}

/** A row with today's entities, and with deadlines that have as long to run as they had. */
function bringUpToDate(store: Store, row: PlainRow, shift: number, places: ReadonlyMap<string, number>): PlainRow {
  const values = { ...row }
  for (const { name, field, links } of store.columns) {
    if (field.kind === 'deadline') values[name] = (row[name] as number) + shift
    if (!links) continue
    const { key, eid, epoch } = row[name] as Reference
    values[name] = key === undefined ? (store.core.epochs[eid] === epoch ? eid : 0) : (places.get(key) ?? 0)
  }
  return values
}
