import type { World } from 'bitecs'
import { mustBe, show } from '../checks/values.ts'
import { coreState } from '../world.ts'
import type { ScopeOptions } from './scoped-hooks.ts'

/** How much of a stat, such as `armour`, an entity has from one source; 0 for none. It must change nothing. */
export type StatSource = (eid: number, stat: string) => number

/**
 * Adds a source of stats. It is how equipment, skills or terrain give armour without knowing who reads it: stats are
 * asked for when they are needed, so there is nothing to take back or to save. Returns the function that removes it.
 */
export function addStatSource(world: World, source: StatSource, options?: ScopeOptions): () => void {
  return coreState(world).statSources.add(world, 'addStatSource', source, options)
}

/** The sum of what the sources give an entity. Throws if one answers with anything but a finite number. */
export function getStat(world: World, eid: number, stat: string): number {
  const { statSources } = coreState(world)
  let sum = 0
  for (const scoped of statSources.list) {
    const { hook } = scoped
    const amount = statSources.asks(scoped, eid) ? hook(eid, stat) : 0
    if (!Number.isFinite(amount)) throw new Error(mustBe(`a stat source's ${show(stat)}`, 'a finite number', amount))
    sum += amount
  }
  return sum
}
