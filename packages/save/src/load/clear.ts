import { getStableId } from '@bitplay/core'
import { controlledBy, exists, isDoomed, type CoreState } from '@bitplay/core/internal'
import { removeEntity } from 'bitecs'
import { listSavedEntities } from '../capture/entities.ts'
import type { Plan } from './plan.ts'

/**
 * Removes the entities with saved state that the save has no place for. What set-up made and the save never knew,
 * such as a door that the level has gained since, stays. Returns those that stay, and how many went.
 */
export function clearWorld(core: CoreState, { image, targets }: Plan): { kept: number[]; removed: number } {
  const loading = new Set(targets)
  const retired = new Set(image.retired)
  const staying = new Set<number>()
  for (const eid of core.saves.fixtures) {
    if (loading.has(eid) || retired.has(getStableId(core.world, eid))) continue
    staying.add(eid).add(controlledBy(core, eid))
  }
  const others = Array.from(listSavedEntities(core)).filter((eid) => !loading.has(eid))
  const isKept = (eid: number): boolean =>
    staying.has(eid) && !isDoomed(core, eid) && !retired.has(getStableId(core.world, eid))
  const [kept, going] = [others.filter(isKept), others.filter((eid) => !isKept(eid))]
  for (const eid of going) removeEntity(core.world, eid)
  // The host's relations may have taken more along.
  targets.set(targets.map((eid) => (exists(core, eid) ? eid : 0)))
  return { kept: kept.filter((eid) => exists(core, eid)), removed: going.length }
}
