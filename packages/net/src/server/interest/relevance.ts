import { getPlayer } from '@bitplay/core'
import type { StoredTable } from '@bitplay/core/engine'
import { checkValue, deferError, is, reportFinding, show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { netState, type NetState } from '../../state.ts'

/** Whether the player `viewer` is sent an entity at all. It must change nothing. */
export type Relevance = (eid: number, viewer: number) => boolean

/**
 * Limits each client to the entities that every such hook accepts, besides its own player and what that has or owns.
 * Hooks are asked when an entity changes, and in each step for the next `relevanceChecks` others in turn.
 * Returns the function that removes the hook.
 */
export function addRelevance(world: World, isRelevant: Relevance): () => void {
  const net = netState(world)
  checkValue('addRelevance', 'the callback', isRelevant, is.function)
  const remove = net.relevance.add(isRelevant)
  const markDirty = (): void => net.server?.markAllDirty()
  markDirty()
  return () => {
    remove()
    markDirty()
  }
}

export function isRelevant(net: NetState, eid: number, viewer: number): boolean {
  const { list } = net.relevance
  if (eid === 0 || list.length === 0) return true
  const whole = net.engine.wholeOf(eid)
  return getPlayer(net.world, whole) === viewer || list.every((hook) => callPredicate(net, () => hook(whole, viewer)))
}

/** Whether a table's `replicate` lets a player see an entity's rows. */
export function isInAudience(
  net: NetState,
  { options: { replicate } }: StoredTable,
  eid: number,
  viewer: number,
): boolean {
  if (typeof replicate === 'function') return callPredicate(net, () => replicate(net.world, eid, viewer))
  return replicate === 'all' || (replicate === 'owner' && getPlayer(net.world, eid) === viewer)
}

/** Only `true` counts as yes. What the hook throws is rethrown by the step, once the update has left. */
export function callPredicate({ world }: NetState, hook: () => unknown): boolean {
  try {
    const answer = hook()
    if (answer && answer !== true)
      reportFinding(world, `an audience or relevance hook answered ${show(answer)}, not true`)
    return answer === true
  } catch (error) {
    deferError(world, error)
    return false
  }
}
