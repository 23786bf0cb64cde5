import { byName } from '@bitplay/codec'
import { batch, dryRun, findByStableId, getStableId, getTime } from '@bitplay/core'
import type { Engine, StoredTable, Timeline } from '@bitplay/core/engine'
import { sortBySerial, type Saving } from '@bitplay/core/plugin'
import { takeExportNumbers } from '../exports/numbers.ts'
import type { Image, ImageTable } from '../image.ts'
import { Dictionary } from './dictionary.ts'
import { exportedStores, findGoing, listSavedEntities, savedStores } from './entities.ts'
import { createScratch, takeHostPositions, takeTable, type Context } from './tables.ts'

/** An image, and by entity number less one the ids that its entities have in the world. */
export interface Capture {
  readonly image: Image
  readonly entities: Uint32Array
}

/** All of a world's state, without the record of how it was set up, for comparing worlds. */
export function captureState(engine: Engine): Capture {
  engine.checkNotReset()
  const stores = savedStores(engine).filter(({ table }) => table !== engine.SetUpRecord)
  return capture(engine, stores, true)
}

/** Copies what a world holds in some tables. It leaves the world as it was. */
export function capture(engine: Engine, stores: readonly StoredTable[], exact: boolean): Capture {
  return whileSaving(engine, stores, { exact, isExport: false }, () => {
    const context = createContext(engine, listSavedEntities(engine, stores))
    const { entities, dictionary } = context
    const timeline = engine.takeTimeline()
    const head = { ...timeline, serials: listSerials(engine, entities), retired: listRetired(engine, timeline) }
    return { image: { ...head, ...takeTables(context, stores, takeExportNumbers(engine, dictionary)) }, entities }
  })
}

/** Copies a player with all that is its own. Of the timeline it takes only the clock: the seed is the world's secret. */
export function capturePlayer(engine: Engine, player: number, exportNumber: number): Image {
  const { world } = engine
  const stores = exportedStores(engine)
  return whileSaving(engine, stores, { exact: true, isExport: true }, ({ isSaved }) => {
    const own = sortBySerial(world, [player, ...engine.belongingsOf(player)].filter(isSaved))
    const context = createContext(engine, Uint32Array.from(own))
    const serials = Float64Array.from(context.entities, (_, i) => i + 1)
    const timeline = { time: getTime(world), carry: 0, seed: '', random: [0, 0, 0, 0], retired: [] }
    return { exportNumber, ...timeline, lastSerial: serials.length, serials, ...takeTables(context, stores, []) }
  })
}

/** Runs `take` after the plugins' `beforeSave`, and then takes back what those did. */
export function whileSaving<T>(
  engine: Engine,
  stores: readonly StoredTable[],
  purpose: Omit<Saving, 'isSaved'>,
  take: (saving: Saving) => T,
): T {
  const saving = { ...purpose, isSaved: (eid: number) => eid > 0 && stores.some((store) => store.hasRows(eid)) }
  // What a plain bitECS call left for the next action, such as a new container for a removed one, belongs in the save.
  batch(engine.world, () => {})
  return dryRun(engine.world, () => {
    for (const { beforeSave } of engine.saveHooks) beforeSave?.(saving)
    return take(saving)
  })
}

function createContext(engine: Engine, candidates: Uint32Array): Context {
  const going = findGoing(engine)
  const entities = going.size > 0 ? candidates.filter((eid) => !going.has(eid)) : candidates
  const numbers = numberEntities(entities, engine.idLimit)
  return { engine, entities, numbers, dictionary: new Dictionary(), scratch: createScratch(engine, entities.length) }
}

function numberEntities(entities: Uint32Array, idCount: number): Uint32Array {
  const numbers = new Uint32Array(idCount)
  for (let i = 0; i < entities.length; i++) numbers[entities[i]] = i + 1
  return numbers
}

function takeTables(
  context: Context,
  stores: readonly StoredTable[],
  others: readonly ImageTable[],
): Pick<Image, 'strings' | 'json' | 'tables'> {
  const tables = [...stores.map((store) => takeTable(context, store)), takeHostPositions(context), ...others]
  const { strings, json } = context.dictionary
  return { strings, json, tables: tables.sort(byName) }
}

function listSerials({ serials }: Engine, entities: Uint32Array): Float64Array {
  const listed = new Float64Array(entities.length)
  for (let i = 0; i < entities.length; i++) listed[i] = serials[entities[i]]
  return listed
}

/** The stable ids that no entity will have once the waiting removals are done. */
function listRetired(engine: Engine, { retired }: Timeline): string[] {
  const { world } = engine
  const gone = retired.filter((id) => findByStableId(world, id) === 0)
  const going = [...findGoing(engine)].map((eid) => getStableId(world, eid)).filter((id) => id !== '')
  return [...gone, ...going].sort((a, b) => (a < b ? -1 : 1))
}
