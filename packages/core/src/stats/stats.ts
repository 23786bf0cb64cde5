import type { World } from 'bitecs'
import { checkOptions, checkValue, is } from '../checks/checks.ts'
import { mustBe, show } from '../checks/values.ts'
import { resolveWho } from '../players/lookups.ts'
import type { Component } from '../storage/declaration.ts'
import { storeIn, type Store } from '../storage/store.ts'
import { coreState } from '../world.ts'

/** How much of a stat, such as `armour`, an entity has from one source; 0 for none. It must change nothing. */
export type StatSource = (eid: number, stat: string) => number

/** The options of `addStatSource` and `addDamageRule`. */
export interface ScopeOptions {
  /**
   * A component made with `createComponent`. The callback is asked only about entities that have it, or whose
   * character or controller has, so hits on all others cost no more than without it. Default: everyone.
   */
  only?: Component
}

/**
 * Adds a source of stats. It is how equipment, skills or terrain give armour without knowing who reads it: stats are
 * asked for when they are needed, so there is nothing to take back or to save. Returns the function that removes it.
 */
export function addStatSource(world: World, source: StatSource, options?: ScopeOptions): () => void {
  const { statSources } = coreState(world)
  checkValue('addStatSource', 'the callback', source, is.function)
  checkOptions('addStatSource', options, { only: is.object })
  const scope = options?.only && storeIn(world, 'addStatSource', options.only, 'component')
  return statSources.add({ source, scope })
}

/** A source, with the store of the component that it is limited to. */
export interface ScopedStatSource {
  readonly source: StatSource
  readonly scope: Store | undefined
}

function concerns({ scope }: ScopedStatSource, eid: number): boolean {
  return scope === undefined || resolveWho(scope, eid) !== 0
}

/** Whether any source is asked about an entity. If none is, all its stats are 0, and a hot path need not ask for each. */
export function hasStatSource(world: World, eid: number): boolean {
  const { list } = coreState(world).statSources
  for (let i = 0; i < list.length; i++) if (concerns(list[i], eid)) return true
  return false
}

/** The sum of what the sources give an entity. Throws if one answers with anything but a finite number. */
export function getStat(world: World, eid: number, stat: string): number {
  let sum = 0
  for (const scoped of coreState(world).statSources.list) {
    const { source } = scoped
    const amount = concerns(scoped, eid) ? source(eid, stat) : 0
    if (!Number.isFinite(amount)) throw new Error(mustBe(`a stat source's ${show(stat)}`, 'a finite number', amount))
    sum += amount
  }
  return sum
}
