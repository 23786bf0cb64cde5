import { addEntity, removeEntity, type World } from 'bitecs'
import { onRollbackFor } from '../transactions/journal.ts'
import { coreState } from '../world.ts'
import { isDoomed } from './destroy.ts'
import { exists } from './existence.ts'

/**
 * `addEntity` for an entity that an action makes: a rollback removes it again, and a client that predicted it keeps its own
 * entity when the server's arrives. With `make`, a user's factory makes it.
 * The result is then 0 unless that returned a new entity, since one that had bitplay state belongs to something else.
 */
export function createEntity(world: World, make: (world: World) => number = addEntity): number {
  const core = coreState(world)
  const { lastSerial, prediction } = core
  if (prediction.layer && make === addEntity) return prediction.layer.takeEntity()
  const eid = make(world)
  if (!exists(core, eid) || isDoomed(core, eid)) return 0
  if (core.serials[eid] > 0 && core.serials[eid] <= lastSerial) return 0
  if (core.journal) onRollbackFor(core, eid, () => removeEntity(world, eid))
  const made = make === addEntity ? prediction.made?.entities : undefined
  if (made?.push(eid)) core.journal?.push(() => made.pop())
  return eid
}
