import { byName } from '@bitplay/codec'
import { dryRun, findByStableId, getStableId } from '@bitplay/core'
import type { Engine, StoredTable, Timeline } from '@bitplay/core/engine'
import type { Image } from '../image.ts'
import { Dictionary } from './dictionary.ts'
import { listSavedEntities, savedStores } from './entities.ts'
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
  const isSaved = (eid: number): boolean => eid > 0 && stores.some((store) => store.hasRows(eid))
  return dryRun(engine.world, () => {
    for (const { beforeSave } of engine.saveHooks) beforeSave?.({ exact, isSaved })
    const all = listSavedEntities(engine, stores)
    const entities = engine.destroyed.size > 0 ? all.filter((eid) => !engine.destroyed.has(eid)) : all
    const numbers = numberEntities(entities, engine.idLimit)
    const scratch = createScratch(engine, entities.length)
    return { image: takeImage({ engine, entities, numbers, dictionary: new Dictionary(), scratch }, stores), entities }
  })
}

function numberEntities(entities: Uint32Array, idCount: number): Uint32Array {
  const numbers = new Uint32Array(idCount)
  for (let i = 0; i < entities.length; i++) numbers[entities[i]] = i + 1
  return numbers
}

function takeImage(context: Context, stores: readonly StoredTable[]): Image {
  const { engine, entities, dictionary } = context
  const timeline = engine.takeTimeline()
  const tables = [...stores.map((store) => takeTable(context, store)), takeHostPositions(context)]
  return {
    ...timeline,
    serials: listSerials(engine, entities),
    retired: listRetired(engine, timeline),
    strings: dictionary.strings,
    json: dictionary.json,
    tables: tables.sort(byName),
  }
}

function listSerials({ serials }: Engine, entities: Uint32Array): Float64Array {
  const listed = new Float64Array(entities.length)
  for (let i = 0; i < entities.length; i++) listed[i] = serials[entities[i]]
  return listed
}

/** The stable ids that no entity will have once the waiting removals are done. */
function listRetired({ world, destroyed }: Engine, { retired }: Timeline): string[] {
  const gone = retired.filter((id) => findByStableId(world, id) === 0)
  const going = [...destroyed].map((eid) => getStableId(world, eid)).filter((id) => id !== '')
  return [...gone, ...going].sort((a, b) => (a < b ? -1 : 1))
}
