import type { World } from 'bitecs'
import { mustBe, show } from '../checks/values.ts'
import { coreState } from '../world.ts'
import type { ScopeOptions } from './scoped-hooks.ts'

/** One thing's share in a stat. */
export interface StatPart {
  /** Such as the id of an equipped item. */
  readonly name: string
  /** What it adds. */
  readonly amount: number
}

/**
 * How much of a stat, such as `armour`, an entity has from one source; 0 for none. It must change nothing.
 * `explainStat` gives it `parts`, to which a source that sums several things may add each.
 */
export type StatSource = (eid: number, stat: string, parts?: StatPart[]) => number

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
    if (statSources.asks(scoped, eid)) sum += checkAmount(stat, hook(eid, stat))
  }
  return sum
}

/** What `getStat` adds up, without the parts of 0. A source that lists no parts goes by the name of its function. */
export function explainStat(world: World, eid: number, stat: string): StatPart[] {
  const { statSources } = coreState(world)
  return statSources.list
    .filter((scoped) => statSources.asks(scoped, eid))
    .flatMap(({ hook }) => {
      const parts: StatPart[] = []
      const amount = checkAmount(stat, hook(eid, stat, parts))
      return parts.length > 0 ? parts : [{ name: hook.name, amount }]
    })
    .filter(({ amount }) => amount !== 0)
}

function checkAmount(stat: string, amount: number): number {
  if (Number.isFinite(amount)) return amount
  throw new Error(mustBe(`a stat source's ${show(stat)}`, 'a finite number', amount))
}
