import { getAllEntities, Not, observe, onAdd, onRemove, registerQuery } from 'bitecs'
import { withRoom } from '../collections/arrays.ts'
import type { CoreState } from '../core-state.ts'
import { runReactions } from '../events/reactions.ts'
import { dropComponent } from '../storage/components.ts'
import { removeRowsOf } from '../storage/pools.ts'
import { unjournaled } from '../transactions/journal.ts'
import { doomChildren } from './children.ts'
import { exists, onRemoving } from './existence.ts'

/** Makes core hear of every entity that comes or goes, since an `entity` field may point at any of them. */
export function observeEntities(core: CoreState): void {
  const { world } = core
  const everyEntity = Not({})
  // bitECS starts a query without the prefabs, and with the entities of all worlds that share the entity index.
  // It would then report neither the removal of the first nor this world's reuse of the ids of the second.
  const known = registerQuery(world, [everyEntity])
  known.reset()
  for (const eid of getAllEntities(world)) {
    known.add(eid)
    noteAdded(core, eid)
  }
  observe(world, onAdd(everyEntity), (eid) => exists(core, eid) || noteAdded(core, eid))
  observe(world, onRemove(everyEntity), (eid) => exists(core, eid) && core.queue.hold(() => cleanUp(core, eid)))
}

function noteAdded(core: CoreState, eid: number): void {
  core.epochs = withRoom(core.epochs, eid)
  core.epochs[eid]++
  core.prediction.layer?.noteEntity(eid)
}

function cleanUp(core: CoreState, eid: number): void {
  runReactions(core.world, onRemoving, eid)
  // A save or the server says what else goes.
  if (!core.replacing) doomChildren(core, eid)
  core.queue.events.noteEpochs(core.epochs)
  core.epochs[eid]++
  core.queue.doomed.delete(eid)
  core.templates.delete(eid)
  unjournaled(core, () => {
    for (const store of core.stores) {
      if (store.lists) removeRowsOf(store, eid)
      else if (store.hasRows(eid)) dropComponent(store, eid)
      // Even in the middle of a rollback, since nothing is restored to a removed entity.
      store.lists?.trim(eid)
    }
    clearReferencesTo(core, eid)
  })
  if (eid < core.serials.length) core.serials[eid] = 0
}

function clearReferencesTo(core: CoreState, eid: number): void {
  for (const column of core.references) {
    for (let row = column.links!.first(eid); row >= 0; row = column.links!.first(eid)) {
      column.set(row, 0)
      column.store.reindex(row)
    }
  }
}
