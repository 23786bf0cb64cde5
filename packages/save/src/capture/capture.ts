import { dryRun, getStableId } from '@bitplay/core'
import { isDoomed, type CoreState } from '@bitplay/core/internal'
import { byName, type Image } from '../image.ts'
import { Dictionary } from './dictionary.ts'
import { listSavedEntities, savedStores } from './entities.ts'
import { createScratch, takeHostPositions, takeTable, type Context } from './tables.ts'

/** An image, and by entity number less one the ids that its entities have in the world. */
export interface Capture {
  readonly image: Image
  readonly entities: Uint32Array
}

/** Copies a world's saved state. It leaves the world as it was. */
export function capture(core: CoreState, exact: boolean): Capture {
  core.checkNotReset()
  return dryRun(core.world, () => {
    const isSaved = (eid: number): boolean =>
      savedStores(core).some((store) => eid !== 0 && store.rowsOf(eid).length > 0)
    for (const { beforeSave } of core.saves.hooks.list) beforeSave?.({ exact, isSaved })
    const all = listSavedEntities(core)
    const entities = core.queue.doomed.size > 0 ? all.filter((eid) => !isDoomed(core, eid)) : all
    const numbers = numberEntities(entities, core.epochs.length)
    const scratch = createScratch(core, entities.length)
    return { image: takeImage({ core, entities, numbers, dictionary: new Dictionary(), scratch }), entities }
  })
}

function numberEntities(entities: Uint32Array, idCount: number): Uint32Array {
  const numbers = new Uint32Array(idCount)
  for (let i = 0; i < entities.length; i++) numbers[entities[i]] = i + 1
  return numbers
}

function takeImage(context: Context): Image {
  const { core, entities, dictionary } = context
  const { c, s0, s1, s2 } = core.generator.state()
  const tables = [...savedStores(core).map((store) => takeTable(context, store)), takeHostPositions(context)]
  return {
    time: core.clock.time,
    carry: core.clock.carry,
    seed: core.seed,
    random: [c, s0, s1, s2],
    lastSerial: core.lastSerial,
    serials: listSerials(core, entities),
    retired: listRetired(core),
    strings: dictionary.strings,
    json: dictionary.json,
    tables: tables.sort(byName),
  }
}

function listSerials(core: CoreState, entities: Uint32Array): Float64Array {
  const serials = new Float64Array(entities.length)
  for (let i = 0; i < entities.length; i++) serials[i] = core.serials[entities[i]]
  return serials
}

function listRetired(core: CoreState): string[] {
  const gone = [...core.saves.retired].filter((id) => core.players.byStableId.find(id) === 0)
  const going = [...core.queue.doomed].map((eid) => getStableId(core.world, eid)).filter((id) => id !== '')
  return [...gone, ...going].sort((a, b) => (a < b ? -1 : 1))
}
