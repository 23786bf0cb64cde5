import type { World } from 'bitecs'
import { withRoom } from '../collections/arrays.ts'
import type { CoreState } from '../core-state.ts'
import { coreState } from '../world.ts'

/** Numbers an entity when it first gets state of ours, so the host's particles and the like do not shift the order. */
export function ensureSerial(core: CoreState, eid: number): void {
  if (core.serials[eid] > 0) return
  core.serials = withRoom(core.serials, eid)
  const serial = ++core.lastSerial
  core.serials[eid] = serial
  core.journal?.push(() => {
    // A prediction lasts while the game gives out later ones.
    if (core.lastSerial === serial) core.lastSerial--
    if (core.serials[eid] === serial) core.serials[eid] = 0
  })
}

/**
 * A number that rises with each entity that gets bitplay state, and is never reused; 0 for any other entity.
 * Break ties with it: entity ids and query order depend on what was removed before.
 */
export function getSerial(world: World, eid: number): number {
  return coreState(world).serials[eid] ?? 0
}

/** Sorts entities in place, oldest first. */
export function sortBySerial({ serials }: CoreState, entities: number[]): number[] {
  return entities.sort((a, b) => serials[a] - serials[b])
}
