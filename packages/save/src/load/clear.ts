import { getStableId } from '@bitplay/core'
import type { Engine } from '@bitplay/core/engine'
import { exists, isDestroyed } from '@bitplay/core/plugin'
import { removeEntity } from 'bitecs'
import { listSavedEntities } from '../capture/entities.ts'
import { controlledBy } from './match.ts'
import type { Plan } from './plan.ts'

/**
 * Removes the entities with saved state that the save has no place for. What set-up made and the save never knew,
 * such as a door that the level has gained since, stays with its parts. Returns those that stay, and how many went.
 */
export function clearWorld(engine: Engine, { image, targets, gifts }: Plan): { kept: number[]; removed: number } {
  const { world } = engine
  const loading = new Set(targets)
  const retired = new Set(image.retired)
  const staying = new Set<number>()
  for (const eid of engine.setUpEntities) {
    if (loading.has(eid) || retired.has(getStableId(world, eid))) continue
    staying.add(eid).add(controlledBy(world, eid))
  }
  const parents = [...staying, ...[...gifts.values()].flatMap((receivers) => [...receivers])]
  for (const eid of parents) {
    const added = engine.childrenOf(eid).filter((child) => !staying.has(child))
    for (const child of added) staying.add(child)
    parents.push(...added)
  }
  const others = Array.from(listSavedEntities(engine)).filter((eid) => !loading.has(eid))
  const isKept = (eid: number): boolean =>
    staying.has(eid) && !isDestroyed(world, eid) && !retired.has(getStableId(world, eid))
  const [kept, going] = [others.filter(isKept), others.filter((eid) => !isKept(eid))]
  for (const eid of going) removeEntity(world, eid)
  // bitECS relations with `autoRemoveSubject` may have removed more.
  targets.set(targets.map((eid) => (exists(world, eid) ? eid : 0)))
  return { kept: kept.filter((eid) => exists(world, eid)), removed: going.length }
}
